// Carries the places where printed pages start over to an ebook whose text is not quite the printed book's.

import type { Source } from '../diagnostics/diagnostic.js';
import type { Book, PageStart, Section } from './book.js';
import type { Inline } from './nodes.js';
import { allBlocks, ownRuns, plainText } from './walk.js';

/** Enough to find a place again in its own paragraph. */
const CHARACTERS_KEPT = 24;

/** Where a page's start was written, which is the same in every text of a book. */
export interface PageOrigin {
  section: Source;
  /** Its block, which of the runs on that line it is, and the words that it starts with. */
  run?: { at: Source; nth: number; words: string };
}

const isSame = (a: Source, b: Source) => a.file === b.file && a.line === b.line;

function runsOf(section: Section | undefined): { at: Source; inlines: Inline[] }[] {
  return allBlocks(section?.blocks ?? []).flatMap((block) =>
    ownRuns(block).map((inlines) => ({ at: block.at, inlines })),
  );
}

/** In the order of `starts`. */
export function pageOrigins(book: Book, starts: readonly PageStart[]): PageOrigin[] {
  const runs = book.sections.map(runsOf);
  return starts.map(({ section, place }) => {
    const origin = { section: book.sections[section]?.at ?? { file: '', line: 0 } };
    const all = runs[section] ?? [];
    const run = place && all[place.run];
    if (!run) return origin;
    const nth = all.filter(({ at }) => isSame(at, run.at)).indexOf(run);
    const words = plainText(run.inlines).slice(place.offset, place.offset + CHARACTERS_KEPT);
    return { ...origin, run: { at: run.at, nth, words } };
  });
}

/** A page that starts in text that `book` lacks starts at the next text that it has. A section that it lacks has no pages. */
export function pageStartsIn(
  book: Book,
  starts: readonly PageStart[],
  origins?: readonly PageOrigin[],
): PageStart[] {
  if (!origins) return [...starts];
  const runs = book.sections.map(runsOf);
  return starts.flatMap(({ folio, section: printed, place }, index): PageStart[] => {
    const { section: at, run } = origins[index] ?? {};
    const isIt = (section: Section | undefined) => at && section && isSame(section.at, at);
    const section = isIt(book.sections[printed]) ? printed : book.sections.findIndex(isIt);
    const all = runs[section];
    if (!all) return [];
    if (!run || !place) return [{ folio, section }];
    const own = all.filter((one) => isSame(one.at, run.at))[run.nth];
    const next = own ?? all.find((one) => one.at.file === run.at.file && one.at.line >= run.at.line);
    const text = plainText((next ?? all.at(-1))?.inlines ?? []);
    const offset = own ? offsetIn(text, run.words, place.offset) : next ? 0 : text.length;
    return [{ folio, section, place: { run: next ? all.indexOf(next) : all.length - 1, offset } }];
  });
}

function offsetIn(text: string, words: string, printed: number): number {
  if (text.startsWith(words, printed)) return printed;
  const found = text.indexOf(words);
  return found < 0 ? Math.min(printed, text.length) : found;
}
