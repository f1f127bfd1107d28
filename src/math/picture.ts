import { escapeXml } from '../book/xml.js';
import type { MathFace } from '../fonts/math-face.js';
import type { Mark, MathDrawing } from './drawing.js';

/** The same drawing in a box that holds all its ink, such as the tail of an italic f or the ends of a stroke. */
export function withAllInk(drawing: MathDrawing, face: MathFace): MathDrawing {
  let { width: right, ascent, descent } = drawing;
  let left = 0;
  const reach = (x: number, y: number) => {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [ascent, descent] = [Math.max(ascent, -y), Math.max(descent, y)];
  };
  for (const mark of drawing.marks) {
    const { x, y } = mark;
    if (mark.kind === 'stroke') for (const [across, down] of mark.points) reach(x + across, y + down);
    if (mark.kind !== 'glyph') continue;
    const ink = face.metrics(mark.glyph);
    reach(x + ink.left * mark.size, y - ink.ascent * mark.size);
    reach(x + ink.right * mark.size, y + ink.descent * mark.size);
  }
  const marks = drawing.marks.map((mark) => ({ ...mark, x: mark.x - left }));
  return { width: right - left, ascent, descent, marks };
}

/** A picture's sides are whole pixels, so it shows more than the box: far more, where the box has no height or width. */
const GROUND = '<rect fill="#ffffff" x="-5000" y="-5000" width="10000" height="10000"/>';

/** A drawing as SVG, black on white, whose box is the formula's own. */
export function mathToSvg(
  { width, ascent, descent, marks }: MathDrawing,
  face: MathFace,
  pixelsPerEm: number,
): string {
  const pixels = (ems: number) => Math.max(1, Math.round(ems * pixelsPerEm));
  const size = `width="${pixels(width)}" height="${pixels(ascent + descent)}"`;
  const box = `viewBox="0 ${-ascent} ${width || 1} ${ascent + descent || 1}"`;
  const shapes = marks.map((mark) => shapeOf(mark, face));
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${box}>${GROUND}${shapes.join('')}</svg>`;
}

function shapeOf(mark: Mark, face: MathFace): string {
  const { x, y, color = '#000000' } = mark;
  switch (mark.kind) {
    case 'glyph': {
      const scale = mark.size / face.unitsPerEm;
      return `<path fill="${color}" transform="matrix(${scale} 0 0 ${-scale} ${x} ${y})" d="${face.outline(mark.glyph)}"/>`;
    }
    case 'text': {
      // Rasterisers place glyphs badly at sizes near 1, so text is set large and scaled down.
      const place = `transform="translate(${x} ${y}) scale(${mark.size / 100})"`;
      return `<text fill="${color}" ${place} font-size="100" font-family="serif">${escapeXml(mark.text)}</text>`;
    }
    case 'rule':
      return `<rect fill="${color}" x="${x}" y="${y}" width="${Math.max(0, mark.width)}" height="${Math.max(0, mark.height)}"/>`;
    case 'stroke': {
      const points = mark.points.map(([across, down]) => `${x + across},${y + down}`).join(' ');
      return `<polyline fill="none" stroke="${color}" stroke-width="${mark.thickness}" points="${points}"/>`;
    }
  }
}
