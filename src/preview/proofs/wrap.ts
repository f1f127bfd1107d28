import type { Book } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import { formatNamed } from '../../build/format-set.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Fonts } from '../../fonts/fonts.js';
import { FORMATS } from '../../formats/registry.js';
import type { PreparedBook } from '../../manuscript/manuscript.js';
import { sheetToSvg } from '../../paint/svg/page.js';
import type { CoverSize } from '../../stores/cover-size.js';
import { COVER_CLEARANCE } from '../../stores/paperback.js';
import type { Area, Wrap } from '../protocol.js';
import { imageUrl } from './pages.js';

/** The cover for a book of so many pages, with its bleed, and the pictures that it may show. */
export async function drawWrap(
  { book, settings }: PreparedBook,
  pages: number,
  fonts: Fonts,
  resources: Resources,
): Promise<{ wrap: Wrap; images: Book['images'] }> {
  const diagnostics: Diagnostic[] = [];
  const { route, loadCover } = formatNamed(FORMATS, 'cover');
  if (!loadCover) throw new Error('The format cover cannot be shown.');
  const [{ options }, recipe] = await Promise.all([route({ settings }), loadCover()]);
  const report = (one: Diagnostic) => void diagnostics.push(one);
  const { sheet, size, images } = await recipe(book, options, pages, { ...resources, fonts, report });
  const { margin, spine } = size;
  const svg = sheetToSvg(sheet, { fonts, imageUrl }, size.sheet, margin);
  return { wrap: { svg, ...size.sheet, ...guidesOf(size, pages), spine, pages, diagnostics }, images };
}

function guidesOf(size: CoverSize, pages: number): Pick<Wrap, 'trim' | 'folds' | 'safe'> {
  const { side, spine, hinge, margin, spineText } = size;
  const [left, right] = [margin + side.width, margin + side.width + spine];
  const safeIn = (x: number, width: number, clearance = COVER_CLEARANCE): Area => ({
    x: x + clearance,
    y: margin + COVER_CLEARANCE,
    width: width - 2 * clearance,
    height: side.height - 2 * COVER_CLEARANCE,
  });
  return {
    trim: { x: margin, y: margin, width: 2 * side.width + spine, height: side.height },
    folds: [...new Set([left - hinge, left, right, right + hinge])],
    safe: [
      safeIn(margin, side.width - hinge),
      ...(pages >= spineText.fewestPages ? [safeIn(left, spine, spineText.clearance)] : []),
      safeIn(right + hinge, side.width - hinge),
    ],
  };
}
