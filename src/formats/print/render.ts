import { pageOrigins } from '../../book/page-starts.js';
import { openFonts } from '../../fonts/fonts.js';
import { reportDarkBackgrounds } from '../../paint/backgrounds.js';
import { writePdf } from '../../paint/pdf/write.js';
import type { Renderer } from '../format.js';
import { stagesOf } from '../stages.js';
import type { PrintOptions } from './format.js';
import { printPages } from './pages.js';

export const renderPrint: Renderer<PrintOptions> = async (job) => {
  const { book, options } = job;
  const stages = stagesOf(job);
  const fonts = await openFonts(options.design, job);
  const { layout, sheets, profile } = await printPages(book, options, {
    ...job,
    fonts,
    progress: stages.typesetting,
  });
  await reportDarkBackgrounds(layout.pages, options.design.trim, job);
  await writePdf({ book, sheets, fonts, profile }, { ...job, progress: stages.painting });
  return {
    pages: sheets.length,
    standard: options.standard,
    pageStarts: layout.pageStarts,
    pageOrigins: pageOrigins(book, layout.pageStarts),
    usedEnvironment: fonts.usedEnvironment,
  };
};
