// The shapes of the drawn ornaments.
import type { DrawingName } from './ornaments.js';
import { arc, curve, dot, leaf, mirrored, type Outline, placed, spindle, star, stroke } from './outlines.js';

/** Ornaments are drawn at this many units to the em. */
export const UNITS_PER_EM = 20;

const crescent = (x: number) => [...arc(x, 0, 6.5, -112, 112), ...arc(x - 3.4, 0, 6.1, 81, -81)];

const heart = () =>
  mirrored([curve(0, 6.5, 3, 3, 6.6, 0.4, 6.2, -3, 5.8, -6.8, 1, -7, 0, -3)]).flatMap((half, index) =>
    index ? half.toReversed() : half,
  );

/** Each is drawn about its centre. */
export const ORNAMENT_OUTLINES: Record<DrawingName, () => Outline[]> = {
  vine: () => [
    leaf(0, 5, -90, 15, 0.27),
    dot(0, 8, 1.4),
    ...mirrored([
      leaf(1.2, 5.4, -48, 10, 0.27),
      stroke(curve(3, 7, 16, 9, 20, -7, 32, -6, 41, -5, 40, 6, 33, 5.5, 29, 5, 28.5, 0.5, 32, 0), 1.7, 0.6),
      dot(32.4, 0.9, 1.35),
      leaf(16.5, 1, -88, 9.5),
      leaf(15, 2.6, 18, 11),
      stroke(curve(37, -3.5, 43, 5, 50, 4.5, 55, 1.5), 1.2, 0.55),
      leaf(53.5, 2.3, -26, 11),
      leaf(45, 2.8, -58, 8),
    ]),
  ],
  flourish: () => [
    heart(),
    ...mirrored([
      stroke(
        curve(
          7,
          5,
          18,
          9,
          42,
          2,
          39,
          -5,
          37,
          -9,
          27,
          -7,
          29,
          -1,
          32,
          8,
          48,
          7,
          58,
          1,
          66,
          -4,
          74,
          -3,
          73.5,
          1,
        ),
        1.9,
        0.55,
        2,
      ),
      dot(72.4, 1.2, 1.35),
    ]),
  ],
  sprig: () => [
    stroke(curve(-20, 4, -10, 3.5, 2, 1.5, 12, -1.5), 0.9, 0.6),
    ...[-13, -5, 3].flatMap((x, index) => {
      const y = 3.5 - 1.25 * index;
      return [leaf(x, y, -46, 11 - 0.6 * index, 0.24), leaf(x + 1.5, y - 0.2, 26, 11 - 0.6 * index, 0.24)];
    }),
    leaf(10, -1, -17, 11.5, 0.24),
  ],
  compass: () => [
    star(4, 13, 3),
    placed(star(4, 8, 2.4), 0, 0, 45),
    ...mirrored([dot(17.5, 0, 1.3), spindle(21, 24.5, 28, 2.6), spindle(28, 33, 72, 0.95)]),
  ],
  moons: () => [star(4, 8, 2.2), ...mirrored([crescent(14.5), dot(27, 0, 1.3)])],
  lozenge: () => [star(2, 4.6, 4.6), ...mirrored([spindle(8, 14, 44, 0.9)])],
  'swelled-rule': () => [stroke(curve(-60, 0, -20, 0, 20, 0, 60, 0), 2.4, 0.3)],
  wave: () => [
    stroke(
      curve(
        -27,
        1.5,
        -20,
        -5,
        -15,
        -3,
        -11,
        0,
        -7,
        3,
        -3,
        3.5,
        1,
        0,
        5,
        -3.5,
        9,
        -3,
        13,
        0,
        17,
        3,
        22,
        4,
        27,
        -2,
      ),
      1.9,
      0.5,
    ),
  ],
  slashes: () =>
    [-9, 0, 9].map((x) => [
      [x - 4.5, 6],
      [x + 0.5, -6],
      [x + 4.5, -6],
      [x - 0.5, 6],
    ]),
  dots: () => [-16, 0, 16].map((x) => dot(x, 0, 1.9)),
};

/** Outlines in a box of `width` by `height` units, from its top left corner. */
export interface Drawing {
  outlines: Outline[];
  width: number;
  height: number;
}

export function drawingOf(name: DrawingName): Drawing {
  const outlines = ORNAMENT_OUTLINES[name]();
  const [xs, ys] = [outlines.flat().map(([x]) => x), outlines.flat().map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    outlines: outlines.map((outline) => placed(outline, -left, -top)),
    width: Math.ceil(Math.max(...xs) - left),
    height: Math.ceil(Math.max(...ys) - top),
  };
}
