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
  /** Some letters from the middle of the page, which a small edit does not push off it. Empty on a first page. */
  quote: string;
  /** How far through the section's pages it is, from 0 to 1. */
  fraction: number;
}

/** Spaces, hyphens and punctuation differ from one layout to another, so only these are compared. */
export const LETTERS = /[\p{L}\p{N}]+/gu;

/** Long enough to tell one refrain from the next. When an edit falls inside it, either end will do. */
const QUOTE_LENGTH = 120;
const QUOTE_END = 30;

export function lettersOf(text: string): string {
  return text.match(LETTERS)?.join('') ?? '';
}

/** The quote and fraction for a page, given the letters of each page of its section. */
export function markOf(pages: readonly string[], page: number): Pick<Place, 'quote' | 'fraction'> {
  if (page === 0) return { quote: '', fraction: 0 };
  const letters = pages[page] ?? '';
  const middle = letters.length >> 1;
  return { quote: letters.slice(middle, middle + QUOTE_LENGTH), fraction: (page + 0.5) / pages.length };
}

/** The page of a section that a place leads to, given the letters of each. It is `exact` if the quote is there. */
export function findMark(
  pages: readonly string[],
  { quote, fraction }: Place,
): { page: number; exact: boolean } {
  const guess = Math.min(pages.length - 1, Math.floor(fraction * pages.length));
  const quoting = (words: string) =>
    pages
      .flatMap((letters, page) => {
        const overleaf = pages[page + 1]?.slice(0, words.length - 1) ?? '';
        return (letters + overleaf).includes(words) ? page : [];
      })
      .sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess));
  if (!quote) return { page: guess, exact: false };
  const [whole] = quoting(quote);
  const [nearest = guess] = [...quoting(quote.slice(0, QUOTE_END)), ...quoting(quote.slice(-QUOTE_END))];
  return { page: whole ?? nearest, exact: whole !== undefined };
}

/** The first of `parts` that is the place's section or, when that was renamed or removed, that stands where it stood. */
export function findSection(parts: readonly Pick<Place, 'section' | 'order'>[], place: Place): number {
  const named = parts.findIndex(({ section }) => section === place.section);
  if (named >= 0) return named;
  const order = Math.min(place.order, parts.at(-1)?.order ?? 0);
  return parts.findIndex((part) => part.order >= order);
}
