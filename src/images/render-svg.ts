import { installedFile } from '../installation.js';
import { encode, sizeWithin } from './encode.js';
import { isPlainSvg } from './plain-svg.js';
import type { Rendition, RenditionRequest } from './rendition.js';
import { loadSharp } from './sharp.js';
import { cleanTree } from './svg.js';
import { decodeSvg, parseSvg, type SvgElement, svgSize, writeSvg } from './svg-tree.js';

/** Pixels for each CSS pixel of an SVG that was to be kept but cannot be: sharp on a phone's screen. */
const SCREEN_DENSITY = 3;

export async function renderSvg(bytes: Uint8Array, request: RenditionRequest): Promise<Rendition> {
  const root = cleanTree(decodeSvg(bytes));
  const svg = writeSvg(root);
  if (request.svg === 'keep' && !request.grey && !request.jpeg && isPlainSvg(svg)) {
    return { bytes: Buffer.from(svg), type: 'image/svg+xml', ...svgSize(root) };
  }
  if (svg.includes('<text')) {
    lent ??= lendFonts();
    await lent;
  }
  return rasterizeTree(root, request);
}

export function rasterize(svg: string, request: RenditionRequest): Promise<Rendition> {
  return rasterizeTree(parseSvg(svg), request);
}

function rasterizeTree(root: SvgElement, request: RenditionRequest): Promise<Rendition> {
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
  return encode(Buffer.from(writeSvg({ ...root, attributes })), request);
}

/** DejaVu Sans has Latin, Greek, Cyrillic, Arabic and Hebrew. */
const LENT_FONTS = ['DejaVuSans.ttf', 'NotoSansDevanagari_400Regular.ttf'];

let lent: Promise<void> | undefined;

/**
 * The rasteriser takes fonts from the system, and a bare container has none, so labels would become boxes.
 * Drawing text from a font file is sharp's only way to make that file known to it.
 */
async function lendFonts(): Promise<void> {
  for (const name of LENT_FONTS) {
    const text = { text: 'a', font: 'DejaVu Sans', fontfile: installedFile(`fonts/${name}`) };
    await loadSharp()({ text }).raw().toBuffer();
  }
}
