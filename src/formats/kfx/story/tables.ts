import type { Alignment, Cell, Table } from '../../../book/nodes.js';
import { placeCells } from '../../../book/table-cells.js';
import { container, DISPLAYED } from './boxes.js';
import type { Element } from './elements.js';
import { captionElements } from './figures.js';
import type { SetBlocks } from './lists.js';
import { aligned, type Scope, withText } from './scope.js';

const TABLE_TEXT_SIZE = 0.9;

export function tableElements(table: Table, scope: Scope, setBlocks: SetBlocks): Element[] {
  const above = captionElements(
    table.caption,
    { ...aligned('start', scope), marginTop: 1, keepWithNext: true },
    scope,
  );

  const cellElement = (cell: Cell, alignment: Alignment, inHead: boolean): Element => {
    const bold = inHead || cell.header ? { bold: true } : {};
    const text = withText(scope, {
      ...aligned(cell.align ?? alignment, scope),
      ...bold,
      size: TABLE_TEXT_SIZE,
    });
    return container('box', setBlocks(cell.blocks, { ...text, paragraphs: 'spaced' }), {
      border: 'all',
      padding: 0.3,
      cellAlign: inHead ? 'bottom' : 'top',
      columnSpan: cell.columnSpan,
      rowSpan: cell.rowSpan,
    });
  };

  const part = (kind: 'table-head' | 'table-body', rows: Cell[][]): Element[] => {
    const rowElements = placeCells(rows).map((row) => {
      const cells = row.map(({ cell, column }) =>
        cellElement(cell, table.columns[column] ?? 'start', kind === 'table-head'),
      );
      return container('row', cells);
    });
    return rows.length === 0 ? [] : [container(kind, rowElements)];
  };

  const parts = [...part('table-head', table.head), ...part('table-body', table.body)];
  if (parts.length === 0) return above;
  return [...above, container('table', parts, { ...DISPLAYED, ...(above.length > 0 && { marginTop: 0 }) })];
}
