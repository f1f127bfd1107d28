import type { AssetId, Target } from '../../book/nodes.js';
import { escapeXml } from '../../book/xml.js';
import type { Face, FaceId } from '../../fonts/face.js';
import type { Box, Color, TextItem } from '../../typeset/items.js';
import { decimal, matrixText } from '../decimal.js';
import { roundedPath } from '../rounded.js';
import { cornersAt, type Drawn, type Sheet, SLANT } from '../sheet.js';
import { glyphOutline } from './glyphs.js';

interface SvgSources {
  fonts: { face(id: FaceId): Face };
  imageUrl(asset: AssetId): string;
  /** Without it, links are left out. */
  linkUrl?(target: Target): string;
  /** With it, text has no `d`. Its path is in `data-glyphs`, where `#3` stands for the outline that got the number 3. */
  numberOutline?(outline: string): number;
}

/**
 * A sheet's trim on white paper, with its text as outlines, so that it looks the same wherever it is shown.
 * Unless a size in pixels is given, a pixel is a point. So much `bleed` is shown around the trim.
 */
export function sheetToSvg({ trim, items }: Sheet, sources: SvgSources, shown = trim, bleed = 0): string {
  const drawn = items.map((item) => draw(item, sources)).join('');
  const [corner, width, height] = [0 - bleed, trim.width + 2 * bleed, trim.height + 2 * bleed].map(decimal);
  const size = `width="${decimal(shown.width)}" height="${decimal(shown.height)}"`;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${corner} ${corner} ${width} ${height}">` +
    `<rect x="${corner}" y="${corner}" width="100%" height="100%" fill="#fff"/>${drawn}</svg>`
  );
}

function draw(item: Drawn, sources: SvgSources): string {
  switch (item.kind) {
    case 'group': {
      const turn = item.turn ? ` rotate(${item.turn})` : '';
      const inside = item.items.map((inner) => draw(inner, sources)).join('');
      return `<g transform="translate(${decimal(item.x)} ${decimal(item.y)})${turn}">${inside}</g>`;
    }
    case 'clip': {
      const [x, y, width, height] = [item.x, item.y, item.width, item.height].map(decimal);
      const inside = item.items.map((inner) => draw(inner, sources)).join('');
      return `<svg ${box(item)} viewBox="${x} ${y} ${width} ${height}">${inside}</svg>`;
    }
    case 'text':
      return drawText(item, sources);
    case 'rectangle':
      if (item.corners) return `<path d="${roundedPath(item)}"${fill(item.color)}/>`;
      return `<rect ${box(item)}${fill(item.color)}/>`;
    case 'image':
      return `<image ${box(item)} preserveAspectRatio="none" href="${escapeXml(sources.imageUrl(item.asset))}"/>`;
    case 'polygon':
      return `<polygon points="${cornersAt(item, item.x, item.y).join(' ')}"${fill(item.color)}/>`;
    case 'shape':
      return `<path d="${item.path}"${paint(item.color, item.strokeWidth)}/>`;
    case 'link': {
      const url = sources.linkUrl?.(item.target);
      const area = `<title>${escapeXml(item.text)}</title><rect ${box(item)} fill-opacity="0"/>`;
      return url === undefined ? '' : `<a href="${escapeXml(url)}">${area}</a>`;
    }
    case 'destination':
    case 'folio-slot':
      return '';
  }
}

/** One path for the run. A browser draws that in under half the time of a `use` for each glyph, large as it is. */
function drawText({ x, y, size, words, gaps, slanted, color }: TextItem, sources: SvgSources): string {
  const [first] = words;
  if (!first) return '';
  const face = sources.fonts.face(first.face);
  const units = (ems: number) => Math.round(ems * face.unitsPerEm);
  const { numberOutline } = sources;
  let path = '';
  let pen = 0;
  words.forEach(({ glyphs, advances, offsets }, word) => {
    glyphs.forEach((glyph, index) => {
      const origin = `M${units(pen + (offsets?.[2 * index] ?? 0))} ${units(offsets?.[2 * index + 1] ?? 0)}`;
      const outline = glyphOutline(face, glyph);
      if (outline) path += origin + (numberOutline ? `#${numberOutline(outline)}` : outline);
      pen += advances[index] ?? 0;
    });
    pen += (gaps[word] ?? 0) / size;
  });
  const scale = size / face.unitsPerEm;
  const matrix = matrixText([scale, 0, slanted ? scale * SLANT : 0, -scale, x, y]);
  return `<path transform="matrix(${matrix})"${fill(color)} ${numberOutline ? 'data-glyphs' : 'd'}="${path}"/>`;
}

function box({ x, y, width, height }: Box): string {
  return `x="${decimal(x)}" y="${decimal(y)}" width="${decimal(width)}" height="${decimal(height)}"`;
}

function paint(color: Color | undefined, strokeWidth: number | undefined): string {
  return strokeWidth
    ? ` fill="none" stroke="${color ?? '#000'}" stroke-width="${decimal(strokeWidth)}"`
    : fill(color);
}

function fill(color: Color | undefined): string {
  return color ? ` fill="${color}"` : '';
}
