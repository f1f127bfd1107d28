import { numeral } from '../../book/numerals.js';
import type { StatementKind } from '../../book/statements.js';
import { languageOf, wordsFor } from '../../book/words.js';

export type Counted = 'figure' | 'table' | 'listing' | 'equation';
export type NumberedKind = 'part' | 'chapter' | 'appendix' | 'section';

/** Hands out a book's numbers, in reading order. */
export interface Numbers {
  /** Starts a section, `rank` levels below a chapter, and gives its number. One without a kind has none. */
  section(kind: NumberedKind | undefined, rank: number): string | undefined;
  heading(level: number): string | undefined;
  /** `2.1` in a numbered chapter; elsewhere these are counted through the book. */
  next(kind: Counted | StatementKind): string;
  /** `Chapter 3`, as the book's language puts it. */
  label(kind: NumberedKind, number: string): string;
}

/** Languages that put the number between a prefix and the word. */
const ORDINAL_PREFIXES = new Map([
  ['ja', '第'],
  ['zh', '第'],
  ['zh-hant', '第'],
  ['ko', '제'],
]);

export function createNumbers(numberSections: boolean, lang: string): Numbers {
  const words = wordsFor(lang);
  const prefix = ORDINAL_PREFIXES.get(languageOf(lang));
  const counts = new Map<string, number>();
  const count = (key: string) => {
    const value = (counts.get(key) ?? 0) + 1;
    counts.set(key, value);
    return value;
  };
  let chapter: string | undefined;
  /** The counts below the chapter's number, and how many of them belong to the current section. */
  let below: number[] = [];
  let sectionRank: number | undefined;

  function step(rank: number): string {
    below = Array.from({ length: rank }, (_, index) => (below[index] ?? 0) + (index === rank - 1 ? 1 : 0));
    return [chapter, ...below].join('.');
  }

  return {
    section(kind, rank) {
      sectionRank = undefined;
      if (rank === 0) [chapter, below] = [undefined, []];
      if (!numberSections || !kind) return undefined;
      if (kind === 'part') return numeral(count(kind), 'upper-roman');
      if (rank === 0)
        chapter = kind === 'appendix' ? numeral(count(kind), 'upper-alpha') : String(count('chapter'));
      if (!chapter) return undefined;
      sectionRank = rank;
      return step(rank);
    },
    heading: (level) => (sectionRank === undefined ? undefined : step(sectionRank + level - 1)),
    next: (kind) => (chapter ? `${chapter}.${count(`${kind} ${chapter}`)}` : String(count(kind))),
    label: (kind, number) =>
      prefix && kind !== 'appendix' ? `${prefix}${number}${words[kind]}` : `${words[kind]} ${number}`,
  };
}
