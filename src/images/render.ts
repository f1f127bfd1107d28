import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { ImageInfo } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Resources } from '../book/resources.js';
import { Failure } from '../diagnostics/failure.js';
import { encode } from './encode.js';
import type { Rendition, RenditionRequest } from './rendition.js';
import { cachedRendition } from './rendition-cache.js';

/** libuv has four threads for sharp's work. */
const MAX_SLOTS = 4;
/**
 * A file is read only once it has a slot, so memory follows the slots and not the number of images. There is one more
 * than there are cores, so that none idles while a file is read or written.
 */
const slots = pLimit(Math.min(availableParallelism() + 1, MAX_SLOTS));

/** The rendition of one of the book's images, from the memo when it has been made before. */
export function renderImage(
  image: ImageInfo,
  request: RenditionRequest,
  resources: Resources,
): Promise<Rendition> {
  const key = `rendition ${digest(JSON.stringify([image.asset, Object.entries(request).sort()]))}`;
  return slots(() =>
    cachedRendition({ key, id: image.asset }, resources, () => make(image, request, resources)),
  );
}

async function make(image: ImageInfo, request: RenditionRequest, resources: Resources): Promise<Rendition> {
  const bytes = await resources.readAsset(image.asset);
  const making =
    image.format === 'svg'
      ? (await import('./render-svg.js')).renderSvg(bytes, request)
      : encode(bytes, request);
  return making.catch((error: Error) => {
    if (error instanceof Failure) throw error;
    const message = `The image ${image.name} cannot be read: ${error.message.split('\n')[0]}`;
    throw new Failure('input', message, 'The file is damaged or cut short. Export it again.');
  });
}

/** For SVG that Codexis drew itself, at the size in pixels that it should have. */
export function rasterizeSvg(svg: string, request: RenditionRequest): Promise<Rendition> {
  return slots(async () => (await import('./render-svg.js')).rasterize(svg, request));
}
