import type { AssetId } from '../../book/nodes.js';
import { escapeXml } from '../../book/xml.js';
import type { Size } from '../../config/settings.js';
import type { Face, FaceId } from '../../fonts/face.js';
import type { Color, MathItem, TextItem } from '../../typeset/items.js';
import type { Page } from '../../typeset/layout.js';
import { decimal, matrixText } from '../decimal.js';
import { placeShapes } from '../math.js';
import { type Drawn, type Sheet, SLANT, sheetOf } from '../sheet.js';

export interface SvgSources {
  fonts: { face(id: FaceId): Face };
  imageUrl(asset: AssetId): string;
}

/** A page on white paper, with its text as outlines, so that it looks the same wherever it is shown. */
export function pageToSvg(page: Page, trim: Size, sources: SvgSources): string {
  return sheetToSvg(sheetOf(page, trim), sources);
}

/** It shows the trim only. Unless a size in pixels is given, a pixel is a point. */
export function sheetToSvg({ trim, items }: Sheet, sources: SvgSources, shown = trim): string {
  const glyphs = new Map<string, string>();
  const drawn = items.map((item) => draw(item, { ...sources, glyphs })).join('');
  const outlines = [...glyphs].map(([id, path]) => `<path id="${id}" d="${path}"/>`).join('');
  const [width, height] = [trim.width, trim.height].map(decimal);
  const size = `width="${decimal(shown.width)}" height="${decimal(shown.height)}"`;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}">` +
    `<defs>${outlines}</defs><rect width="100%" height="100%" fill="#fff"/>${drawn}</svg>`
  );
}

interface Canvas extends SvgSources {
  /** The outlines used so far, by their ids. */
  glyphs: Map<string, string>;
}

function draw(item: Drawn, canvas: Canvas): string {
  switch (item.kind) {
    case 'group': {
      const turn = item.turn ? ` rotate(${item.turn})` : '';
      const inside = item.items.map((inner) => draw(inner, canvas)).join('');
      return `<g transform="translate(${decimal(item.x)} ${decimal(item.y)})${turn}">${inside}</g>`;
    }
    case 'clip': {
      const [x, y, width, height] = [item.x, item.y, item.width, item.height].map(decimal);
      const inside = item.items.map((inner) => draw(inner, canvas)).join('');
      return `<svg x="${x}" y="${y}" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}">${inside}</svg>`;
    }
    case 'text':
      return drawText(item, canvas);
    case 'rectangle':
    case 'image': {
      const [x, y, width, height] = [item.x, item.y, item.width, item.height].map(decimal);
      const box = `x="${x}" y="${y}" width="${width}" height="${height}"`;
      return item.kind === 'image'
        ? `<image ${box} preserveAspectRatio="none" href="${escapeXml(canvas.imageUrl(item.asset))}"/>`
        : `<rect ${box}${fill(item.color)}/>`;
    }
    case 'math':
      return drawMath(item);
    case 'shape':
      return `<path d="${item.path}"${paint(item.color, item.strokeWidth)}/>`;
    case 'link':
    case 'destination':
    case 'folio-slot':
      return '';
  }
}

function drawText({ x, y, size, words, gaps, slanted, color }: TextItem, canvas: Canvas): string {
  const [first] = words;
  if (!first) return '';
  const face = canvas.fonts.face(first.face);
  // Named for the face, so that pages which stand in one HTML document cannot mistake each other's glyphs.
  const prefix = `g${face.id.replace(/[^\w-]/g, '_')}-`;
  const units = (ems: number) => Math.round(ems * face.unitsPerEm);
  let uses = '';
  let pen = 0;
  words.forEach(({ glyphs, advances, offsets }, word) => {
    glyphs.forEach((glyph, index) => {
      const id = prefix + glyph;
      if (!canvas.glyphs.has(id)) canvas.glyphs.set(id, face.outline(glyph));
      const rise = units(offsets?.[2 * index + 1] ?? 0);
      uses += `<use href="#${id}" x="${units(pen + (offsets?.[2 * index] ?? 0))}"${rise ? ` y="${rise}"` : ''}/>`;
      pen += advances[index] ?? 0;
    });
    pen += (gaps[word] ?? 0) / size;
  });
  const scale = size / face.unitsPerEm;
  const matrix = matrixText([scale, 0, slanted ? scale * SLANT : 0, -scale, x, y]);
  return `<g transform="matrix(${matrix})"${fill(color)}>${uses}</g>`;
}

function drawMath(item: MathItem): string {
  return placeShapes(item, item.x, item.y)
    .map(
      ({ path, matrix, strokeWidth }) =>
        `<path d="${path}" transform="matrix(${matrixText(matrix)})"${paint(undefined, strokeWidth)}/>`,
    )
    .join('');
}

function paint(color: Color | undefined, strokeWidth: number | undefined): string {
  return strokeWidth
    ? ` fill="none" stroke="${color ?? '#000'}" stroke-width="${decimal(strokeWidth)}"`
    : fill(color);
}

function fill(color: Color | undefined): string {
  return color ? ` fill="${color}"` : '';
}
