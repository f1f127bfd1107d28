import type { Design } from '../../config/settings.js';
import { openFonts } from '../../fonts/fonts.js';
import { coverLeaf } from '../../paint/cover/leaf.js';
import type { OutputProfile } from '../../paint/pdf/plan.js';
import { writePdf } from '../../paint/pdf/write.js';
import { sheetOf } from '../../paint/sheet.js';
import { typesetBook } from '../../typeset/typeset.js';
import type { Renderer } from '../format.js';
import { stagesOf } from '../stages.js';

/** Sharp on a dense screen, and on a desk printer. */
const SCREEN_PROFILE: OutputProfile = { grey: false, dpi: 220, quality: 82 };

export const renderPdf: Renderer<Design> = async (job) => {
  const { book, options: design, memo, report } = job;
  const stages = stagesOf(job);
  const fonts = await openFonts(design, job);
  const { pages, trim, outline } = await typesetBook(
    book,
    { design, medium: 'screen' },
    { fonts, memo, report, progress: stages.typesetting },
  );
  const cover = await coverLeaf(book, trim, job);
  const sheets = [...cover.map(({ sheet }) => sheet), ...pages.map((page) => sheetOf(page, trim))];
  const labels = [...cover.map(({ label }) => label), ...pages];
  await writePdf(
    { book, sheets, fonts, profile: SCREEN_PROFILE, navigation: { outline, labels } },
    { ...job, progress: stages.painting },
  );
  return { pages: sheets.length, usedEnvironment: fonts.usedEnvironment };
};
