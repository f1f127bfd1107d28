import type { Book } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import { wordsFor } from '../../book/words.js';
import type { Design, Size } from '../../config/settings.js';
import { openFonts } from '../../fonts/fonts.js';
import { artJacket } from '../../paint/cover/art.js';
import type { Ink } from '../../paint/pdf/plan.js';
import { writePdf } from '../../paint/pdf/write.js';
import { type Sheet, sheetOf } from '../../paint/sheet.js';
import { typesetBook } from '../../typeset/typeset.js';
import type { Renderer } from '../format.js';
import { stagesOf } from '../stages.js';

/** Sharp on a dense screen, and on a desk printer. */
const SCREEN_INK: Ink = { grey: false, dpi: 220, quality: 82 };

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
    { book, sheets, fonts, ink: SCREEN_INK, navigation: { outline, labels } },
    { ...job, progress: stages.painting },
  );
  return { pages: sheets.length, usedEnvironment: fonts.usedEnvironment };
};

/** The author's art, and its blank inside, which keeps the title page a recto wherever spreads are shown. */
async function coverLeaf(
  book: Book,
  trim: Size,
  resources: Resources,
): Promise<{ sheet: Sheet; label: string }[]> {
  const { cover, lang, title } = book.metadata;
  const art = cover && book.images[cover];
  if (!art) return [];
  const name = wordsFor(lang).cover;
  const box = { x: 0, y: 0, ...trim };
  const front = (await artJacket(art, resources)).front({ trim: box, paper: box });
  const items = front.map((item) => (item.kind === 'image' ? { ...item, tag: 0 } : item));
  return [
    { sheet: { trim, items, tags: [{ role: 'Figure', alt: `${name}: ${title}` }] }, label: name },
    { sheet: { trim, items: [], tags: [] }, label: `${name} 2` },
  ];
}
