import type { Book } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Resources } from '../book/resources.js';
import type { Design } from '../config/settings.js';
import type { Report } from '../diagnostics/diagnostic.js';
import { sizeWithin, svgToJpeg } from '../images/encode.js';
import { packRendition, renderImage, unpackRendition } from '../images/render.js';
import type { Rendition, RenditionRequest } from '../images/rendition.js';
import { loadSharp } from '../images/sharp.js';

/** An ebook has no trim, and stores like two by three. */
const FRONT = { width: 432, height: 648 };

/** Just over the 1,400 that Apple Books asks, which is the most of any store. More would slow every EPUB. */
const PIXELS_ACROSS = 1440;

export interface CoverImage extends Rendition {
  /** This machine's fonts were consulted. See `Rendered.usedEnvironment`. */
  usedEnvironment?: boolean;
}

export async function preloadCover(): Promise<void> {
  await import('./cover/front-svg.js');
  loadSharp();
}

/**
 * The front cover as a JPEG: the author's art, or else the theme's typographic cover.
 * What it reports is about this machine's fonts, and such a cover is never kept, so no report is lost to the memo.
 */
export async function coverImage(
  book: Book,
  design: Design,
  request: RenditionRequest,
  resources: Resources & { report?: Report },
): Promise<CoverImage> {
  const jpeg = { ...request, jpeg: true, svg: PIXELS_ACROSS };
  const { cover, title, subtitle, authors, publisher, lang, direction } = book.metadata;
  const art = cover && book.images[cover];
  if (art) return renderImage(art, jpeg, resources);

  const shown = [title, subtitle, authors, publisher, lang, direction];
  const key = `cover ${digest(JSON.stringify([shown, design.theme, design.fonts, design.headings, jpeg]))}`;
  const kept = await resources.memo.get(key);
  if (kept) return unpackRendition(kept);

  const size = sizeWithin(PIXELS_ACROSS, (PIXELS_ACROSS * FRONT.height) / FRONT.width, request);
  const { frontAsSvg } = await import('./cover/front-svg.js');
  const { svg, usedEnvironment } = await frontAsSvg(book, design, FRONT, size, resources);
  const rendition: Rendition = { bytes: await svgToJpeg(svg, request), type: 'image/jpeg', ...size };
  if (usedEnvironment) return { ...rendition, usedEnvironment };
  await resources.memo.set(key, packRendition(rendition));
  return rendition;
}
