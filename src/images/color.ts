import type { ImageInfo } from '../book/book.js';
import type { Resources } from '../book/resources.js';
import { renderImage } from './render.js';
import { loadSharp } from './sharp.js';

const THUMBNAIL = { maxWidth: 64, maxHeight: 64, svg: 64, opaque: true };

/** The colour that covers most of an image, as `#rrggbb`. */
export async function dominantColor(image: ImageInfo, resources: Resources): Promise<string> {
  const sharp = loadSharp();
  const { dominant } = await sharp((await renderImage(image, THUMBNAIL, resources)).bytes).stats();
  return `#${Buffer.from([dominant.r, dominant.g, dominant.b]).toString('hex')}`;
}

/** Black on a darker grey than this has a contrast of less than 4.5 to 1. */
const DARK = 117;

/** How much of an area is too dark to stand behind black text, from 0 to 1. The area is in shares of the image. */
export async function darkShare(
  image: ImageInfo,
  area: { left: number; top: number; width: number; height: number },
  resources: Resources,
): Promise<number> {
  const side = THUMBNAIL.maxWidth;
  const greys = await loadSharp()((await renderImage(image, THUMBNAIL, resources)).bytes)
    .resize(side, side, { fit: 'fill' })
    .extract({
      left: Math.floor(area.left * side),
      top: Math.floor(area.top * side),
      width: Math.ceil(area.width * side),
      height: Math.ceil(area.height * side),
    })
    .greyscale()
    .raw()
    .toBuffer();
  return greys.filter((grey) => grey < DARK).length / greys.length;
}
