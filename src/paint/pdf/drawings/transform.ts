// SVG's transforms, and the spaces in which a PDF's numbers are still exact enough.
import svgpath from 'svgpath';
import type { Size } from '../../../config/settings.js';
import type { Matrix } from '../../decimal.js';
import { numbersIn, operand, Unsupported } from './geometry.js';

/** How many numbers each function takes. svgpath passes over any other in silence. */
const ARGUMENTS = new Map(
  Object.entries({ matrix: [6], translate: [1, 2], scale: [1, 2], rotate: [1, 3], skewX: [1], skewY: [1] }),
);

/** In pixels. With a larger unit the rounding of lengths shows, and from a further origin a reader's own. */
const MOST = { unit: 200, origin: 100_000 };

/** How far from its origin a translucent group may draw, in its own units. */
export const GROUP_REACH = 10_000_000;

export function matrixOf(transform: string): Matrix {
  // Numbers may run together, as in `translate(100-10)`, which svgpath does not read.
  const spaced = transform.split(')').flatMap((call) => {
    if (/^[\s,]*$/.test(call)) return [];
    const [, name = '', typed = ''] = /^[\s,]*(\w+)\s*\(([\s\d,.e+-]*)$/i.exec(call) ?? [];
    const numbers = numbersIn(typed);
    if (!ARGUMENTS.get(name)?.includes(numbers.length)) throw new Unsupported();
    return `${name}(${numbers.join(' ')})`;
  });
  // A transform is known by where it takes the origin and a step along each axis.
  const { segments } = svgpath('M0 0M1 0M0 1')
    .transform(spaced.join(' '))
    .iterate(() => {});
  const [x = 0, y = 0, a = 0, b = 0, c = 0, d = 0] = segments.flatMap(([, ...point]) => point);
  return [a - x, b - y, c - x, d - y, x, y];
}

/** A scale needs more digits than a length does. */
export function matrixOperator([a, b, c, d, e, f]: Matrix): string {
  const factors = [a, b, c, d].map((factor) =>
    Number.isInteger(factor) ? operand(factor) : factor.toFixed(9),
  );
  return `${factors.join(' ')} ${operand(e)} ${operand(f)} cm\n`;
}

const unitOf = ([a, b, c, d]: Matrix) => Math.max(Math.hypot(a, b), Math.hypot(c, d));

/** The space that `inner` makes within `outer`, if a PDF can draw in it. */
export function within([a, b, c, d, e, f]: Matrix, [g, h, i, j, x, y]: Matrix): Matrix {
  const space: Matrix = [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * x + c * y + e,
    b * x + d * y + f,
  ];
  if (!(unitOf(space) <= MOST.unit && Math.hypot(space[4], space[5]) <= MOST.origin)) throw new Unsupported();
  return space;
}

/** Whether all of a drawing of this size is within a group's reach in that space. */
export function isInReach(space: Matrix, { width, height }: Size): boolean {
  const [a, b, c, d, e, f] = space;
  const furthest = Math.hypot(Math.abs(e) + width, Math.abs(f) + height);
  return (2 * furthest * unitOf(space)) / Math.abs(a * d - b * c) <= GROUP_REACH;
}
