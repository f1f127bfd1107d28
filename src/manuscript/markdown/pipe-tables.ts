import { type BlockRule, lineText, matchLine, pushLeaf } from './state.js';

export const TABLE_CAPTION = /^(?:[Tt]able)?:[ \t]+/;

/** Ends a table at its caption, which would otherwise be one more row. */
export const captionLine: BlockRule = (state, start, _end, silent) =>
  silent && state.parentType === 'table' && matchLine(state, start, TABLE_CAPTION) !== null;

function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\|/, '')
    .split(/(?<!\\)\|/);
}

/** GitHub's tables, which drop the cells beyond the header's last. This leaves word of each such row. */
export function pipeTable(github: BlockRule): BlockRule {
  return (state, start, end, silent) => {
    if (!github(state, start, end, silent)) return false;
    if (silent) return true;
    const columns = cellsOf(lineText(state, start + 1)).filter((cell) => cell.trim()).length;
    for (let line = start + 2; line < state.line; line++) {
      const extra = cellsOf(lineText(state, line)).slice(columns);
      if (extra.some((cell) => cell.trim())) pushLeaf(state, '#extra-cells', '').map = [line, line + 1];
    }
    return true;
  };
}
