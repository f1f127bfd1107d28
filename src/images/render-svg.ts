import type { ImageInfo } from '../book/book.js';
import { DamagedImage } from '../diagnostics/failure.js';
import { encode, sizeWithin } from './encode.js';
import { isPlainSvg } from './plain-svg.js';
import type { Rendition, RenditionRequest } from './rendition.js';
import { cleanTree } from './svg.js';
import { convertEmbeddedImages } from './svg-parts.js';
import { countDrawn } from './svg-reuse.js';
import { prepareText } from './svg-text.js';
import { decodeSvg, parseSvg, type SvgElement, svgSize, writeSvg } from './svg-tree.js';

/** Pixels for each CSS pixel of an SVG that cannot stay a drawing: sharp on a phone's screen. */
const SCREEN_DENSITY = 3;

/** A larger drawing, such as a plot of many thousand points, takes fewer bytes as pixels. */
const MOST_BYTES_KEPT = 1_000_000;

/** librsvg gives up on a drawing that reuses its parts more often. */
const MOST_USES_RASTERIZED = 500_000;

export async function renderSvg(
  image: ImageInfo,
  bytes: Uint8Array,
  request: RenditionRequest,
): Promise<Rendition> {
  const root = cleanTree(decodeSvg(bytes));
  const mayKeep = request.svg === 'keep' && !request.grey && !request.jpeg;
  const isSmall = bytes.length <= MOST_BYTES_KEPT;
  if (mayKeep && isSmall && isPlainSvg(root)) return asDrawing(root);
  if (countDrawn(root, 'use') > MOST_USES_RASTERIZED) {
    if (mayKeep && !isSmall && isPlainSvg(root)) return asDrawing(root);
    const reason = `it reuses its parts more than ${MOST_USES_RASTERIZED.toLocaleString('en')} times.`;
    throw new DamagedImage(image, reason, '', 'Export it as PNG.');
  }
  await convertEmbeddedImages(root);
  return rasterizeTree(root, request);
}

function asDrawing(root: SvgElement): Rendition {
  return { bytes: Buffer.from(writeSvg(root)), type: 'image/svg+xml', ...svgSize(root) };
}

export function rasterize(svg: string, request: RenditionRequest): Promise<Rendition> {
  return rasterizeTree(parseSvg(svg), request);
}

async function rasterizeTree(root: SvgElement, request: RenditionRequest): Promise<Rendition> {
  const natural = svgSize(root);
  const wanted = request.svg === 'keep' ? natural.width * SCREEN_DENSITY : request.svg;
  const { width, height } = sizeWithin(
    Math.round(wanted),
    Math.round((wanted * natural.height) / natural.width) || 1,
    request,
  );
  const attributes = {
    viewBox: `0 0 ${natural.width} ${natural.height}`,
    ...root.attributes,
    width: String(width),
    height: String(height),
  };
  const text = await prepareText(root);
  const rendition = await encode(Buffer.from(writeSvg({ ...root, attributes })), request);
  return text ? { ...rendition, text } : rendition;
}
