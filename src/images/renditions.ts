import type { Size } from '../config/settings.js';
import { decodeWhole } from './decode.js';
import { type Decoded, encode, sizeWithin } from './encode.js';
import { barePng, isPng } from './png-chunks.js';
import type { Rendition, RenditionRequest } from './rendition.js';
import { hasTransparentPixels } from './transparency.js';

export interface Renditions {
  /** One for each request. */
  renditions: Rendition[];
  /** Whether the image has transparent pixels, if that was known or has been found. */
  transparent?: boolean;
}

/** About what a drawing takes for each pixel once resampling has softened its edges, and what a photograph takes as JPEG. */
const LEAN_BYTES_PER_PIXEL = 0.15;

/**
 * Makes a rendition of a raster image. Of a PNG it makes several, and of the usual kinds from one decoding.
 * Each has the bytes that it would have alone.
 */
export async function makeRenditions(
  source: Uint8Array,
  requests: readonly RenditionRequest[],
  transparent?: boolean,
): Promise<Renditions> {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  const decoded: Decoded = { transparent, isShared: requests.length > 1 };
  const plain = requests.some(({ leanPngPixels }) => leanPngPixels) ? await plainPng(bytes) : undefined;
  const plans = requests.map((request, index) => {
    const own = plain && mayKeep(plain, request) ? plain.rendition : undefined;
    return { request, index, own, isLean: own !== undefined && isLeanFor(own, request) };
  });
  const renditions: Rendition[] = [];
  // Those that must be encoded come first, since their pixels show whether the others may keep the file as it is.
  for (const { request, index, own, isLean } of plans.sort((a, b) => Number(a.isLean) - Number(b.isLean))) {
    const encoded = isLean ? undefined : await encode(bytes, request, decoded);
    const isSmaller = own !== undefined && own.bytes.length <= (encoded?.bytes.length ?? Infinity);
    // Asked even where transparency may stay, because only that shows that the file is whole.
    if (isSmaller) decoded.transparent ??= await hasTransparentPixels(bytes);
    const keeps = isSmaller && !(request.opaque && decoded.transparent);
    renditions[index] = keeps ? own : (encoded ?? (await encode(bytes, request, decoded)));
  }
  return { renditions, transparent: decoded.transparent };
}

interface PlainPng {
  rendition: Rendition;
  hasAlpha: boolean;
}

/** The PNG with its own pixels, if they are already as those of a rendition must be. */
async function plainPng(source: Buffer): Promise<PlainPng | undefined> {
  if (!isPng(source)) return undefined;
  const found = await decodeWhole(source, (image) => image.metadata());
  const { format, depth, isProgressive, icc, orientation, width, height, hasAlpha } = found;
  const isPlain = format === 'png' && depth === 'uchar' && !isProgressive && !icc && !orientation;
  const bytes = isPlain && barePng(source);
  return bytes ? { rendition: { bytes, type: 'image/png', width, height }, hasAlpha } : undefined;
}

function mayKeep({ rendition, hasAlpha }: PlainPng, request: RenditionRequest): boolean {
  if (request.grey || request.jpeg || (hasAlpha && request.leanWithoutAlpha)) return false;
  return hasFewEnoughPixels(rendition, request);
}

/** Whether a PNG of this size may be kept as it is. */
export function hasFewEnoughPixels(
  { width, height }: Size,
  { leanPngPixels = 0, leanTransparentPixels = leanPngPixels, opaque }: RenditionRequest,
): boolean {
  return width * height <= (opaque ? leanPngPixels : leanTransparentPixels);
}

/** Whether it is so compact that encoding it again is not worth trying. */
function isLeanFor({ bytes, width, height }: Rendition, request: RenditionRequest): boolean {
  const reduced = sizeWithin(width, height, request);
  return bytes.length <= reduced.width * reduced.height * LEAN_BYTES_PER_PIXEL;
}
