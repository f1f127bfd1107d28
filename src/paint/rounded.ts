import type { Rectangle } from '../typeset/items.js';
import { decimal } from './decimal.js';

/** How far from a corner, in radii, lie the control points of the Bézier curve that is nearest to a quarter circle. */
const CONTROL = 1 - (4 / 3) * (Math.SQRT2 - 1);

/** A rectangle with round corners, as SVG path data. */
export function roundedPath({ x, y, width, height, corners = [] }: Rectangle): string {
  // Each corner, with the direction of the edge that leaves it.
  const turns = [
    [x, y, 1, 0],
    [x + width, y, 0, 1],
    [x + width, y + height, -1, 0],
    [x, y + height, 0, -1],
  ] as const;
  const parts = turns.map(([left, top, across, down], index) => {
    const radius = corners[index] ?? 0;
    const before = (share: number) =>
      `${decimal(left - down * radius * share)} ${decimal(top + across * radius * share)}`;
    const after = (share: number) =>
      `${decimal(left + across * radius * share)} ${decimal(top + down * radius * share)}`;
    return `${index === 0 ? 'M' : 'L'}${before(1)}C${before(CONTROL)} ${after(CONTROL)} ${after(1)}`;
  });
  return `${parts.join('')}Z`;
}
