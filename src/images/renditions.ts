import { type Decoded, encode, hasTransparentPixels, leanPng } from './encode.js';
import type { Rendition, RenditionRequest } from './rendition.js';

export interface Renditions {
  /** One for each request. */
  renditions: Rendition[];
  /** Whether the image has transparent pixels, if that was known or has been found. */
  transparent?: boolean;
}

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
  const isTransparent = async () => (decoded.transparent ??= await hasTransparentPixels(bytes));
  // Those that must be encoded come first, since their pixels show whether the others may keep the file as it is.
  const mayKeep = ({ leanPngPixels }: RenditionRequest) => Number(leanPngPixels !== undefined);
  const renditions: Rendition[] = [];
  for (const [index, request] of [...requests.entries()].sort(([, a], [, b]) => mayKeep(a) - mayKeep(b))) {
    const kept = await leanPng(bytes, request, isTransparent);
    renditions[index] = kept ?? (await encode(bytes, request, decoded));
  }
  return { renditions, transparent: decoded.transparent };
}
