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
