import type { Matrix } from './drawing.js';

/** The matrix that applies `inner` and then `outer`. */
export function multiply([a, b, c, d, e, f]: Matrix, inner: Matrix): Matrix {
  const [g, h, i, j, k, l] = inner;
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** An SVG transform list, of the functions that MathJax writes. */
export function parseTransform(list: string): Matrix {
  let matrix: Matrix = [1, 0, 0, 1, 0, 0];
  for (const [, name, inside = ''] of list.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const values = inside
      .trim()
      .split(/[\s,]+/)
      .map(Number);
    const [x = 0, y] = values;
    if (name === 'translate') matrix = multiply(matrix, [1, 0, 0, 1, x, y ?? 0]);
    else if (name === 'scale') matrix = multiply(matrix, [x, 0, 0, y ?? x, 0, 0]);
    else if (name === 'matrix') matrix = multiply(matrix, values as Matrix);
    else if (name === 'rotate') {
      const [sin, cos] = [Math.sin((x * Math.PI) / 180), Math.cos((x * Math.PI) / 180)];
      matrix = multiply(matrix, [cos, sin, -sin, cos, 0, 0]);
    }
  }
  return matrix;
}
