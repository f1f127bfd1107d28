import { openFonts } from '../../fonts/fonts.js';
import { artJacket } from '../../paint/cover/art.js';
import { JACKETS } from '../../paint/cover/designs.js';
import { Lettering } from '../../paint/cover/lettering.js';
import { writePdf } from '../../paint/pdf/write.js';
import { spineWidth } from '../../stores/paperback.js';
import { pressProfile, reportSoftImages } from '../../stores/press.js';
import type { Renderer } from '../format.js';
import type { CoverOptions } from './format.js';
import { wrapOf } from './wrap.js';

export const renderCover: Renderer<CoverOptions> = async (job) => {
  const { book, report } = job;
  const { design, print } = job.options;
  const pages = job.inputs.print?.pages;
  if (pages === undefined) throw new Error('The cover was not given the page count of print.');

  const fonts = await openFonts(design, job);
  const lettering = await Lettering.load(book, design, fonts, report);
  const art = book.metadata.cover && book.images[book.metadata.cover];
  const jacket = art ? await artJacket(art, job) : JACKETS[design.coverDesign](lettering);
  const sheets = [wrapOf({ design, pages, spine: spineWidth(pages, print), jacket, lettering, report })];
  reportSoftImages(sheets, book.images, report);
  await writePdf(
    { book, sheets, fonts, profile: pressProfile(true) },
    { ...job, progress: (fraction) => job.progress(fraction, 'painting') },
  );
  return { pages: sheets.length, usedEnvironment: fonts.usedEnvironment };
};
