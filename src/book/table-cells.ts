import type { Cell } from './nodes.js';

interface PlacedCell {
  cell: Cell;
  column: number;
}

/** The cells of a table's head or body, each with the column that the spans before and above it leave it. */
export function placeCells(rows: readonly Cell[][]): PlacedCell[][] {
  const freeFromRow: number[] = [];
  return rows.map((cells, row) => {
    let next = 0;
    return cells.map((cell) => {
      // Ends at the last column that a cell has reached.
      while ((freeFromRow[next] ?? 0) > row) next++;
      const column = next;
      for (; next < column + (cell.columnSpan ?? 1); next++) freeFromRow[next] = row + (cell.rowSpan ?? 1);
      return { cell, column };
    });
  });
}
