// How typed words are found in a book's text. The browser's code reads this too.

export const LONGEST_QUERY = 200;

const AS_TYPED: Record<string, string> = { '‘': "'", '’': "'", '“': '"', '”': '"', '–': '-', '—': '-' };

/** What the end of a line, or a design, may put between two letters of a word. */
const BETWEEN_LETTERS = '[-\\u00AD\\u2010\\u2060\\p{M}]*';

/** The start and end of each match. Letter case, accents and the shapes of quotes and dashes do not count. */
export function matchesOf(query: string, text: string): [start: number, end: number][] {
  const words = plain(query.normalize()).replace(/-+/g, '-').split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const escaped = (letter: string) => letter.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&');
  const pattern = words.map((word) => [...word].map(escaped).join(BETWEEN_LETTERS)).join('\\s+');
  const found = plain(text).matchAll(new RegExp(pattern, 'giu'));
  return Array.from(found, ({ index, 0: match }) => [index, index + match.length]);
}

/** It keeps the length, so that a match is at the same place in the text itself. */
function plain(text: string): string {
  return text.replace(/[\u00C0-\u024F\u0370-\u04FF\u1E00-\u2027]/g, (letter) => {
    return AS_TYPED[letter] ?? letter.normalize('NFD').charAt(0);
  });
}
