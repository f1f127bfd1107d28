// How large a picture is on paper when the text does not say: by its file's own resolution, or by one for all.
import type { Book, ImageInfo } from '../book/book.js';
import { ownWidth, SCREEN_DPI } from '../book/own-size.js';
import { sectionBlocks, shownImages } from '../book/walk.js';
import type { Stated } from '../config/schema.js';
import { diagnostic } from '../diagnostics/diagnostic.js';
import { type Draft, isSiteTool } from './draft.js';

/** A picture that is wider than this share of the page is reduced to the text's width, whatever its resolution. */
const WIDEST_TEXT = 0.75;

/** Gives the book's pictures the resolution that the settings choose. Where they are silent, it says what it chose. */
export function settleImageDpi(
  book: Book,
  stated: Stated['image-dpi'],
  pageWidth: number,
  { dialect, report }: Draft,
): void {
  // A website's author has seen its pictures only in a browser, which ignores their resolution.
  const chosen = stated ?? (isSiteTool(dialect) ? SCREEN_DPI : 'own');
  if (chosen !== 'own') {
    for (const [asset, { dpi, ...info }] of Object.entries(book.images))
      book.images[asset] = chosen === SCREEN_DPI || info.format === 'svg' ? info : { ...info, dpi: chosen };
    return;
  }
  const isSmaller = (info: ImageInfo | undefined) => info?.dpi && ownWidth(info) < pageWidth * WIDEST_TEXT;
  if (stated || !Object.values(book.images).some(isSmaller)) return;
  const placed = new Set(
    book.sections
      .flatMap(sectionBlocks)
      .map((block) => block.kind === 'figure' && block.placement && block.image),
  );
  const smaller = shownImages(book).filter(
    (image) => !image.width && !image.height && !placed.has(image) && isSmaller(book.images[image.asset]),
  );
  const [first] = smaller;
  if (!first) return;
  const subject = smaller.length > 1 ? `${smaller.length} pictures are` : 'This picture is';
  const message = `${subject} smaller on paper than on a screen, by the resolution that was saved with the file.`;
  const hint = `Give a picture a width, or set "image-dpi" to own, or to ${SCREEN_DPI} for the size on a screen.`;
  report(diagnostic('assumed-size', message, first.at, hint));
}
