// Decoding a very large PNG, and applying its colour profile, take far longer than anything that follows. So it is
// reduced once, with its transparency and its profile, and its small renditions are made from that copy.
import type { ImageInfo } from '../book/book.js';
import type { Size } from '../config/settings.js';
import { asDamageTo, decodeWhole } from './decode.js';
import { sizeWithin } from './encode.js';
import { hugeOnesInTurn, reducedWithProfile } from './reduce.js';
import { type ImageResources, type RenditionRequest, SCREEN } from './rendition.js';

/** No format keeps a larger PNG as it is. */
const MOST_PIXELS_USED_WHOLE = 10_000_000;

/** A rendition that is only a little smaller than the copy would be softened by the second reduction. */
const LARGEST_SHARE = 0.7;

export interface RenditionJob {
  image: ImageInfo;
  request: RenditionRequest;
  resources: ImageResources;
}

export function servesFromCopy({ format, width, height }: ImageInfo, request: RenditionRequest): boolean {
  if (format !== 'png' || width * height <= MOST_PIXELS_USED_WHOLE) return false;
  const [copy, wanted] = [sizeWithin(width, height, SCREEN), sizeWithin(width, height, request)];
  return wanted.width === copy.width || wanted.width <= copy.width * LARGEST_SHARE;
}

/** The same job with the copy in the image's place, where a copy serves it. */
export function fromReducedCopy(job: RenditionJob): RenditionJob {
  const { image, resources } = job;
  if (!servesFromCopy(image, job.request)) return job;
  const size = sizeWithin(image.width, image.height, SCREEN);
  const key = `reduced copy ${image.asset}`;
  const readAsset = async () => {
    const kept = await resources.memo.get(key);
    if (kept) return kept;
    const made = await reducedCopy(await resources.readAsset(image.asset), size).catch(asDamageTo(image));
    await resources.memo.set(key, made);
    return made;
  };
  // The copy is packed for speed, so no format may keep it as it is.
  const { leanPngPixels, leanTransparentPixels, leanWithoutAlpha, ...request } = job.request;
  return {
    image: { ...image, ...size, asset: key },
    request,
    resources: { memo: resources.memo, readAsset },
  };
}

/** Only an interlaced PNG is whole in memory while it is reduced. */
function reducedCopy(source: Buffer, size: Size): Promise<Buffer> {
  return decodeWhole(source, async (image) => {
    const found = await image.metadata();
    const make = () => reducedWithProfile(image, found, size).png({ compressionLevel: 1 }).toBuffer();
    return found.isProgressive ? hugeOnesInTurn(make) : make();
  });
}
