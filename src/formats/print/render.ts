import { openFonts } from '../../fonts/fonts.js';
import { writePdf } from '../../paint/pdf/write.js';
import { type Sheet, sheetOf } from '../../paint/sheet.js';
import { isBoundOnLeft, typesetPaperback } from '../../stores/margins.js';
import { BLEED } from '../../stores/paperback.js';
import { pressProfile, reportSoftImages } from '../../stores/press.js';
import type { Renderer } from '../format.js';
import { stagesOf } from '../stages.js';
import type { PrintOptions } from './format.js';

export const renderPrint: Renderer<PrintOptions> = async (job) => {
  const { book, memo, report } = job;
  const { design, bleed, color } = job.options;
  const stages = stagesOf(job);
  const fonts = await openFonts(design, job);
  const { layout } = await typesetPaperback(
    book,
    { design, print: { bleed } },
    { fonts, memo, report, progress: stages.typesetting },
  );
  const { pages, trim, pageStarts } = layout;
  const sheets = pages.map((page, index) => ({
    ...sheetOf(page, trim),
    bleed: bleedOf(bleed ? BLEED : 0, isBoundOnLeft(index, book.metadata.direction)),
  }));
  reportSoftImages(sheets, book.images, report);
  await writePdf(
    { book, sheets, fonts, profile: pressProfile(color) },
    { ...job, progress: stages.painting },
  );
  return { pages: sheets.length, pageStarts, usedEnvironment: fonts.usedEnvironment };
};

/** The bound edge is not cut, so it has no bleed. */
function bleedOf(width: number, boundOnLeft: boolean): Sheet['bleed'] {
  return { top: width, bottom: width, left: boundOnLeft ? 0 : width, right: boundOnLeft ? width : 0 };
}
