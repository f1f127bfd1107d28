import type { Alignment, Block, Cell } from '../../book/nodes.js';
import { type Element, isBlank, isElement } from '../tree/element.js';
import { alignmentOf, within } from './attributes.js';
import { blocksOf } from './blocks.js';
import { captioned } from './captions.js';
import { withCaption } from './figures.js';
import type { NodeScope } from './scope.js';

/** HTML's own bound on a span. */
const WIDEST_SPAN = 1000;

interface PlacedCell {
  column: number;
  columnSpan: number;
  rowSpan: number;
  node: Element;
}

function childrenTagged({ children }: Element, ...tags: string[]): Element[] {
  return children.filter(isElement).filter(({ tag }) => tags.includes(tag));
}

const cellsOf = (row: Element) => childrenTagged(row, 'td', 'th');

function spanOf(written: string | undefined, most: number): number {
  return Math.min(most, Math.max(1, Number.parseInt(written ?? '', 10) || 1));
}

/** Gives each cell of a group of rows its column, and cuts short a span that would run into another or out of the group. */
function place(rows: Element[]): PlacedCell[][] {
  const freeFrom: number[] = [];
  return rows.map((row, index) => {
    const isTaken = (column: number) => (freeFrom[column] ?? 0) > index;
    let column = 0;
    return cellsOf(row).map((node) => {
      while (isTaken(column)) column++;
      const { colspan, rowspan } = node.attributes;
      const cell = {
        node,
        column,
        columnSpan: 0,
        rowSpan: spanOf(rowspan === '0' ? `${rows.length}` : rowspan, rows.length - index),
      };
      for (
        const wanted = spanOf(colspan, WIDEST_SPAN);
        cell.columnSpan < wanted && !isTaken(column);
        cell.columnSpan++
      )
        freeFrom[column++] = index + cell.rowSpan;
      return cell;
    });
  });
}

/** Makes the cells of placed rows, with an empty one in every gap. */
function fill(rows: PlacedCell[][], columns: Alignment[], scope: NodeScope): Cell[][] {
  const freeFrom = columns.map(() => 0);
  return rows.map((row, index) => {
    const cells: Cell[] = [];
    let next = 0;
    const padTo = (column: number) => {
      for (let gap: Cell | undefined; next < column; next++) {
        if ((freeFrom[next] ?? 0) > index) gap = undefined;
        else if (gap) gap.columnSpan = (gap.columnSpan ?? 1) + 1;
        else {
          gap = { blocks: [] };
          cells.push(gap);
        }
      }
    };
    for (const { node, column, rowSpan, columnSpan: wanted } of row) {
      padTo(column);
      const columnSpan = Math.min(wanted, columns.length - column);
      next = column + columnSpan;
      freeFrom.fill(index + rowSpan, column, next);
      const align = alignmentOf(node);
      const { id, lang, dir } = node.attributes;
      const content =
        id || lang || dir ? [{ ...node, tag: 'div', attributes: { id, lang, dir } }] : node.children;
      cells.push({
        blocks: blocksOf(content, node.line, scope),
        ...(node.tag === 'th' && { header: true }),
        ...(align && align !== columns[column] && { align }),
        ...(columnSpan > 1 && { columnSpan }),
        ...(rowSpan > 1 && { rowSpan }),
      });
    }
    padTo(columns.length);
    return cells;
  });
}

function rowsOf(table: Element): { head: Element[]; body: Element[] } {
  const rowsIn = (group: string) => childrenTagged(table, group).flatMap((one) => childrenTagged(one, 'tr'));
  const hasCells = (row: Element) => cellsOf(row).length > 0;
  const head = rowsIn('thead').filter(hasCells);
  const body = [...childrenTagged(table, 'tr'), ...rowsIn('tbody'), ...rowsIn('tfoot')].filter(hasCells);
  if (head.length > 0) return { head, body };
  const firstData = body.findIndex((row) => cellsOf(row).some(({ tag }) => tag === 'td'));
  const headers = body.slice(0, Math.max(0, firstData));
  const reachesBody = headers.some((row, index) =>
    cellsOf(row).some(({ attributes }) => index + Number(attributes.rowspan) > firstData),
  );
  return reachesBody ? { head, body } : { head: headers, body: body.slice(headers.length) };
}

export function tableOf(node: Element, outer: NodeScope): Block[] {
  const { caption, ...base } = captioned(
    node,
    'table',
    childrenTagged(node, 'caption').flatMap(({ children }) => [...children, ' ']),
    outer,
  );
  const scope = { ...within(outer, base), nested: true };
  const rows = rowsOf(node);
  const [head, body] = [place(rows.head), place(rows.body)];
  const all = [...head, ...body].flat();
  const width = all.reduce((most, { column }) => Math.max(most, column + 1), 0);
  if (width === 0) return withCaption(base, [], caption);
  const columns = Array.from({ length: width }, (): Alignment | undefined => undefined);
  for (const { node: cell, column, columnSpan } of all) {
    const align = alignmentOf(cell) ?? 'start';
    // A column has an alignment only if all its cells agree.
    if (columnSpan === 1) columns[column] = (columns[column] ?? align) === align ? align : 'start';
  }
  const aligned = columns.map((align) => align ?? 'start');
  // Markdown demands a header, so one that is left blank means none.
  const isHeadless = body.length > 0 && head.flat().every((cell) => cell.node.children.every(isBlank));
  const headCells = isHeadless ? [] : fill(head, aligned, scope);
  return [
    {
      kind: 'table',
      ...base,
      columns: aligned,
      head: headCells,
      body: fill(body, aligned, scope),
      ...(caption && { caption }),
    },
  ];
}
