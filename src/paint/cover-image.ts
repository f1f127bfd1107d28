import type { Book } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Resources } from '../book/resources.js';
import type { Design } from '../config/settings.js';
import type { Diagnostic, Report } from '../diagnostics/diagnostic.js';
import { sizeWithin, svgToJpeg } from '../images/encode.js';
import { renderImage } from '../images/render.js';
import type { Rendition, RenditionRequest } from '../images/rendition.js';
import { packRendition, unpackRendition } from '../images/rendition-cache.js';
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

/** The front cover as a JPEG: the author's art, or else the theme's typographic cover. */
export async function coverImage(
  book: Book,
  design: Design,
  request: RenditionRequest,
  resources: Resources & { report?: Report; onRasterizing?(): void },
): Promise<CoverImage> {
  const jpeg = { ...request, jpeg: true, svg: PIXELS_ACROSS };
  const { cover } = book.metadata;
  const art = cover && book.images[cover];
  if (art) return renderImage(art, jpeg, resources);

  const key = `cover ${digest(JSON.stringify([book.metadata, design, jpeg]))}`;
  const cached = await resources.memo.get(key);
  if (cached) return unpackRendition(cached);

  const size = sizeWithin(PIXELS_ACROSS, (PIXELS_ACROSS * FRONT.height) / FRONT.width, request);
  const { frontAsSvg } = await import('./cover/front-svg.js');
  const found: Diagnostic[] = [];
  const report = (one: Diagnostic) => found.push(one);
  const { svg, usedEnvironment } = await frontAsSvg(book, design, FRONT, size, { ...resources, report });
  for (const one of found) resources.report?.(one);
  const bytes = svgToJpeg(svg, request);
  resources.onRasterizing?.();
  const rendition: Rendition = { bytes: await bytes, type: 'image/jpeg', ...size };
  if (usedEnvironment) return { ...rendition, usedEnvironment };
  // A cached cover would not repeat its warnings.
  if (found.length === 0) await resources.memo.set(key, packRendition(rendition));
  return rendition;
}
