import type { ImageInfo } from '../book/book.js';
import { decodeSmall, decodeWhole } from './decode.js';
import { soundChunks } from './png-chunks.js';
import { loadSharp, MAX_PIXELS } from './sharp.js';
import { countDrawn } from './svg-reuse.js';
import { decodeSvg, looksLikeSvg, parseSvg, type SvgElement, svgSize } from './svg-tree.js';

type ImageFacts = Pick<ImageInfo, 'format' | 'width' | 'height' | 'dpi'>;

interface ImageProblem {
  /** A whole sentence about the image, as "it". */
  problem: string;
  pastLimit?: true;
}

const UNKNOWN_FORMAT = 'It is not a PNG, JPEG, GIF, WebP, AVIF, TIFF or SVG image, or it is damaged.';
const RASTER_FORMATS = ['png', 'jpeg', 'gif', 'webp', 'tiff'] as const;
const MOST_SVG_ELEMENTS = 10_000_000;
/** A file's resolution counts within these. Less is some program's default, and more would make it no sharper in print. */
const [LEAST_DPI, MOST_DPI] = [110, 300];
const JPEG_END = Buffer.from([0xff, 0xd9]);
const JPEG_SCAN = 0xda;

/** An image's facts, and for an SVG what it is shown without. */
export async function examineImage(
  bytes: Uint8Array,
): Promise<{ probed: ImageFacts | ImageProblem; dropped: string[] }> {
  if (!looksLikeSvg(bytes)) return { probed: await probeImage(bytes), dropped: [] };
  const { probed, root } = probeSvg(bytes);
  if (!root) return { probed, dropped: [] };
  const [{ cleanRoot }, { brokenParts }] = await Promise.all([import('./svg.js'), import('./svg-parts.js')]);
  const dropped = new Set<string>();
  const cleaned = cleanRoot(root, dropped);
  if (countDrawn(cleaned) > MOST_SVG_ELEMENTS) {
    const problem = `With each part that it reuses, it has more than ${MOST_SVG_ELEMENTS / 1e6} million elements. Export it as PNG.`;
    return { probed: { problem, pastLimit: true }, dropped: [] };
  }
  for (const part of await brokenParts(cleaned)) dropped.add(part);
  return { probed, dropped: [...dropped] };
}

/** Tells an image's format and size from its content. It decodes pixels only where the file may not be whole. */
export async function probeImage(bytes: Uint8Array): Promise<ImageFacts | ImageProblem> {
  if (looksLikeSvg(bytes)) return probeSvg(bytes).probed;
  const sharp = loadSharp();
  const found =
    bytes.length > 0 &&
    (await sharp(bytes, { limitInputPixels: false })
      .metadata()
      .catch(() => undefined));
  if (!found) return { problem: UNKNOWN_FORMAT };
  if (found.compression === 'hevc') return { problem: 'It is a HEIC image; export it as JPEG.' };
  const format = found.format === 'heif' ? 'avif' : RASTER_FORMATS.find((name) => name === found.format);
  if (!format) return { problem: UNKNOWN_FORMAT };
  const { width, height } = found.autoOrient;
  if (width * height > MAX_PIXELS) {
    const problem = `It has ${width} × ${height} pixels, and the limit is ${MAX_PIXELS / 1e6} megapixels.`;
    return { problem, pastLimit: true };
  }
  if (!(await isWhole(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), format)))
    return { problem: 'It is damaged or cut short. Export it again.' };
  const { density = 0 } = found;
  return { format, width, height, ...(density >= LEAST_DPI && { dpi: Math.min(density, MOST_DPI) }) };
}

/** A file that ends as its format says is trusted. Many sound ones do not, such as a phone's JPEG with a film after it. */
async function isWhole(bytes: Buffer, format: ImageFacts['format']): Promise<boolean> {
  if (format === 'png' && soundChunks(bytes)) return true;
  if (format === 'webp' && bytes.readUInt32LE(4) + 8 === bytes.length) return true;
  if (format === 'jpeg') {
    if (bytes.subarray(-2).equals(JPEG_END)) return true;
    // A download that stopped may leave zeros, which decode as pixels.
    if (bytes.readUInt32BE(bytes.length - 4) === 0 && !bytes.includes(JPEG_END, jpegScanStart(bytes)))
      return false;
  }
  return decodes(bytes);
}

/** Passes over the segments before the pixels, since one may hold a thumbnail with an end of its own. */
function jpegScanStart(jpeg: Buffer): number {
  let at = 2;
  while (at + 4 <= jpeg.length && jpeg[at] === 0xff && jpeg[at + 1] !== JPEG_SCAN)
    at += 2 + jpeg.readUInt16BE(at + 2);
  return at;
}

function decodes(bytes: Uint8Array): Promise<boolean> {
  return decodeWhole(bytes, decodeSmall).then(
    () => true,
    () => false,
  );
}

function probeSvg(bytes: Uint8Array): { probed: ImageFacts | ImageProblem; root?: SvgElement } {
  try {
    const root = parseSvg(decodeSvg(bytes));
    return { probed: { format: 'svg', ...svgSize(root) }, root };
  } catch (error) {
    return { probed: { problem: `It is not well-formed SVG: ${(error as Error).message.split('\n')[0]}.` } };
  }
}
