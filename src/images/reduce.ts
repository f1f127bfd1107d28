import type { Metadata, Sharp } from 'sharp';
import { loadSharp } from './sharp.js';

type Size = { width: number; height: number };

/** Quicker than sharp's default, Lanczos. It leaves fainter halos round lines, so a drawing takes a tenth fewer bytes. */
const KERNEL = 'cubic';

export function reduced(image: Sharp, size: Size): Sharp {
  return image.resize({ ...size, fit: 'fill', kernel: KERNEL });
}

/** An upright PNG of 8 bits a channel, whose colour profile has not been applied. The image must be RGB or grey. */
export async function reducedWithProfile(
  image: Sharp,
  size: Size,
  compressionLevel: number,
): Promise<Buffer> {
  const { channels } = await image.metadata();
  return reduced(image, size)
    .toColourspace(channels < 3 ? 'b-w' : 'srgb')
    .keepIccProfile()
    .png({ compressionLevel })
    .toBuffer();
}

/**
 * Most photographs have a colour profile, which sharp applies before it reduces them. That takes three times as long as
 * all the rest, so where most of the pixels will go, it is applied to those that are left.
 */
export async function reducedPhotograph(image: Sharp, found: Metadata, size: Size): Promise<Sharp> {
  const isMuchSmaller = size.width * size.height * 2 <= found.width * found.height;
  if (!found.icc || found.space !== 'srgb' || !isMuchSmaller) return reduced(image, size);
  return loadSharp()(await reducedWithProfile(image, size, 0));
}
