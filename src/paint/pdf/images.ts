import type { Book, ImageInfo } from '../../book/book.js';
import type { AssetId } from '../../book/nodes.js';
import type { Resources } from '../../book/resources.js';
import type { Size } from '../../config/settings.js';
import type { Rendition } from '../../images/rendition.js';
import { placedImages, type Sheet } from '../sheet.js';
import type { Document, Ref } from './pdfkit.js';

const POINTS_PER_INCH = 72;

export interface ImageQuality {
  /** Pixels to the inch that are kept, at the largest size at which an image is shown. */
  dpi: number;
  /** Of JPEG. */
  quality: number;
  grey: boolean;
}

/** Embeds every image of the sheets once, and yields after each so that its bytes can leave memory. */
export async function* embedImages(
  document: Document,
  sheets: Sheet[],
  images: Book['images'],
  quality: ImageQuality,
  resources: Resources,
): AsyncGenerator<[AssetId, Ref]> {
  const largest = new Map<AssetId, Size>();
  for (const { asset, width, height } of placedImages(sheets)) {
    if (width >= (largest.get(asset)?.width ?? 0)) largest.set(asset, { width, height });
  }
  for (const [asset, size] of largest) {
    const picture = document.openImage(
      (await renditionOf(images[asset] as ImageInfo, size, quality, resources)).bytes,
    );
    picture.embed(document);
    yield [asset, picture.obj];
  }
}

async function renditionOf(
  image: ImageInfo,
  size: Size,
  { dpi, quality, grey }: ImageQuality,
  resources: Resources,
): Promise<Rendition> {
  const { renderImage } = await import('../../images/render.js');
  const pixels = (points: number) => Math.ceil((points * dpi) / POINTS_PER_INCH);
  return renderImage(
    image,
    {
      maxWidth: pixels(size.width),
      maxHeight: pixels(size.height),
      svg: pixels(size.width),
      opaque: true,
      grey,
      quality,
    },
    resources,
  );
}
