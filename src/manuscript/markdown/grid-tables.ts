import type { StateBlock } from 'markdown-it';
import { type BlockRule, indentOf, lineText, matchLine, pushAround } from './state.js';

const GRID_RULE = /^\+(?:[-=:]+\+)+\s*$/;

/** pandoc's grid tables, in which a cell holds blocks. Cells that span are not read: such a table is shown as typed. */
export const gridTable: BlockRule = (state, start, end) => {
  if (!matchLine(state, start, GRID_RULE)) return false;
  let last = start;
  while (last + 1 < end && indentOf(state, last + 1) >= 0 && matchLine(state, last + 1, /^[+|]/)) last++;
  const lines = Array.from({ length: last - start + 1 }, (_, index) =>
    lineText(state, start + index).trimEnd(),
  );
  if (lines.length < 3) return false;
  const rows = gridRows(lines);
  if (rows) pushGrid(state, start, lines, rows);
  else Object.assign(state.push('code_block', 'code', 0), { content: lines.join('\n'), map: [start, last] });
  state.line = last + 1;
  return true;
};

interface GridRow {
  /** From the table's first line. */
  line: number;
  cells: string[][];
}

function gridRows(lines: string[]): GridRow[] | undefined {
  const corners = Array.from(lines[0]?.matchAll(/\+/g) ?? [], ({ index }) => index);
  const rows: GridRow[] = [];
  for (const [line, text] of lines.entries()) {
    if (GRID_RULE.test(text)) {
      rows.push({ line: line + 1, cells: corners.slice(1).map(() => []) });
      continue;
    }
    const aligned = corners.every((corner) => text[corner] === '|') && text.length - 1 === corners.at(-1);
    // Wide characters push the bars out of line, and then there must be just as many of them.
    const cells = aligned
      ? corners.slice(1).map((corner, column) => text.slice((corners[column] ?? 0) + 1, corner))
      : text.split('|').slice(1, -1);
    if (cells.length !== corners.length - 1 || !/^\|.*\|$/.test(text)) return undefined;
    for (const [column, cell] of cells.entries()) rows.at(-1)?.cells[column]?.push(cell);
  }
  return rows.filter(({ cells }) => cells[0]?.length);
}

function pushGrid(state: StateBlock, start: number, lines: string[], rows: GridRow[]): void {
  const headRule = lines.findIndex((text) => /^\+:?=/.test(text));
  const aligns = (lines[Math.max(0, headRule)] ?? '')
    .split('+')
    .slice(1)
    .map((rule) => (rule.endsWith(':') ? (rule.startsWith(':') ? 'center' : 'right') : undefined));
  const pushCell = (text: string[], line: number) => {
    const margin = Math.min(...text.map((one) => (one.trim() ? one.search(/\S/) : Number.POSITIVE_INFINITY)));
    const first = state.tokens.length;
    const source = text.map((one) => one.slice(margin).trimEnd()).join('\n');
    state.md.block.parse(source, state.md, state.env, state.tokens);
    for (const token of state.tokens.slice(first)) token.map &&= [token.map[0] + line, token.map[1] + line];
  };
  pushAround(state, 'table', {}, () => {
    for (const { line, cells } of rows) {
      pushAround(state, 'tr', {}, () => {
        for (const [column, text] of cells.entries())
          pushAround(state, line < headRule ? 'th' : 'td', { align: aligns[column] }, () =>
            pushCell(text, start + line),
          );
      }).map = [start + line, start + line + 1];
    }
  }).map = [start, start + lines.length];
}
