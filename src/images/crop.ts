import { loadSharp } from './sharp.js';

/** The shares of an image's sides that are cut off. */
export interface Crop {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const JPEG_QUALITY = 95;

/** What is left of an image. One that cannot be decoded is given back as it is, for its probe to refuse. */
export async function cropImage(bytes: Buffer, crop: Crop): Promise<Buffer> {
  const sharp = loadSharp();
  try {
    const image = sharp(bytes).autoOrient().keepIccProfile();
    const { format, autoOrient: size } = await image.metadata();
    const [left, top] = [Math.floor(crop.left * size.width), Math.floor(crop.top * size.height)];
    const width = Math.ceil((1 - crop.right) * size.width) - left;
    const height = Math.ceil((1 - crop.bottom) * size.height) - top;
    const cropped = image.extract({ left, top, width, height });
    return await (format === 'jpeg' ? cropped.jpeg({ quality: JPEG_QUALITY }) : cropped.png()).toBuffer();
  } catch {
    return bytes;
  }
}
