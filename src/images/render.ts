import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { ImageInfo } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Resources } from '../book/resources.js';
import { DamagedImage, Failure } from '../diagnostics/failure.js';
import { encode, hasTransparentPixels, leanPng } from './encode.js';
import type { Rendition, RenditionRequest } from './rendition.js';
import { cachedRendition } from './rendition-cache.js';
import type { PixelWork } from './thread.js';

/** libuv has four threads for sharp's work. */
const MAX_SLOTS = 4;
/**
 * A file is read only once it has a slot, so memory follows the slots and not the number of images. There is one more
 * than there are cores, so that none idles while a file is read or written.
 */
const slots = pLimit(Math.min(availableParallelism() + 1, MAX_SLOTS));

/** A larger image is not searched for transparent pixels, since that takes a byte of memory for each. */
const MOST_PIXELS_SEARCHED = 25_000_000;

/** A larger image is decoded in a thread, which is not worth starting for ornaments and small figures. */
const MOST_PIXELS_IN_PLACE = 1_000_000;

/** The rendition of one of the book's images, from the memo when it has been made before. */
export function renderImage(
  image: ImageInfo,
  request: RenditionRequest,
  resources: Resources,
): Promise<Rendition> {
  return slots(async () => {
    const source = sourceOf(image, resources);
    // Flattening does nothing to an opaque image, so formats that differ only in that share one rendition.
    const settled = { ...request, opaque: request.opaque || !(await source.mayBeTransparent()) };
    const key = `rendition ${digest(JSON.stringify([image.asset, Object.entries(settled).sort()]))}`;
    return cachedRendition({ key, id: image.asset }, resources, () => make(image, source, settled));
  });
}

interface Source {
  bytes(): Promise<Buffer>;
  mayBeTransparent(): Promise<boolean>;
  encode(request: RenditionRequest): Promise<Rendition>;
}

/** Reads the file and searches its pixels at most once, and only when asked. */
function sourceOf(image: ImageInfo, { readAsset, memo }: Resources): Source {
  let reading: Promise<Buffer> | undefined;
  let searching: Promise<boolean> | undefined;
  const bytes = () => (reading ??= readAsset(image.asset));
  const key = `transparency ${image.asset}`;
  const pixels = image.width * image.height;
  // A JPEG's pixels never reach JavaScript.
  const work = async (): Promise<PixelWork> =>
    image.format !== 'jpeg' && pixels > MOST_PIXELS_IN_PLACE
      ? (await import('./in-thread.js')).inThread
      : { encode, hasTransparentPixels };
  async function search(): Promise<boolean> {
    if (image.format === 'jpeg') return false;
    if (image.format === 'svg' || pixels > MOST_PIXELS_SEARCHED) return true;
    const known = await memo.get(key);
    if (known) return known[0] === 1;
    const found = await (await work()).hasTransparentPixels(await bytes()).catch(asDamageTo(image));
    await memo.set(key, Buffer.of(Number(found)));
    return found;
  }
  return {
    bytes,
    mayBeTransparent: () => (searching ??= search()),
    async encode(request) {
      const encoding = (await work()).encode(await bytes(), request);
      const { wasTransparent, ...rendition } = await encoding.catch(asDamageTo(image));
      if (wasTransparent !== undefined && !searching) await memo.set(key, Buffer.of(Number(wasTransparent)));
      return rendition;
    },
  };
}

async function make(image: ImageInfo, source: Source, request: RenditionRequest): Promise<Rendition> {
  const bytes = await source.bytes();
  if (image.format === 'svg') {
    const { renderSvg } = await import('./render-svg.js');
    return renderSvg(bytes, request).catch(asDamageTo(image));
  }
  const kept =
    image.format === 'png' &&
    (await leanPng(bytes, request, source.mayBeTransparent).catch(asDamageTo(image)));
  return kept || source.encode(request);
}

function asDamageTo(image: ImageInfo): (error: Error) => never {
  return (error) => {
    if (error instanceof Failure) throw error;
    throw new DamagedImage(image, error.message.split('\n')[0] ?? '');
  };
}

/** For SVG that Codexis drew itself, at the size in pixels that it should have. */
export function rasterizeSvg(svg: string, request: RenditionRequest): Promise<Rendition> {
  return slots(async () => (await import('./render-svg.js')).rasterize(svg, request));
}
