import type { Book } from '../../book/book.js';
import { INCH, inches } from '../../config/trim.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { artJacket } from '../../paint/cover/art.js';
import { JACKETS } from '../../paint/cover/designs.js';
import { Lettering } from '../../paint/cover/lettering.js';
import type { Sheet } from '../../paint/sheet.js';
import { coverSize, estimatedSpine } from '../../stores/cover-size.js';
import { reportSoftImages } from '../../stores/press.js';
import type { CoverRecipe } from '../recipes.js';
import { designedWrap } from './designed-wrap.js';
import type { CoverOptions } from './format.js';
import { wrapOf } from './wrap.js';

/** Book papers differ by less than this factor in thickness, and a cover's own adds less than this length. */
const PLAUSIBLE_SPINE = { factor: 1.5, addition: INCH / 16 };

export const coverSheet: CoverRecipe<CoverOptions> = async (book, options, pages, job) => {
  const { fonts, report } = job;
  const { design, print, store, cover = {} } = options;
  reportDoubtfulSpine(pages, options, report);

  const size = coverSize(design.trim, pages, print, store);
  const drawWrap = async () => {
    const lettering = await Lettering.load(book, design, fonts, report);
    const art = book.metadata.cover && book.images[book.metadata.cover];
    const jacket = art ? await artJacket(art, job) : JACKETS[design.coverDesign](lettering);
    const logo = book.logo && book.images[book.logo.asset];
    return wrapOf({ design, cover, logo, pages, size, jacket, lettering, report });
  };
  const { side, spine, margin } = size;
  const sheet: Sheet = {
    trim: { width: 2 * side.width + spine, height: side.height },
    bleed: { top: margin, right: margin, bottom: margin, left: margin },
    items: await (cover.wrap ? designedWrap(cover.wrap, size, pages, job) : drawWrap()),
    tags: [],
  };
  const images: Book['images'] = { ...book.images };
  for (const image of [cover.wrap?.image, cover.authorPhoto]) if (image) images[image.asset] = image;
  reportSoftImages([sheet], images, report);
  return { sheet, size, images };
};

function reportDoubtfulSpine(pages: number, { print, store }: CoverOptions, report: Report): void {
  const warn = (message: string, hint: string) => report(diagnostic('spine-width', message, undefined, hint));
  const usual = estimatedSpine(pages, print);
  const { factor, addition } = PLAUSIBLE_SPINE;
  if (store === 'ingram' && print.binding === 'hardcover') {
    warn(
      "The case has KDP's boards, hinges and spine, since IngramSpark publishes no measures for its own.",
      'Compare it with their cover template before you upload it.',
    );
  } else if (print.spine === undefined) {
    if (store !== 'ingram') return;
    warn(
      `The spine of ${inches(usual)} in is worked out for KDP's paper, since IngramSpark publishes no figures for its own.`,
      `Get their cover template for ${pages} pages, and set print.spine to the width that it gives.`,
    );
  } else if (print.spine < usual / factor || print.spine > usual * factor + addition) {
    warn(
      `print.spine is ${inches(print.spine)} in, but ${pages} pages are about ${inches(usual)} in thick.`,
      `Get the printer's template for ${pages} pages, and copy the width again.`,
    );
  }
}
