import { EPSILON, PENALTY, type Placed, type Strip } from '../flow/strip.js';

/**
 * Fills one column after another, each as far as a decent break allows. For the index and for sideways tables,
 * which have no notes or floats of their own to weigh. It ends because every column takes a strip.
 */
export function splitColumns(strips: readonly Strip[], heightOf: (column: number) => number): Placed[][] {
  const columns: Placed[][] = [];
  for (let start = 0; start < strips.length; ) {
    const height = heightOf(columns.length);
    const header = strips[start]?.header;
    const placed: Placed[] = header ? [{ strip: header, top: 0 }] : [];
    const extra = placed.length;
    let y = header?.height ?? 0;
    let end = start;
    let decent = start;
    for (let strip = strips[end]; strip; strip = strips[end]) {
      const top = end === start ? y : y + strip.space;
      if (end > start && top + strip.height > height + EPSILON) break;
      placed.push({ strip, top });
      y = top + strip.height;
      end++;
      if ((strips[end]?.penalty ?? 0) < PENALTY.unwise) decent = end;
    }
    if (decent > start) end = decent;
    columns.push(placed.slice(0, extra + end - start));
    start = end;
  }
  return columns;
}
