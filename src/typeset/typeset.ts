import type { Book } from '../book/book.js';
import type { Design } from '../config/settings.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { Fonts } from '../fonts/fonts.js';
import { assemble } from './assembly/assemble.js';
import { type CacheServices, setUnits } from './cache/set-units.js';
import { houseStyle, type Medium } from './house-style.js';
import { loadInlineContext } from './inline/context.js';
import type { Layout } from './layout.js';
import { planBook } from './matter/plan.js';

export interface TypesetOptions {
  design: Design;
  medium: Medium;
  /** The least inner margin for a book of so many pages. */
  gutter?: (pages: number) => number;
}

export interface TypesetServices extends CacheServices {
  fonts: Fonts;
  report: Report;
}

export async function typesetBook(
  book: Book,
  { design, medium, gutter }: TypesetOptions,
  { fonts, report, ...caching }: TypesetServices,
): Promise<Layout> {
  const house = houseStyle(design, medium, book.metadata);
  const loaded = await loadInlineContext(book, design, fonts);
  const { units, entries } = planBook(book, house);
  const set = await setUnits(units, house, loaded, caching);
  return assemble(set, { book, house, loaded, entries, gutter, report });
}
