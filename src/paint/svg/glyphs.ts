import type { Face } from '../../fonts/face.js';
import { decimal } from '../decimal.js';

const outlines = new WeakMap<Face, Map<number, string>>();

/** Path data in font units, as moves from the glyph's origin, so that the same text draws it anywhere. */
export function glyphOutline(face: Face, glyph: number): string {
  const known = outlines.get(face) ?? new Map<number, string>();
  outlines.set(face, known);
  const outline = known.get(glyph) ?? relative(face.outline(glyph));
  known.set(glyph, outline);
  return outline;
}

/** An outline has only M, L, Q, C and Z, whose numbers are all points. */
function relative(absolute: string): string {
  let pen = [0, 0];
  let start = pen;
  /** Where the next curve's control point would mirror the last one's, as most in TrueType do. `t` leaves it out. */
  let mirrored: string | undefined;
  return absolute.replace(/([MLQCZ])([^MLQCZ]*)/g, (_, command: string, operands: string) => {
    const numbers = operands.split(/[ ,]+/).filter(Boolean).map(Number);
    const moves = numbers.map((value, at) => decimal(value - (pen[at % 2] ?? 0)));
    const [controlX = 0, controlY = 0, x = 0, y = 0] = moves;
    const smooth = command === 'Q' && mirrored === `${controlX} ${controlY}`;
    mirrored = command === 'Q' ? `${x - controlX} ${y - controlY}` : undefined;
    pen = command === 'Z' ? start : numbers.slice(-2);
    if (command === 'M') start = pen;
    return (smooth ? `t${x} ${y}` : command.toLowerCase() + moves.join(' ')).replaceAll(' -', '-');
  });
}
