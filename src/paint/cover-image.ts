import type { Book } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Resources } from '../book/resources.js';
import type { Design } from '../config/settings.js';
import { rasterizeSvg, renderImage } from '../images/render.js';
import type { Rendition, RenditionRequest } from '../images/rendition.js';

/** An ebook has no trim, and stores like two by three. */
const FRONT = { x: 0, y: 0, width: 432, height: 648 };

/** Just over the 1,400 that Apple Books asks, which is the most of any store. More would slow every EPUB. */
const PIXELS_ACROSS = 1440;

export interface CoverImage extends Rendition {
  /** This machine's fonts were consulted. See `Rendered.usedEnvironment`. */
  usedEnvironment?: boolean;
}

/** The front cover as a JPEG: the author's art, or else the theme's typographic cover. */
export async function coverImage(
  book: Book,
  design: Design,
  request: RenditionRequest,
  resources: Resources,
): Promise<CoverImage> {
  const jpeg = { ...request, jpeg: true, svg: PIXELS_ACROSS };
  const { cover, title, subtitle, authors, publisher, lang, direction } = book.metadata;
  const art = cover && book.images[cover];
  if (art) return renderImage(art, jpeg, resources);

  const shown = [title, subtitle, authors, publisher, lang, direction];
  const key = `cover ${digest(JSON.stringify([shown, design.theme, design.fonts, design.headings, jpeg]))}`;
  const kept = await resources.memo.get(key);
  if (kept)
    return {
      ...JSON.parse(kept.toString('utf8', 0, kept.indexOf('\n'))),
      bytes: kept.subarray(kept.indexOf('\n') + 1),
    };

  const [{ openFonts }, { Lettering }, { JACKETS }, { sheetToSvg }] = await Promise.all([
    import('../fonts/fonts.js'),
    import('./cover/lettering.js'),
    import('./cover/themes.js'),
    import('./svg/page.js'),
  ]);
  const fonts = await openFonts(design, resources);
  const lettering = await Lettering.load(book, design, fonts, () => {});
  const items = JACKETS[design.theme](lettering).front({ trim: FRONT, paper: FRONT });
  const svg = sheetToSvg({ trim: FRONT, items, tags: [] }, { fonts, imageUrl: () => '' });
  const { bytes, ...facts } = await rasterizeSvg(svg, jpeg);
  if (fonts.usedEnvironment) return { ...facts, bytes, usedEnvironment: true };
  await resources.memo.set(key, Buffer.concat([Buffer.from(`${JSON.stringify(facts)}\n`), bytes]));
  return { ...facts, bytes };
}
