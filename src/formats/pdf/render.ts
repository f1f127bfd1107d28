import type { Design } from '../../config/settings.js';
import { openFonts } from '../../fonts/fonts.js';
import { reportDarkBackgrounds } from '../../paint/backgrounds.js';
import { writePdf } from '../../paint/pdf/write.js';
import type { Renderer } from '../format.js';
import { stagesOf } from '../stages.js';
import { screenPages } from './pages.js';

export const renderPdf: Renderer<Design> = async (job) => {
  const { book, options: design } = job;
  const stages = stagesOf(job);
  const fonts = await openFonts(design, job);
  const { layout, coverLabels, sheets, profile } = await screenPages(book, design, {
    ...job,
    fonts,
    progress: stages.typesetting,
  });
  const navigation = { outline: layout.outline, labels: [...coverLabels, ...layout.pages] };
  await reportDarkBackgrounds(layout.pages, design.trim, job);
  await writePdf({ book, sheets, fonts, profile, navigation }, { ...job, progress: stages.painting });
  return { pages: sheets.length, usedEnvironment: fonts.usedEnvironment };
};
