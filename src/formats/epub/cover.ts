import type { Book } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import type { Design } from '../../config/settings.js';
import { rasterizeSvg, renderImage } from '../../images/render.js';
import type { Rendition, RenditionRequest } from '../../images/rendition.js';

/** The author's art, or else a plain board. */
export function coverImage(
  book: Book,
  _design: Design,
  request: RenditionRequest,
  resources: Resources,
): Promise<Rendition> {
  const art = book.metadata.cover && book.images[book.metadata.cover];
  const board =
    '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="3"><rect width="2" height="3" fill="#234"/></svg>';
  return art ? renderImage(art, request, resources) : rasterizeSvg(board, request);
}
