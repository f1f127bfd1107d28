import type { Design } from '../../config/settings.js';
import { openFonts } from '../../fonts/fonts.js';
import { writePdf } from '../../paint/pdf/write.js';
import { sheetOf } from '../../paint/sheet.js';
import { typesetBook } from '../../typeset/typeset.js';
import type { Renderer } from '../format.js';

/** The share of the work that comes before painting. */
const TYPESETTING = 0.75;

/** Sharp on a dense screen, and on a desk printer. */
const SCREEN_IMAGES = { dpi: 220, quality: 82, grey: false };

export const renderPdf: Renderer<Design> = async (job) => {
  const { book, options: design, memo, report } = job;
  const fonts = await openFonts(design, job);
  const layout = await typesetBook(
    book,
    { design, medium: 'screen' },
    {
      fonts,
      memo,
      report,
      progress: (fraction: number) => job.progress(fraction * TYPESETTING, 'typesetting'),
    },
  );
  const sheets = layout.pages.map((page) => sheetOf(page, layout.trim));
  await writePdf(
    {
      book,
      sheets,
      fonts,
      images: SCREEN_IMAGES,
      navigation: { outline: layout.outline, labels: layout.pages },
    },
    { ...job, progress: (fraction) => job.progress(TYPESETTING + fraction * (1 - TYPESETTING), 'painting') },
  );
  return { pages: sheets.length, usedEnvironment: fonts.usedEnvironment };
};
