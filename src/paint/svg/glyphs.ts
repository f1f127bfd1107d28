import type { Face } from '../../fonts/face.js';
import { decimal } from '../decimal.js';

/** Each glyph's outline as moves from its origin, so that the same text draws it anywhere. */
const outlines = new WeakMap<Face, Map<number, string>>();

/** Path data for a glyph whose origin is at `x` and `y`, in font units. */
export function glyphPath(face: Face, glyph: number, x: number, y: number): string {
  const known = outlines.get(face) ?? new Map<number, string>();
  outlines.set(face, known);
  const outline = known.get(glyph) ?? relative(face.outline(glyph));
  known.set(glyph, outline);
  return outline && `M${x} ${y}${outline}`;
}

/** An outline has only M, L, Q, C and Z, whose numbers are all points. */
function relative(absolute: string): string {
  let pen = [0, 0];
  let start = pen;
  return absolute.replace(/([MLQCZ])([^MLQCZ]*)/g, (_, command: string, operands: string) => {
    const numbers = operands.split(/[ ,]+/).filter(Boolean).map(Number);
    const moves = numbers.map((value, at) => decimal(value - (pen[at % 2] ?? 0)));
    pen = command === 'Z' ? start : numbers.slice(-2);
    if (command === 'M') start = pen;
    return command.toLowerCase() + moves.join(' ').replaceAll(' -', '-');
  });
}
