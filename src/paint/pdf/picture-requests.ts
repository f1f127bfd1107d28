import type { Book, ImageInfo } from '../../book/book.js';
import type { AssetId } from '../../book/nodes.js';
import type { Size } from '../../config/settings.js';
import { INCH } from '../../config/trim.js';
import type { RenditionRequest, RenditionRequests } from '../../images/rendition.js';
import type { OutputProfile } from './plan.js';

/** A drawing has hard edges, which need more pixels than a photograph does. */
const DRAWING_DPI_FACTOR = 2;

/** A request for each image, for the largest size at which it is shown, in the order of their first showing. */
export function pictureRequests(
  shown: Iterable<Size & { asset: AssetId }>,
  images: Book['images'],
  profile: OutputProfile,
): RenditionRequests {
  const largest = new Map<AssetId, Size>();
  for (const { asset, width, height } of shown) {
    const known = largest.get(asset) ?? { width: 0, height: 0 };
    largest.set(asset, { width: Math.max(width, known.width), height: Math.max(height, known.height) });
  }
  return new Map(
    Array.from(largest, ([asset, size]) => [asset, requestFor(images[asset] as ImageInfo, size, profile)]),
  );
}

function requestFor(image: ImageInfo, size: Size, profile: OutputProfile): RenditionRequest {
  const { dpi, leanPngPixels, grey, quality } = profile;
  const density = dpi * (image.format === 'svg' ? DRAWING_DPI_FACTOR : 1);
  // The sides keep their ratio and are rounded down, so each gets a pixel to spare.
  const across = Math.ceil((size.width * density) / INCH) + 1;
  const down = Math.ceil((size.height * density) / INCH) + 1;
  const scale = Math.max(across / image.width, down / image.height);
  const maxWidth = Math.ceil(image.width * scale);
  const maxHeight = Math.ceil(image.height * scale);
  const lean = leanPngPixels && { leanPngPixels, leanWithoutAlpha: true };
  // Paper is white, so nothing is lost by flattening, and pdfkit copies an image without alpha and does not decode it.
  return { maxWidth, maxHeight, ...lean, svg: maxWidth, opaque: true, grey, quality };
}
