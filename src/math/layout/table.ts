import { hasClass, type MathElement, textOf } from '../mathml/element.js';
import { around, at, type Box, emptyBox, given } from './box.js';
import { brokenLines } from './breaks.js';
import { type Context, constant, inherit, lengthOf, stylesOf } from './context.js';
import { rowBox } from './row.js';

/** Top, right, bottom and left. */
type Sides<T> = [T, T, T, T];

interface Cell {
  box: Box;
  align: string;
  padding: Sides<number>;
  /** `solid`, `dashed` or `double`. */
  rules: Sides<string | undefined>;
}

/** A table whose columns are not yet measured. */
export interface Grid {
  rows: { cells: Cell[]; number?: { box: Box; text: string } }[];
  size: number;
  color?: string;
}

const SIDES = ['top', 'right', 'bottom', 'left'] as const;

/** In ems. */
const RULE = 0.05;
const DOUBLE_RULE = 0.24;
const DASH = 0.25;
const STRUT = { ascent: 0.78, descent: 0.3 };
const BETWEEN_LINES = 0.3;

/** The least share of the space between its columns that a matrix keeps. */
const TIGHTEST = 0.7;

export function tableBox(element: MathElement, outer: Context): Box {
  const context = { ...outer, display: element.attributes.displaystyle === 'true', cramped: false };
  const rows = element.children.map((row, index) => {
    const own = row.children.filter(
      (cell) => !hasClass(cell, 'math-margin') && !hasClass(cell, 'math-number'),
    );
    const number = row.children.find((cell) => hasClass(cell, 'math-number') && cell.children.length > 0);
    return {
      cells: own.map((cell, column) => cellOf(element, row, cell, [index, column], inherit(context, row))),
      number: number && { box: rowBox(number, context), text: textOf(number) },
    };
  });
  const grid = fitted({ rows, size: context.size, color: context.color }, context.setting.tableWidth);
  return stackedRows(grid, constant(context, 'axisHeight'));
}

/** The rows with their numbers, centred on a line this far above the baseline. */
export function stackedRows(grid: Grid, axis: number): Box {
  const lines = rowsOf(grid);
  const width = lines[0]?.width ?? 0;
  const height = lines.reduce((sum, { ascent, descent }) => sum + ascent + descent, 0);
  const numbersWidth = Math.max(
    0,
    ...grid.rows.map(({ number }) => (number ? number.box.width + grid.size : 0)),
  );
  let y = -height / 2 - axis;
  const items = lines.flatMap((line, index) => {
    y += line.ascent + line.descent;
    const number = grid.rows[index]?.number?.box;
    const baseline = y - line.descent;
    return [
      at(line, 0, baseline),
      ...(number ? [at(number, width + numbersWidth - number.width, baseline)] : []),
    ];
  });
  return given(around(width + numbersWidth, items), { grid });
}

/** A cell's space and rules are in its CSS, or else in the attributes that MathML 3 gives its table. */
function cellOf(
  table: MathElement,
  row: MathElement,
  cell: MathElement,
  [index, column]: [number, number],
  outer: Context,
): Cell {
  const context = inherit(outer, cell);
  const listed = (list: string | undefined, place: number) => {
    const values = list?.trim().split(/\s+/);
    return values?.[Math.min(place, values.length - 1)];
  };
  const align =
    cell.attributes.columnalign ??
    listed(row.attributes.columnalign ?? table.attributes.columnalign, column) ??
    'center';
  const children = hasClass(cell, 'math-lines')
    ? [{ ...cell, name: 'mrow', attributes: { class: 'math-lines' } }]
    : cell.children.flatMap((child) => (hasClass(child, 'math-left-side') ? child.children : child));
  const box = rowBox({ ...cell, children, attributes: { class: 'math-part' } }, context);
  const styles = stylesOf(cell);
  if (styles.padding) {
    const [top = 0, right = top, bottom = top, left = right] = styles.padding
      .split(' ')
      .map((side) => lengthOf(side, context));
    const rules = SIDES.map((side) => styles[`border-${side}`]?.split(' ')[1]) as Cell['rules'];
    return { box, align, padding: [top, right, bottom, left], rules };
  }
  const { rowspacing = '1ex', columnspacing = '0.8em', rowlines, columnlines, frame } = table.attributes;
  const isEdge = [index === 0, cell === row.children.at(-1), row === table.children.at(-1), column === 0];
  const places = [index - 1, column, index, column - 1];
  const drawn = (style: string | undefined) => (style === 'none' ? undefined : style);
  const sides = places.map((place, side) => {
    if (isEdge[side]) return { padding: drawn(frame) ? 0.4 * context.size : 0, rule: drawn(frame) };
    const gap = lengthOf(listed(side % 2 ? columnspacing : rowspacing, place), context) ?? 0;
    return {
      padding: gap / 2,
      rule: side === 1 || side === 2 ? drawn(listed(side % 2 ? columnlines : rowlines, place)) : undefined,
    };
  });
  const padding = sides.map((side) => side.padding) as Cell['padding'];
  return {
    box: strutted(box, context.size),
    align,
    padding,
    rules: sides.map(({ rule }) => rule) as Cell['rules'],
  };
}

