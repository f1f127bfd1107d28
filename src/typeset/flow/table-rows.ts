import type { Alignment, Cell } from '../../book/nodes.js';
import { cellAlignment } from '../../config/theme/style.js';
import type { Color, Item } from '../items.js';
import { addBlocks } from './blocks.js';
import { add, type Flow, hold, vboxesOf } from './flow.js';
import { type FlowScope, fromStart, tagged } from './scope.js';
import { type GridCell, gridOf, headerScope, sum } from './table-columns.js';
import { depthOf, EPSILON, fuse, PENALTY, type Placed, stack, type VBox } from './vbox.js';

/** A table's columns, from the start of its scope. */
export interface Columns {
  widths: number[];
  gap: number;
  aligns: Alignment[];
}

interface Rule {
  thickness: number;
  color?: Color;
}

/** Rows deeper than this share of a page may be split between pages. */
const DEEPEST_WHOLE = 0.25;

export function rule(scope: FlowScope, y: number, { thickness, color }: Rule): Item {
  return { kind: 'rectangle', x: scope.x, y, width: scope.width, height: thickness, color };
}

/** The rows of a table's head or body, with `between` under each but the last, and `last` under that. */
export function addRows(
  flow: Flow,
  scope: FlowScope,
  rows: Cell[][],
  columns: Columns,
  { head, between, last }: { head: boolean; between: Rule; last: Rule },
): void {
  const grid = gridOf(rows);
  let first = 0;
  let end = 0;
  grid.forEach((cells, row) => {
    end = cells.reduce((most, cell) => Math.max(most, row + cell.rows), Math.max(end, row + 1));
    if (end > row + 1 && row < grid.length - 1) return;
    const final = row === grid.length - 1;
    if (first > 0 && (head || first === 1 || final)) hold(flow, head ? PENALTY.keep : PENALTY.unwise);
    const band = setBand(scope, grid.slice(first, row + 1), columns, head);
    const tint = head ? scope.house.color(scope.house.styles['table-head'].background) : undefined;
    addBand(flow, scope, band, final ? last : between, tint);
    first = row + 1;
  });
}

/** Rows that spans bind together, with their cells' vboxes in reading order. */
interface Band {
  placed: Placed[];
  height: number;
}

/** Part of a band, which starts `overlap` above the end of the part before it. */
interface Slice extends Band {
  overlap: number;
}

function setBand(scope: FlowScope, rows: GridCell[][], columns: Columns, head: boolean): Band {
  const padding = scope.leading * 0.25;
  const cells = rows.flatMap((cellsOfRow, row) => {
    const rowScope = tagged(scope, 'TR');
    return cellsOfRow.map((cell) => ({
      row,
      end: Math.min(rows.length, row + cell.rows),
      placed: stack(setCell(rowScope, cell, columns, head)),
    }));
  });
  const tops = [0];
  const endingAt = rows.map((): typeof cells => []);
  for (const cell of cells) endingAt[cell.end - 1]?.push(cell);
  endingAt.forEach((ending, row) => {
    const bottoms = ending.map((cell) => (tops[cell.row] ?? 0) + depthOf(cell.placed));
    tops.push(Math.max((tops[row] ?? 0) + scope.leading, ...bottoms) + 2 * padding);
  });
  const placed = cells.flatMap(({ row, end, placed: own }) => {
    // The heads of columns stand on the rule below them.
    const top = head ? (tops[end] ?? 0) - padding - depthOf(own) : (tops[row] ?? 0) + padding;
    return own.map((each) => ({ vbox: each.vbox, top: top + each.top }));
  });
  return { placed, height: tops.at(-1) ?? 0 };
}

function setCell(
  row: FlowScope,
  { cell, column, columns, rows }: GridCell,
  layout: Columns,
  head: boolean,
): VBox[] {
  const { widths, gap, aligns } = layout;
  const header = head || cell.header;
  const own = tagged(header ? headerScope(row) : row, header ? 'TH' : 'TD', {
    ...(header && { scope: head ? 'Column' : 'Row' }),
    ...(columns > 1 && { columnSpan: columns }),
    ...(rows > 1 && { rowSpan: rows }),
  });
  const width = sum(widths.slice(column, column + columns)) + gap * (columns - 1);
  const x = fromStart(row, sum(widths.slice(0, column)) + gap * column, width);
  const align = cellAlignment(
    cell.align,
    aligns[column],
    header ? row.house.styles['table-head'] : undefined,
  );
  const scope: FlowScope = { ...own, x, width, align, frames: [], paragraphs: 'spaced', listDepth: 0 };
  return vboxesOf(scope, (flow) => addBlocks(flow, scope, cell.blocks));
}

function addBand(flow: Flow, scope: FlowScope, band: Band, under: Rule, tint: Color | undefined): void {
  const slices =
    band.height > scope.context.maxHeight * DEEPEST_WHOLE ? slice(band, scope) : [{ ...band, overlap: 0 }];
  slices.forEach(({ placed, height, overlap }, index) => {
    const content = fuse(placed, height);
    if (tint) content.items.unshift(rule(scope, 0, { thickness: height, color: tint }));
    if (index === slices.length - 1) content.items.push(rule(scope, height - under.thickness, under));
    if (index > 0)
      hold(flow, index === 1 || index === slices.length - 1 ? PENALTY.loneLine : PENALTY.awkward);
    add(flow, scope, content).space -= overlap;
  });
}

/**
 * Cuts a band before each vbox that starts below all the earlier ones. Where the cells' lines are out of step
 * there is no such place, so a slice may also end inside its last line, which then reaches into the next.
 */
function slice({ placed, height }: Band, { leading }: FlowScope): Slice[] {
  const slices: Slice[] = [];
  let open: Placed[] = [];
  let start = 0;
  let reach = 0;
  let overlap = 0;
  for (const { vbox, top } of placed.toSorted((a, b) => a.top - b.top)) {
    const overdue = top - start >= 2 * leading && reach - top < leading - EPSILON;
    if (open.length > 0 && (top >= reach - EPSILON || overdue)) {
      slices.push({ placed: open, height: reach - start, overlap });
      open = [];
      overlap = Math.max(0, reach - top);
      start = reach - overlap;
    }
    open.push({ vbox, top: top - start });
    reach = Math.max(reach, top + vbox.height);
  }
  slices.push({ placed: open, height: height - start, overlap });
  return slices;
}
