import type { MathDrawing } from '../math/drawing.js';
import type { MathItem } from '../typeset/items.js';

/** The shapes of a formula, each under the matrix that puts it in the item's box, whose corner is at `x` and `y`. */
export function placeShapes(
  { drawing, width, height }: MathItem,
  x: number,
  y: number,
): MathDrawing['shapes'] {
  const em = drawing.width > 0 ? width / drawing.width : height / (drawing.ascent + drawing.descent || 1);
  return drawing.shapes.map((shape) => {
    const [a, b, c, d, e, f] = shape.matrix;
    return { ...shape, matrix: [a * em, b * em, c * em, d * em, x + e * em, y + (drawing.ascent + f) * em] };
  });
}