function strutted(box: Box, size: number): Box {
  return {
    ...box,
    ascent: Math.max(box.ascent, STRUT.ascent * size),
    descent: Math.max(box.descent, STRUT.descent * size),
  };
}

const ruleWidth = (style: string | undefined, size: number) =>
  style ? (style === 'double' ? DOUBLE_RULE : RULE) * size : 0;

/** The room between a cell's content and one of its edges. */
const inset = ({ padding, rules }: Cell, side: 0 | 1 | 2 | 3, size: number) =>
  padding[side] + ruleWidth(rules[side], size);

function columnWidths({ rows, size }: Grid): number[] {
  const widths: number[] = [];
  for (const { cells } of rows) {
    for (const [column, cell] of cells.entries())
      widths[column] = Math.max(
        widths[column] ?? 0,
        inset(cell, 3, size) + cell.box.width + inset(cell, 1, size),
      );
  }
  return widths;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const widthOf = (grid: Grid) => sum(columnWidths(grid));

/** Each row as a box as wide as the table, without its number. They touch when they are stacked. */
export function rowsOf(grid: Grid): Box[] {
  const { size, color } = grid;
  const widths = columnWidths(grid);
  return grid.rows.map(({ cells }) => {
    const ascent = Math.max(0, ...cells.map((cell) => cell.box.ascent + inset(cell, 0, size)));
    const descent = Math.max(0, ...cells.map((cell) => cell.box.descent + inset(cell, 2, size)));
    const line = emptyBox(sum(widths), ascent, descent);
    let x = 0;
    for (const [column, cell] of cells.entries()) {
      const width = widths[column] ?? 0;
      const spare = width - inset(cell, 3, size) - cell.box.width - inset(cell, 1, size);
      const share = cell.align === 'left' ? 0 : cell.align === 'right' ? 1 : 0.5;
      line.items.push(at(cell.box, x + inset(cell, 3, size) + share * spare));
      for (const [side, style] of cell.rules.entries()) {
        const upright = side % 2 === 1;
        const edge = [-ascent, x + width, descent, x][side] as number;
        const across = side === 1 || side === 2 ? edge - ruleWidth(style, size) : edge;
        for (const [offset, from, length] of strokesOf(style, upright ? ascent + descent : width, size)) {
          const shape = upright
            ? { x: across + offset, y: from - ascent, width: RULE * size, height: length }
            : { x: x + from, y: across + offset, width: length, height: RULE * size };
          line.items.push({ kind: 'rule', ...shape, color });
        }
      }
      x += width;
    }
    return line;
  });
}

/** The strokes of a rule: how far each is from its edge, where it starts and how long it is. */
function strokesOf(style: string | undefined, length: number, size: number): [number, number, number][] {
  if (!style) return [];
  if (style === 'double') return [0, (DOUBLE_RULE - RULE) * size].map((offset) => [offset, 0, length]);
  if (style !== 'dashed') return [[0, 0, length]];
  const count = Math.min(200, Math.max(1, Math.round(length / (2 * DASH * size))));
  const step = length / count;
  return Array.from({ length: count }, (_, index) => [0, (index + 0.25) * step, step / 2]);
}

/** Its columns are centred, so a second line in a cell would read as another row. */
const isMatrix = ({ rows }: Grid) =>
  rows.some(({ cells }) => cells.length > 1) &&
  rows.every(({ cells }) => cells.every(({ align }) => align === 'center'));

/** The same table with less space between its columns, as far as it needs that. */
function tightened(grid: Grid, width: number): Grid {
  const gaps = sum(grid.rows[0]?.cells.map(({ padding }) => padding[1] + padding[3]) ?? []);
  const share = gaps > 0 ? Math.max(TIGHTEST, 1 - (widthOf(grid) - width) / gaps) : 1;
  const narrowed = ({ padding: [top, right, bottom, left], ...cell }: Cell): Cell => ({
    ...cell,
    padding: [top, right * share, bottom, left * share],
  });
  return { ...grid, rows: grid.rows.map((row) => ({ ...row, cells: row.cells.map(narrowed) })) };
}

/** The same table with its widest cells broken into lines, each a row, so that it is no wider than `width` if it can be. */
export function fitted(grid: Grid, width: number): Grid {
  let widths = columnWidths(grid);
  if (sum(widths) <= width) return grid;
  if (isMatrix(grid)) return tightened(grid, width);
  let limits = widths;
  let result = grid;
  // The widest column gives way first, though never by more than half while another could.
  const order = widths.map((_, column) => column).sort((a, b) => (widths[b] ?? 0) - (widths[a] ?? 0));
  for (const least of [0.5, 0.2]) {
    for (const column of order.slice(0, 4)) {
      const own = widths[column] ?? 0;
      limits = limits.with(column, Math.max(own - (sum(widths) - width), least * own));
      const tried = withLimits(grid, limits);
      const narrower = columnWidths(tried);
      if (sum(narrower) < sum(widths) - 0.01) [result, widths] = [tried, narrower];
      limits = widths;
      if (sum(widths) <= width + 1e-6) return result;
    }
  }
  return result;
}

function withLimits(grid: Grid, limits: number[]): Grid {
  const { size } = grid;
  const rows = grid.rows.flatMap(({ cells, number }) => {
    let start = 0;
    const broken = cells.map((cell, column) => {
      const room = (limits[column] ?? 0) - inset(cell, 1, size) - inset(cell, 3, size) + 1e-6;
      const lines = brokenLines(cell.box, room);
      const widest = Math.max(...lines.map(({ width }) => width));
      const from = start;
      // What follows the left side of an equation goes on from its last line.
      if (cell.align === 'right') start += lines.length - 1;
      const flush = (line: Box, index: number) =>
        cell.align === 'right' && index === lines.length - 1 ? line : { ...line, width: widest };
      return { cell, from, lines: lines.map(flush) };
    });
    const count = Math.max(1, ...broken.map(({ from, lines }) => from + lines.length));
    if (count === 1) return { cells, number };
    return Array.from({ length: count }, (_, line) => {
      const [isFirst, isLast] = [line === 0, line === count - 1];
      const gap = (BETWEEN_LINES * size) / 2;
      const own = broken.map(
        ({ cell: { align, padding, rules }, from, lines }): Cell => ({
          box: strutted(lines[line - from] ?? emptyBox(), size),
          align,
          padding: [isFirst ? padding[0] : gap, padding[1], isLast ? padding[2] : gap, padding[3]],
          rules: [isFirst ? rules[0] : undefined, rules[1], isLast ? rules[2] : undefined, rules[3]],
        }),
      );
      return { cells: own, number: isLast ? number : undefined };
    });
  });
  return { ...grid, rows };
}

/** A row that stands alone, as a table of one cell. */
export function gridOf(box: Box): Grid {
  const cell: Cell = {
    box,
    align: 'left',
    padding: [0, 0, 0, 0],
    rules: [undefined, undefined, undefined, undefined],
  };
  return { rows: [{ cells: [cell] }], size: 1 };
}
