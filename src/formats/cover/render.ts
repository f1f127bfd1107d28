import { openFonts } from '../../fonts/fonts.js';
import { writePdf } from '../../paint/pdf/write.js';
import { pressProfile } from '../../stores/press.js';
import type { Renderer } from '../format.js';
import type { CoverOptions } from './format.js';
import { coverSheet } from './sheet.js';

export const renderCover: Renderer<CoverOptions> = async (job) => {
  const { book, options } = job;
  const { design, print } = options;
  const pages = job.inputs.print?.pages;
  if (pages === undefined) throw new Error('The cover was not given the page count of print.');
  const fonts = await openFonts(design, job);
  const { sheet, images } = await coverSheet(book, options, pages, { ...job, fonts });
  await writePdf(
    { book: { ...book, images }, sheets: [sheet], fonts, profile: pressProfile({ ...print, color: true }) },
    { ...job, progress: (fraction) => job.progress(fraction, 'painting') },
  );
  return { pages: 1, standard: print.standard, usedEnvironment: fonts.usedEnvironment };
};
