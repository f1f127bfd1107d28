import { type Sheet, sheetOf } from '../../paint/sheet.js';
import { isBoundOnLeft, typesetPaperback } from '../../stores/margins.js';
import { BLEED } from '../../stores/paperback.js';
import { pressProfile, reportSoftImages } from '../../stores/press.js';
import type { PageRecipe } from '../recipes.js';
import type { PrintOptions } from './format.js';

export const printPages: PageRecipe<PrintOptions> = async (book, options, services) => {
  const { design, bleed } = options;
  const { layout } = await typesetPaperback(book, { design, print: { bleed } }, services);
  const sheets = layout.pages.map((page, index) => ({
    ...sheetOf(bleed ? page : { ...page, background: undefined }, layout.trim),
    bleed: bleedOf(bleed ? BLEED : 0, isBoundOnLeft(index, book.metadata.direction)),
  }));
  reportSoftImages(sheets, book.images, services.report);
  return { layout, coverLabels: [], sheets, profile: pressProfile(options) };
};

/** The bound edge is not cut, so it has no bleed. */
function bleedOf(width: number, boundOnLeft: boolean): Sheet['bleed'] {
  return { top: width, bottom: width, left: boundOnLeft ? 0 : width, right: boundOnLeft ? width : 0 };
}
