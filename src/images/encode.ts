import type { Metadata, Sharp } from 'sharp';
import { decodeSmall, decodeWhole } from './decode.js';
import { CAN_FLATTEN, flattenInPlace } from './flatten.js';
import { hasTransparency, isPhotograph, type Pixels } from './pixels.js';
import { reduced, reducedPhotograph } from './reduce.js';
import type { Rendition, RenditionRequest } from './rendition.js';
import { loadSharp, MAX_PIXELS } from './sharp.js';

const SCREEN_QUALITY = 80;
/** From this quality on, colour is kept at full resolution, as print wants. */
const FULL_CHROMA_QUALITY = 90;
/** The quantisation table that MozJPEG prefers: smaller files at the same visible quality. */
const MOZJPEG_TABLE = 3;
/** JFIF 1.1, square pixels, no thumbnail. Kindles want it first in a cover, and libvips leaves it out. */
const JFIF_START = Buffer.from('ffd8ffe000104a46494600010100000100010000', 'hex');

/** Half the default's work, for files that are up to 3% larger. */
const PNG_COMPRESSION = { compressionLevel: 4 };

/** At four bytes each. */
export const MOST_PIXELS_HELD = 25_000_000;

/** The largest size within the request's limits that has the same shape and is no larger. */
export function sizeWithin(
  width: number,
  height: number,
  request: Pick<RenditionRequest, 'maxWidth' | 'maxHeight' | 'maxPixels'>,
): { width: number; height: number } {
  const { maxWidth, maxHeight, maxPixels = MAX_PIXELS } = request;
  const scale = Math.min(1, maxWidth / width, maxHeight / height, Math.sqrt(maxPixels / (width * height)));
  // The addend absorbs rounding error, so that a side scaled to its limit comes out as that limit.
  const side = (length: number) => Math.max(1, Math.floor(length * scale + 1e-6));
  return { width: side(width), height: side(height) };
}

/** What one encoding of an image leaves for the next. */
export interface Decoded {
  /** Another encoding will follow, so even pixels that need no flattening are worth holding. */
  isShared?: boolean;
  /** The image on white. */
  flat?: Pixels;
  /** Those pixels as PNGs, by width, where they are line art. Each serves every request that comes to its size. */
  lineArt?: Map<number, Rendition>;
  transparent?: boolean;
}

/** Decodes an image at most once, and encodes it as the request and its content call for. */
export function encode(
  source: Uint8Array,
  request: RenditionRequest,
  decoded: Decoded = {},
): Promise<Rendition> {
  return decodeWhole(source, (image) => encodeImage(image, source, request, decoded));
}

async function encodeImage(
  image: Sharp,
  source: Uint8Array,
  request: RenditionRequest,
  decoded: Decoded,
): Promise<Rendition> {
  const found = await image.metadata();
  const size = sizeWithin(found.autoOrient.width, found.autoOrient.height, request);
  const space = request.grey || found.channels < 3 ? 'b-w' : 'srgb';

  // A JPEG stays one, so its pixels need not be looked at.
  if (found.format === 'jpeg') {
    if (!isReadyJpeg(source, found, size.width, request)) {
      const small = await reducedPhotograph(image, found, size);
      return { bytes: await toJpeg(small.toColourspace(space), request), type: 'image/jpeg', ...size };
    }
    // Only decoding shows that it is whole.
    await decodeSmall(image);
    return { bytes: Buffer.from(source), type: 'image/jpeg', ...size };
  }

  const flat = request.opaque || request.jpeg ? await flattened(image, found, decoded) : image;
  const held = flat === image ? undefined : decoded.flat;
  const fits = held?.width === size.width && held.height === size.height;
  const isShareable = held && !request.grey && !request.jpeg;
  const shared = isShareable && decoded.lineArt?.get(size.width);
  if (shared && shared.height === size.height) return shared;
  const pixels = fits ? held : await pixelsOf(reduced(flat, size));
  const transparent = hasTransparency(pixels);
  const output = imageOf(pixels).toColourspace(space);
  if (!transparent) output.removeAlpha();
  const photograph = found.format !== 'svg' && !transparent && isPhotograph(pixels);
  if (photograph || request.jpeg)
    return { bytes: await toJpeg(output, request), type: 'image/jpeg', ...size };
  const png: Rendition = { bytes: await output.png(PNG_COMPRESSION).toBuffer(), type: 'image/png', ...size };
  if (isShareable) decoded.lineArt = new Map(decoded.lineArt).set(size.width, png);
  return png;
}

