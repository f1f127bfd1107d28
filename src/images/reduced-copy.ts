// Decoding a very large PNG, and applying its colour profile, take far longer than anything that follows. So it is
// reduced once, with its transparency and its profile, and its small renditions are made from that copy.
import type { ImageInfo } from '../book/book.js';
import { asDamageTo, decodeWhole } from './decode.js';
import { sizeWithin } from './encode.js';
import { reducedWithProfile } from './reduce.js';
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

/** The same job with the copy in the image's place, where a copy serves it. */
export function fromReducedCopy(job: RenditionJob): RenditionJob {
  const { image, resources } = job;
  if (image.format !== 'png' || image.width * image.height <= MOST_PIXELS_USED_WHOLE) return job;
  const size = sizeWithin(image.width, image.height, SCREEN);
  const wanted = sizeWithin(image.width, image.height, job.request);
  if (wanted.width !== size.width && wanted.width > size.width * LARGEST_SHARE) return job;

  const key = `reduced copy ${image.asset}`;
  const readAsset = async () => {
    const kept = await resources.memo.get(key);
    if (kept) return kept;
    const source = await resources.readAsset(image.asset);
    const made = await decodeWhole(source, (whole) => reducedWithProfile(whole, size, 1)).catch(
      asDamageTo(image),
    );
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
