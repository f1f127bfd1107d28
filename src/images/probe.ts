import type { ImageInfo } from '../book/book.js';
import { loadSharp, MAX_PIXELS } from './sharp.js';
import { decodeSvg, looksLikeSvg, parseSvg, svgSize } from './svg-tree.js';

type ImageFacts = Pick<ImageInfo, 'format' | 'width' | 'height'>;

interface ImageProblem {
  /** A whole sentence about the image, as "it". */
  problem: string;
  pastLimit?: true;
}

const UNKNOWN_FORMAT = 'It is not a PNG, JPEG, GIF, WebP, AVIF, TIFF or SVG image, or it is damaged.';
const RASTER_FORMATS = ['png', 'jpeg', 'gif', 'webp', 'tiff'] as const;

/** Tells an image's format and size from its content, without decoding its pixels. */
export async function probeImage(bytes: Uint8Array): Promise<ImageFacts | ImageProblem> {
  if (looksLikeSvg(bytes)) return probeSvg(bytes);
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
  return { format, width, height };
}

function probeSvg(bytes: Uint8Array): ImageFacts | ImageProblem {
  try {
    return { format: 'svg', ...svgSize(parseSvg(decodeSvg(bytes))) };
  } catch (error) {
    return { problem: `It is not well-formed SVG: ${(error as Error).message.split('\n')[0]}.` };
  }
}
