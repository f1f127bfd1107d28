import type { Cell, Table } from '../../book/nodes.js';
import { placeCells } from '../../book/table-cells.js';
import { inlineRuns, plainText } from '../../book/walk.js';
import { blocksXml } from './blocks.js';
import { borderXml, TABLE_STYLE } from './styles.js';
import { type DocxScope, paragraph } from './writer.js';
import { group, property, tag, twips } from './xml.js';

/** In characters: what a column asks for at least and at most. */
const NARROWEST = 4;
const WIDEST = 40;
const CELL_MARGINS = 8;

/** Shares the room by each column's longest cell, and gives none less than its longest word. */
function columnWidths({ columns, head, body }: Table, room: number): number[] {
  const wanted = columns.map(() => NARROWEST);
  const least = columns.map(() => NARROWEST);
  for (const { cell, column } of [...placeCells(head), ...placeCells(body)].flat()) {
    if ((cell.columnSpan ?? 1) > 1) continue;
    const text = inlineRuns(cell.blocks).map(plainText).join(' ');
    const longest = text.split(' ').reduce((most, { length }) => Math.max(most, length), 0);
    wanted[column] = Math.max(wanted[column] ?? 0, Math.min(WIDEST, text.length));
    least[column] = Math.max(least[column] ?? 0, Math.min(WIDEST, longest));
  }
  const weights = wanted.map((width, column) => width + 3 * (least[column] ?? 0));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (room * weight) / total);
}

const widthXml = (name: string, points: number) => tag(name, { 'w:w': twips(points), 'w:type': 'dxa' });

export function tableXml(table: Table, scope: DocxScope): string {
  const { left, width, writer, pending } = scope;
  // A table cannot start a page or carry a marker itself.
  const opening =
    pending.format.newPage || pending.format.list ? paragraph(scope.style ?? 'BodyText', '', scope) : '';
  const room = Math.max(width - left, width / 4);
  const widths = columnWidths(table, room);
  const inner = { content: pending.content, format: {} };
  const isReversed = scope.format.rightToLeft ?? writer.book.metadata.direction === 'rtl';

  const cellXml = (
    cell: Cell,
    column: number,
    isHead: boolean,
    merge: 'restart' | 'continue' | undefined,
    isRuled: boolean,
  ) => {
    const span = cell.columnSpan ?? 1;
    const own = widths.slice(column, column + span).reduce((sum, one) => sum + one, 0);
    const align = cell.align ?? table.columns[column];
    const style = isHead || cell.header ? 'TableHeading' : 'TableText';
    const format = { ...scope.format, align: align === 'start' ? undefined : align };
    const within = {
      ...scope,
      pending: inner,
      style,
      left: 0,
      width: own - CELL_MARGINS,
      nested: false,
      format,
    };
    inner.format = {};
    const content = merge === 'continue' ? '' : blocksXml(cell.blocks, within);
    const properties = group(
      'w:tcPr',
      widthXml('w:tcW', own),
      span > 1 && property('w:gridSpan', span),
      property('w:vMerge', merge),
      isRuled && group('w:tcBorders', borderXml('bottom', writer.layout.rule)),
    );
    return tag(
      'w:tc',
      {},
      properties + content + (content.endsWith('</w:p>') ? '' : paragraph(style, '', within)),
    );
  };

  const rowsXml = (rows: Cell[][], isHead: boolean) => {
    // Word has a cell in every row that a taller one reaches into.
    let above: { cell: Cell; column: number; until: number }[] = [];
    return placeCells(rows).map((placed, row) => {
      const own = placed.map((one) => ({ ...one, until: row + (one.cell.rowSpan ?? 1) }));
      const all = [...above.filter(({ until }) => until > row), ...own].sort(
        (one, other) => one.column - other.column,
      );
      above = all;
      const cells = all.map((one) => {
        const merge = !own.includes(one) ? 'continue' : one.until > row + 1 ? 'restart' : undefined;
        return cellXml(one.cell, one.column, isHead, merge, isHead && one.until === rows.length);
      });
      return tag('w:tr', {}, group('w:trPr', isHead && '<w:tblHeader/>') + cells.join(''));
    });
  };

  const properties = group(
    'w:tblPr',
    property('w:tblStyle', TABLE_STYLE),
    isReversed && '<w:bidiVisual/>',
    widthXml('w:tblW', room),
    left > 0 && widthXml('w:tblInd', left),
    tag('w:tblLook', { 'w:firstRow': Number(table.head.length > 0) }),
  );
  const grid = group('w:tblGrid', ...widths.map((one) => tag('w:gridCol', { 'w:w': twips(one) })));
  const xml = tag(
    'w:tbl',
    {},
    properties + grid + [...rowsXml(table.head, true), ...rowsXml(table.body, false)].join(''),
  );
  // A table has no space of its own below it.
  Object.assign(pending, { content: '', format: { before: writer.layout.text.size } });
  return opening + xml;
}
