import pLimit from 'p-limit';
import type { Metadata, Sharp } from 'sharp';
import type { Size } from '../config/settings.js';
import { loadSharp } from './sharp.js';

/** Quicker than sharp's default, Lanczos. It leaves fainter halos round lines, so a drawing takes a tenth fewer bytes. */
const KERNEL = 'cubic';

/** Only one image of over 10 million pixels is whole in memory at a time. */
export const hugeOnesInTurn = pLimit(1);

export function reduced(image: Sharp, size: Size): Sharp {
  return image.resize({ ...size, fit: 'fill', kernel: KERNEL });
}

/** Its colour profile goes with it, and is not applied. The image must be RGB or grey. */
export function reducedWithProfile(image: Sharp, { channels }: Metadata, size: Size): Sharp {
  return reduced(image, size)
    .toColourspace(channels < 3 ? 'b-w' : 'srgb')
    .keepIccProfile();
}

/**
 * Most photographs have a colour profile, which sharp applies before it reduces them. That takes three times as long as
 * all the rest, so where most of the pixels will go, it is applied to those that are left.
 */
export async function reducedPhotograph(image: Sharp, found: Metadata, size: Size): Promise<Sharp> {
  const isMuchSmaller = size.width * size.height * 2 <= found.width * found.height;
  if (!found.icc || found.space !== 'srgb' || !isMuchSmaller) return reduced(image, size);
  // Unlike PNG, TIFF carries a profile that has small faults, as many do.
  return loadSharp()(await reducedWithProfile(image, found, size).tiff({ compression: 'none' }).toBuffer());
}
