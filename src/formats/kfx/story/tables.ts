import type { Alignment, Cell, Table } from '../../../book/nodes.js';
import { placeCells } from '../../../book/table-cells.js';
import { cellAlignment } from '../../../config/theme/style.js';
import { container } from './boxes.js';
import type { Element } from './elements.js';
import { captionElements } from './figures.js';
import type { SetBlocks } from './lists.js';
import { aligned, type StoryScope, withText } from './scope.js';
import { marginsOf, styleFor, withType } from './theme.js';

export function tableElements(table: Table, scope: StoryScope, setBlocks: SetBlocks): Element[] {
  const above = captionElements(table.caption, { marginTop: 1, keepWithNext: true }, scope);
  const style = styleFor(scope, 'table', table);
  const body = withType(scope, style);
  const headStyle = styleFor(scope, 'table-head');
  const head = withType(body, headStyle);

  const cellElement = (cell: Cell, alignment: Alignment, inHead: boolean): Element => {
    const heading = inHead || cell.header ? headStyle : undefined;
    const text = withText(
      heading ? head : body,
      aligned(cellAlignment(cell.align, alignment, heading), scope),
    );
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
  return [
    ...above,
    container('table', parts, { ...marginsOf(style, scope), ...(above.length > 0 && { marginTop: 0 }) }),
  ];
}