async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: info.channels };
}

function imageOf({ data, ...raw }: Pixels): Sharp {
  return loadSharp()(data, { raw, limitInputPixels: false });
}

/** The image on white. libvips takes twice as long to flatten and then resize, but needs no room for all the pixels. */
async function flattened(image: Sharp, found: Metadata, decoded: Decoded): Promise<Sharp> {
  const { hasAlpha, channels, depth, orientation = 1 } = found;
  if (!hasAlpha) decoded.transparent = false;
  // Alone, other kinds are reduced before they are turned or made RGB, so held pixels would give other bytes.
  const isSharedRgb = decoded.isShared && channels === 3 && depth === 'uchar' && orientation === 1;
  if (!hasAlpha && !isSharedRgb) return image;
  if (!CAN_FLATTEN || found.width * found.height > MOST_PIXELS_HELD)
    return image.flatten({ background: 'white' });
  if (!decoded.flat) {
    const { data, width, height } = await pixelsOf(image);
    const { rgb, wasTransparent } = hasAlpha ? flattenInPlace(data) : { rgb: data, wasTransparent: false };
    decoded.flat = { data: rgb, width, height, channels: 3 };
    decoded.transparent = wasTransparent;
  }
  return imageOf(decoded.flat);
}

/**
 * For opaque SVG that Codexis drew at the size in pixels that it should have. It never passes through
 * JavaScript as pixels, and spends a tenth more bytes to be encoded in one pass.
 */
export async function svgToJpeg(svg: string, request: RenditionRequest): Promise<Buffer> {
  const sharp = loadSharp();
  return toJpeg(sharp(Buffer.from(svg)).removeAlpha(), request, false);
}

/** The same as a PNG, for opaque SVG without text. With `grey` it must have no colours. */
export async function svgToPng(svg: string, { grey }: Pick<RenditionRequest, 'grey'>): Promise<Rendition> {
  const image = loadSharp()(Buffer.from(svg));
  const { data, info } = await (grey ? image.extractChannel(0) : image.removeAlpha())
    .png(PNG_COMPRESSION)
    .toBuffer({ resolveWithObject: true });
  return { bytes: data, type: 'image/png', width: info.width, height: info.height };
}

async function toJpeg(
  image: Sharp,
  { quality = SCREEN_QUALITY }: RenditionRequest,
  optimiseCoding = true,
): Promise<Buffer> {
  const chromaSubsampling = quality >= FULL_CHROMA_QUALITY ? '4:4:4' : '4:2:0';
  const options = { quality, chromaSubsampling, optimiseCoding, quantisationTable: MOZJPEG_TABLE };
  const jpeg = await image.jpeg(options).toBuffer();
  return hasJfif(jpeg) ? jpeg : Buffer.concat([JFIF_START, jpeg.subarray(2)]);
}

/** Encoding such a file again would only lose detail. One with EXIF is encoded, which also drops where it was taken. */
function isReadyJpeg(bytes: Uint8Array, found: Metadata, width: number, request: RenditionRequest): boolean {
  const rightSpace = found.space === 'b-w' || (found.space === 'srgb' && !request.grey);
  const plain = !found.isProgressive && !found.exif && !found.icc && !found.xmp && hasJfif(bytes);
  // A cover has a limit in bytes, which only encoding it keeps.
  return found.width === width && rightSpace && plain && !request.jpeg;
}

function hasJfif(bytes: Uint8Array): boolean {
  return JFIF_START.subarray(0, 4).equals(bytes.subarray(0, 4));
}
