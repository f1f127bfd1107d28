import type { Book } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import type { Design, Size } from '../../config/settings.js';
import type { Report } from '../../diagnostics/diagnostic.js';
import { openFonts } from '../../fonts/fonts.js';
import { sheetToSvg } from '../svg/page.js';
import { JACKETS } from './designs.js';
import { Lettering } from './lettering.js';

/** The theme's typographic front, designed for `trim` and drawn at `pixels`. */
export async function frontAsSvg(
  book: Book,
  design: Design,
  trim: Size,
  pixels: Size,
  resources: Resources & { report?: Report },
): Promise<{ svg: string; usedEnvironment: boolean }> {
  const fonts = await openFonts(design, resources);
  const lettering = await Lettering.load(book, design, fonts, (found) => resources.report?.(found));
  const box = { x: 0, y: 0, ...trim };
  const items = JACKETS[design.coverDesign](lettering).front({ trim: box, paper: box });
  const svg = sheetToSvg({ trim, items, tags: [] }, { fonts, imageUrl: () => '' }, pixels);
  return { svg, usedEnvironment: fonts.usedEnvironment };
}
