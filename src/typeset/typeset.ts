import type { Book } from '../book/book.js';
import type { Memo } from '../book/resources.js';
import type { Design } from '../config/settings.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { Fonts } from '../fonts/fonts.js';
import { assemble } from './assembly/assemble.js';
import { houseStyle, type Medium } from './house-style.js';
import { loadInlineContext } from './inline/context.js';
import type { Layout } from './layout.js';
import { planBook } from './matter/plan.js';
import { setUnit } from './set-unit.js';

export interface TypesetOptions {
  design: Design;
  medium: Medium;
  /** The least inner margin for a book of so many pages. */
  gutter?: (pages: number) => number;
}

export interface TypesetServices {
  fonts: Fonts;
  memo: Memo;
  report: Report;
  /** `fraction` runs from 0 to 1. */
  progress(fraction: number): void;
}

export async function typesetBook(
  book: Book,
  { design, medium, gutter }: TypesetOptions,
  { fonts, report, progress }: TypesetServices,
): Promise<Layout> {
  const house = houseStyle(design, medium, book.metadata);
  const loaded = await loadInlineContext(book, design, fonts);
  const { units, entries } = planBook(book, house);
  const set = units.map((unit, index) => {
    progress(index / units.length);
    return { ...unit, layout: setUnit(unit, house, loaded) };
  });
  return assemble(set, { book, house, loaded, entries, gutter, report });
}
