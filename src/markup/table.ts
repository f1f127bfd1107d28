import type { Alignment, Cell, Table } from '../book/nodes.js';
import { allBlocks } from '../book/walk.js';
import { tightMarkup } from './blocks.js';
import { captionMarkup } from './caption.js';
import { alignClass, type MarkupContext, nodeAttributes, scrollable } from './context.js';
import { container, element, lines } from './xml.js';

/** From this many columns, a table is set smaller where it cannot be scrolled. */
const WIDE_TABLE = 5;

export function tableMarkup(table: Table, context: MarkupContext): string {
  const wide = table.columns.length >= WIDE_TABLE;
  const content = container('table', nodeAttributes(table, context, wide && 'wide'), [
    captionMarkup('caption', table.caption, context),
    rowsMarkup('thead', table.head, table.columns, context),
    rowsMarkup('tbody', table.body, table.columns, context),
  ]);
  return element('div', { class: 'table-box', ...scrollable(context) }, content);
}

function rowsMarkup(
  group: 'thead' | 'tbody',
  rows: Cell[][],
  columns: Alignment[],
  context: MarkupContext,
): string {
  if (rows.length === 0) return '';
  // For each column, the first row that no cell from above reaches into.
  const freeFrom = columns.map(() => 0);
  const children = rows.map((cells, row) => {
    let column = 0;
    const content = cells.map((cell) => {
      // Ends at the last column at the latest, since nothing reaches past it.
      while ((freeFrom[column] ?? 0) > row) column++;
      const align = cell.align ?? columns[column];
      freeFrom.fill(row + (cell.rowSpan ?? 1), column, column + (cell.columnSpan ?? 1));
      return cellMarkup(cell, group === 'thead', align, context);
    });
    return element('tr', {}, lines(content));
  });
  return container(group, {}, children);
}

function cellMarkup(
  cell: Cell,
  inHead: boolean,
  align: Alignment | undefined,
  context: MarkupContext,
): string {
  // HTML allows no heading or aside in a header cell.
  const header =
    (inHead || cell.header) &&
    !allBlocks(cell.blocks).some(({ kind }) => kind === 'heading' || kind === 'callout');
  const attributes = {
    class: align === 'start' ? undefined : alignClass(align),
    scope: header ? (inHead ? 'col' : 'row') : undefined,
    colspan: cell.columnSpan,
    rowspan: cell.rowSpan,
  };
  return element(header ? 'th' : 'td', attributes, tightMarkup(cell.blocks, context));
}
