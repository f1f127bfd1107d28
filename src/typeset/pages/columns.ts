import { EPSILON, PENALTY, type Placed, type VBox } from '../flow/vbox.js';

/**
 * Fills one column after another, each as far as a decent break allows. For the index and for sideways tables,
 * which have no notes or floats of their own to weigh. It ends because every column takes a vbox.
 */
export function splitColumns(vboxes: readonly VBox[], heightOf: (column: number) => number): Placed[][] {
  const columns: Placed[][] = [];
  for (let start = 0; start < vboxes.length; ) {
    const height = heightOf(columns.length);
    const header = vboxes[start]?.header;
    const placed: Placed[] = header ? [{ vbox: header, top: 0 }] : [];
    const extra = placed.length;
    let y = header?.height ?? 0;
    let end = start;
    let decent = start;
    for (let vbox = vboxes[end]; vbox; vbox = vboxes[end]) {
      const top = end === start ? y : y + vbox.space;
      if (end > start && top + vbox.height > height + EPSILON) break;
      placed.push({ vbox, top });
      y = top + vbox.height;
      end++;
      if ((vboxes[end]?.penalty ?? 0) < PENALTY.unwise) decent = end;
    }
    if (decent > start) end = decent;
    columns.push(placed.slice(0, extra + end - start));
    start = end;
  }
  return columns;
}
