import type { ImageInfo } from '../../book/book.js';
import type { Extent, Image } from '../../book/nodes.js';
import { ownWidth } from '../../book/own-size.js';
import type { Size } from '../../config/settings.js';

/** The printed size of an image. It keeps its proportions: a width and a height together are a box to fit in. */
export function imageSize(
  image: Pick<Image, 'width' | 'height'>,
  info: Pick<ImageInfo, 'width' | 'height' | 'dpi'>,
  fontSize: number,
  maxWidth: number,
  maxHeight: number,
): Size {
  const points = (extent: Extent | undefined, whole: number): number => {
    if (!extent) return Infinity;
    return extent.value * { '%': whole / 100, em: fontSize, pt: 1 }[extent.unit];
  };
  const asked = Math.min(
    points(image.width, maxWidth) / info.width,
    points(image.height, maxHeight) / info.height,
  );
  const scale = Math.min(
    Number.isFinite(asked) && asked > 0 ? asked : ownWidth(info) / info.width,
    maxWidth / info.width,
    maxHeight / info.height,
  );
  return { width: info.width * scale, height: info.height * scale };
}
