import { columnsOf } from '../../book/drawings.js';
import type { Block, Cell, Table } from '../../book/nodes.js';
import { placeCells } from '../../book/table-cells.js';
import { childBlocks, ownRuns } from '../../book/walk.js';
import { mathOf } from '../inline/formula.js';
import { imageSize } from '../inline/image-size.js';
import { measureInlines } from '../inline/paragraph.js';
import type { FlowScope } from './scope.js';
import { styleFor, withType } from './style.js';

/** The narrowest that something can be set without breaking a word, and its width when no line is broken. */
export interface Extent {
  min: number;
  max: number;
}

export interface GridCell {
  cell: Cell;
  column: number;
  columns: number;
  rows: number;
}

/** In ems, what a listing or a picture asks of its column at least. */
const LEAST_DISPLAY = 6;
/** In ems: the width of a character of code beside its text, and what lists and the like indent by. */
const CODE_COLUMN = 0.6;
const NESTING = 2.6;
/** How much wider, or narrower, a column is made so that one of at most this share of the table need not wrap. */
const NEAR = 1.5;
const SHORT_COLUMN = 0.4;
/** Room for rounding, so that text which was measured to fit does. */
const SLACK = 0.05;

export function gridOf(rows: Cell[][]): GridCell[][] {
  return placeCells(rows).map((row) =>
    row.map(({ cell, column }) => ({ cell, column, columns: cell.columnSpan ?? 1, rows: cell.rowSpan ?? 1 })),
  );
}

export function headerScope(scope: FlowScope): FlowScope {
  return withType(scope, { face: 'body', ...styleFor(scope, 'table-head') });
}

/** What each column's content asks for, without the gaps between columns. */
export function measureColumns(scope: FlowScope, table: Table): Extent[] {
  const extents = table.columns.map(() => ({ min: scope.text.size / 2, max: scope.text.size / 2 }));
  const header = headerScope(scope);
  const cells = [table.head, table.body].flatMap((rows) =>
    gridOf(rows).flatMap((row) =>
      row.map((each) => ({ ...each, scope: rows === table.head || each.cell.header ? header : scope })),
    ),
  );
  // Cells that span come last, and add only what their columns still lack.
  for (const { cell, column, columns, scope: own } of cells.sort((a, b) => a.columns - b.columns)) {
    const wanted = measureBlocks(own, cell.blocks);
    const spanned = extents.slice(column, column + columns);
    for (const bound of ['min', 'max'] as const) {
      const lacking = wanted[bound] + SLACK - sum(spanned.map((extent) => extent[bound]));
      if (lacking > 0) for (const extent of spanned) extent[bound] += lacking / columns;
    }
  }
  return extents.map(({ min, max }) => ({ min, max: Math.max(min, max) }));
}

function measureBlocks(scope: FlowScope, blocks: readonly Block[]): Extent {
  return widest(blocks.map((block) => measureBlock(scope, block)));
}

function measureBlock(scope: FlowScope, block: Block): Extent {
  const { text, context } = scope;
  const runs = ownRuns(block).map((run) => measureInlines(run, text, context));
  if (block.kind === 'paragraph') return widest(runs);
  if (block.kind === 'table') {
    const columns = measureColumns(scope, block);
    const gaps = columns.length * text.size;
    return { min: sum(columns.map(({ min }) => min)) + gaps, max: sum(columns.map(({ max }) => max)) + gaps };
  }
  const max = displayWidth(scope, block);
  const display = { min: Math.min(max, LEAST_DISPLAY * text.size), max };
  const inner = widest([...runs, measureBlocks(scope, childBlocks(block))]);
  const indent = block.kind === 'division' ? 0 : NESTING * text.size;
  return widest([display, { min: inner.min + indent, max: inner.max + indent }]);
}

function displayWidth({ text, context, width }: FlowScope, block: Block): number {
  if (block.kind === 'code') return (columnsOf(block) * CODE_COLUMN + 1.2) * text.size;
  if (block.kind === 'equation') {
    const math = mathOf(context);
    return (math.display(block.mathml, Infinity)[0]?.drawing.width ?? 0) * math.scale * text.size;
  }
  const info = block.kind === 'figure' && context.images[block.image.asset];
  return info ? imageSize(block.image, info, text.size, width, context.maxHeight).width : 0;
}

function widest(extents: Extent[]): Extent {
  return extents.reduce((a, b) => ({ min: Math.max(a.min, b.min), max: Math.max(a.max, b.max) }), {
    min: 0,
    max: 0,
  });
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Shares `room` among columns. One that lacks only a little to keep its lines whole gets that from the others. */
export function shareWidth(extents: Extent[], room: number): number[] {
  const widths = shareByNeed(extents, room);
  const isNear = (max: number, column: number) =>
    max <= Math.min((widths[column] ?? 0) * NEAR, room * SHORT_COLUMN);
  const whole = extents.map(({ min, max }, column) => ({ min: isNear(max, column) ? max : min, max }));
  const better = shareByNeed(whole, room);
  const fair = better.every(
    (width, column) => width >= Math.max(whole[column]?.min ?? 0, (widths[column] ?? 0) / NEAR),
  );
  return fair ? better : widths;
}

/** Where `room` is less than the columns need, the widest give way. */
function shareByNeed(extents: Extent[], room: number): number[] {
  const most = sum(extents.map(({ max }) => max));
  if (most <= room) return extents.map(({ max }) => max + (room - most) / extents.length);
  const cramped = sum(extents.map(({ min }) => min)) > room;
  // Widths in proportion to the root of the text's length make for the least depth, and spare short columns.
  const widthsAt = (level: number) =>
    extents.map(({ min, max }) =>
      cramped ? Math.min(min, level) : Math.min(max, Math.max(min, level * Math.sqrt(max))),
    );
  let low = 0;
  let high = room;
  for (let halvings = 0; halvings < 30; halvings++) {
    const level = (low + high) / 2;
    if (sum(widthsAt(level)) > room) high = level;
    else low = level;
  }
  return widthsAt(low);
}
