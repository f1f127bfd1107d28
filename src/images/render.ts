import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { ImageInfo } from '../book/book.js';
import { digest } from '../book/digest.js';
import type { Memo } from '../book/resources.js';
import { asDamageTo } from './decode.js';
import { MOST_PIXELS_HELD } from './encode.js';
import { hugeOnesInTurn } from './reduce.js';
import { fromReducedCopy, type RenditionJob, servesFromCopy } from './reduced-copy.js';
import type { ImageResources, Rendition, RenditionRequest } from './rendition.js';
import { cachedRendition, packRendition } from './rendition-cache.js';
import { hasFewEnoughPixels, makeRenditions } from './renditions.js';
import type { PixelWork } from './thread.js';
import { hasTransparentPixels } from './transparency.js';

/** libuv has four threads for sharp's work. */
const MAX_SLOTS = 4;
/**
 * A file is read only once it has a slot, so memory follows the slots and not the number of images. There is one more
 * than there are cores, so that none idles while a file is read or written.
 */
const slots = pLimit(Math.min(availableParallelism() + 1, MAX_SLOTS));

/** A larger image waits its turn in `hugeOnesInTurn`. */
const MOST_PIXELS_BESIDE_OTHERS = 10_000_000;

/** A larger image is not searched for transparent pixels, since that takes a byte of memory for each. */
const MOST_PIXELS_SEARCHED = 25_000_000;

/** A larger image is decoded in a thread, which is not worth starting for ornaments and small figures. */
const MOST_PIXELS_IN_PLACE = 1_000_000;

/** The rendition of one of the book's images, from the memo when it has been made before. */
export function renderImage(
  image: ImageInfo,
  request: RenditionRequest,
  resources: ImageResources,
): Promise<Rendition> {
  return render(fromReducedCopy({ image, request, resources }));
}

function render({ image, request, resources }: RenditionJob): Promise<Rendition> {
  return slots(async () => {
    let reading: Promise<Buffer> | undefined;
    const read = () => (reading ??= resources.readAsset(image.asset));
    const transparent = request.opaque ? undefined : await mayBeTransparent(image, read, resources.memo);
    // Flattening does nothing to an opaque image, so formats that differ only in that share one rendition.
    const settled = { ...request, opaque: !transparent };
    return cachedRendition({ key: keyOf(image, settled), id: image.asset }, resources, async () => {
      const bytes = await read();
      if (image.format !== 'svg') return makeRaster(image, bytes, settled, resources, transparent);
      const { renderSvg } = await import('./render-svg.js');
      const made = await renderSvg(image, bytes, settled).catch(asDamageTo(image));
      // One that stays a drawing is not flattened, so it serves the EPUB and the HTML alike.
      if (made.type === 'image/svg+xml')
        await resources.memo.set(keyOf(image, { ...settled, opaque: !settled.opaque }), packRendition(made));
      return made;
    });
  });
}

/** It has only what bears on this image, so that the EPUB and the Kindle's share all they can. */
function keyOf(image: ImageInfo, request: RenditionRequest): string {
  const { svg, leanPngPixels, leanTransparentPixels, leanWithoutAlpha, ...forAll } = request;
  const forSvg = image.format === 'svg' && { svg };
  const forPng = image.format === 'png' && hasFewEnoughPixels(image, request) && { leanWithoutAlpha };
  return `rendition ${digest(JSON.stringify([image.asset, Object.entries(forAll).sort(), forSvg, forPng]))}`;
}

/** A JPEG's pixels never reach JavaScript. */
async function pixelWorkFor({ format, width, height }: ImageInfo): Promise<PixelWork> {
  return format !== 'jpeg' && width * height > MOST_PIXELS_IN_PLACE
    ? (await import('./in-thread.js')).inThread
    : { makeRenditions, hasTransparentPixels };
}

const transparencyKey = ({ asset }: ImageInfo) => `transparency ${asset}`;

async function knownTransparency(image: ImageInfo, memo: Memo): Promise<boolean | undefined> {
  if (image.format === 'jpeg') return false;
  if (image.format === 'svg' || image.width * image.height > MOST_PIXELS_SEARCHED) return true;
  const known = await memo.get(transparencyKey(image));
  return known && known[0] === 1;
}

function keepTransparency(image: ImageInfo, found: boolean, memo: Memo): Promise<void> {
  return memo.set(transparencyKey(image), Buffer.of(Number(found)));
}

async function mayBeTransparent(image: ImageInfo, read: () => Promise<Buffer>, memo: Memo): Promise<boolean> {
  const known = await knownTransparency(image, memo);
  if (known !== undefined) return known;
  const work = await pixelWorkFor(image);
  const found = await work.hasTransparentPixels(await read()).catch(asDamageTo(image));
  await keepTransparency(image, found, memo);
  return found;
}

/** The same decoding serves the book's other jobs, which find their renditions in the memo. */
async function makeRaster(
  image: ImageInfo,
  bytes: Buffer,
  request: RenditionRequest,
  resources: ImageResources,
  searched: boolean | undefined,
): Promise<Rendition> {
  const { memo } = resources;
  const known = searched ?? (await knownTransparency(image, memo));
  const pixels = image.width * image.height;
  const mayHold = request.opaque && image.format !== 'jpeg' && pixels <= MOST_PIXELS_HELD;
  // A JPEG or a WebP is reduced as it is decoded, and a transparent rendition shares no pixels with an opaque one.
  const others = mayHold && image.format === 'png' ? await stillWanted(image, request, resources) : [];
  const work = await pixelWorkFor(image);
  const isHuge = mayHold && pixels > MOST_PIXELS_BESIDE_OTHERS;
  const make = () => work.makeRenditions(bytes, [request, ...others], known).catch(asDamageTo(image));
  const { renditions, transparent } = await (isHuge ? hugeOnesInTurn(make) : make());
  if (known === undefined && transparent !== undefined) await keepTransparency(image, transparent, memo);
  for (const [index, other] of others.entries())
    await memo.set(keyOf(image, other), packRendition(renditions[index + 1] as Rendition));
  return renditions[0] as Rendition;
}

/** What other jobs will ask of the image, but for `own` and what the memo has. */
async function stillWanted(
  image: ImageInfo,
  own: RenditionRequest,
  { memo, alsoWanted }: ImageResources,
): Promise<RenditionRequest[]> {
  if (memo.forgets || !alsoWanted) return [];
  const ofWhole = (await alsoWanted(image.asset)).filter((request) => !servesFromCopy(image, request));
  const wanted = new Map(ofWhole.map((request) => [keyOf(image, request), request]));
  wanted.delete(keyOf(image, own));
  for (const key of wanted.keys()) if (await memo.get(key)) wanted.delete(key);
  return [...wanted.values()];
}

/** For SVG that Codexis drew itself, at the size in pixels that it should have. */
export function rasterizeSvg(svg: string, request: RenditionRequest): Promise<Rendition> {
  return slots(async () => (await import('./render-svg.js')).rasterize(svg, request));
}
