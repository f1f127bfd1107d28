/**
 * Where a reader is, in terms that outlast an edit, a new trim, and a change from pages to screens.
 * Each field is tried in turn, since an edit may have undone any of them.
 */
export interface Place {
  /** What the reader jumped to. */
  id?: string;
  section: string;
  /** The section's index in the book, or -1 before the first. */
  order: number;
  /** Some letters from the middle of the page, which a small edit does not push off it. */
  quote: string;
  /** How far through the section's pages it is, from 0 to 1. At 0 it is the first page, whatever the quote. */
  fraction: number;
  /** The quote is from the manuscript, and its first words are what is meant. A page may add note marks to it. */
  fromText?: boolean;
  /** The picture that is meant, where words do not say. */
  asset?: string;
}

/** Spaces, hyphens and punctuation differ from one layout to another, so only these are compared. */
export const LETTERS = /[\p{L}\p{N}]+/gu;

/** Long enough to tell one refrain from the next. When an edit falls inside it, either end will do. */
export const QUOTE_LENGTH = 120;
export const QUOTE_END = 30;

/** Ever less of a quote's start is looked for, since a footnote or a figure may come between it and the rest. */
const STARTS = [QUOTE_LENGTH, 60, 30, 15, 8, 4];

export function lettersOf(text: string): string {
  return text.match(LETTERS)?.join('') ?? '';
}

/** The quote and fraction for a page, given the letters of each page of its section. */
export function markOf(pages: readonly string[], page: number): Pick<Place, 'quote' | 'fraction'> {
  const letters = pages[page] ?? '';
  const start = Math.max(0, Math.min(letters.length >> 1, letters.length - QUOTE_LENGTH));
  return { quote: letters.slice(start, start + QUOTE_LENGTH), fraction: page && (page + 0.5) / pages.length };
}

/** The page of a section that a place leads to, given the letters of each. It is `exact` if the quote is there. */
export function findMark(
  pages: readonly string[],
  { quote, fraction, fromText }: Place,
): { page: number; exact: boolean } {
  const guess = Math.min(pages.length - 1, Math.floor(fraction * pages.length));
  if (!quote || fraction === 0) return { page: guess, exact: false };
  const quoting = (words: string, plain = inLowerCase) => {
    const [sought, texts] = [plain(words), pages.map(plain)];
    return texts
      .flatMap((letters, page) => {
        const overleaf = texts[page + 1]?.slice(0, sought.length - 1) ?? '';
        return (letters + overleaf).includes(sought) ? page : [];
      })
      .sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess));
  };
  const [whole] = quoting(quote);
  const [nearest = guess] = fromText
    ? STARTS.flatMap((length) =>
        [inLowerCase, wordLetters].flatMap((plain) => quoting(quote.slice(0, length), plain)),
      )
    : [...quoting(quote.slice(0, QUOTE_END)), ...quoting(quote.slice(-QUOTE_END))];
  return { page: whole ?? nearest, exact: whole !== undefined };
}

/** A design may set the same words in capitals. */
function inLowerCase(text: string): string {
  return text.toLowerCase();
}

/** Without digits, since pages show note marks and numbers that the text does not hold, and renumbering changes them. */
export function wordLetters(text: string): string {
  return text.replace(/\P{L}+/gu, '').toLowerCase();
}

/** The first of `parts` that is the place's section or, when that was renamed or removed, that stands where it stood. */
export function findSection(parts: readonly Pick<Place, 'section' | 'order'>[], place: Place): number {
  const named = parts.findIndex(({ section }) => section === place.section);
  if (named >= 0) return named;
  const order = Math.min(place.order, parts.at(-1)?.order ?? 0);
  return parts.findIndex((part) => part.order >= order);
}
