import type { StateBlock } from 'markdown-it';
import {
  type BlockRule,
  firstCharacter,
  indentOf,
  lineText,
  matchLine,
  pushAround,
  pushInlineBlock,
} from './state.js';

const COLUMN_RULE = /^-{2,}(?: +-{2,})+\s*$/;
const FULL_RULE = /^-{4,}\s*$/;
const LONGEST_HEADER = 5;

/** pandoc's simple and multiline tables, whose columns are shown by runs of dashes under the header, or above and below. */
export const ruledTable: BlockRule = (state, start, end) => {
  if (firstCharacter(state, start) !== '-' && firstCharacter(state, start + 1) !== '-') return false;
  const multiline = matchLine(state, start, FULL_RULE) !== null;
  const headless = COLUMN_RULE.test(lineText(state, start));
  const top = multiline ? start + 1 : start;
  let rule = headless ? start : top + 1;
  const isText = (line: number) => line < end && !state.isEmpty(line) && indentOf(state, line) >= 0;
  const isRule = (line: number) =>
    [COLUMN_RULE, FULL_RULE].some((pattern) => pattern.test(lineText(state, line)));
  while (multiline && rule < top + LONGEST_HEADER && isText(rule) && !isRule(rule)) rule++;
  if (!isText(rule) || !COLUMN_RULE.test(lineText(state, rule)) || !isText(top) || !isText(rule + 1))
    return false;
  if (headless) return headlessTable(state, start, end);
  const rows: number[][] = [[]];
  let line = rule + 1;
  // A blank line ends a simple table, and parts the rows of a multiline one.
  for (; isText(line) ? !isRule(line) : multiline && isText(line + 1); line++) {
    if (isText(line)) rows.at(-1)?.push(line);
    if (!multiline || !isText(line)) rows.push([]);
  }
  const closed = isText(line);
  if (multiline && !closed) return false;
  const header = Array.from({ length: rule - top }, (_, index) => top + index);
  pushRuled(state, rule, [header, ...rows.filter((row) => row.length > 0)]);
  state.line = closed ? line + 1 : line;
  return true;
};

/** It needs its closing rule, to be told from a scene break. Its rows are parted by blank lines, if it has any. */
function headlessTable(state: StateBlock, start: number, end: number): boolean {
  const groups: number[][] = [[]];
  let line = start + 1;
  for (; line < end && !COLUMN_RULE.test(lineText(state, line)); line++) {
    if (!state.isEmpty(line)) groups.at(-1)?.push(line);
    else if (state.isEmpty(line + 1)) return false;
    else groups.push([]);
  }
  if (line === end || state.isEmpty(line - 1) || lineText(state, line) !== lineText(state, start))
    return false;
  pushRuled(state, start, groups.length > 1 ? groups : groups.flat().map((one) => [one]));
  state.line = line + 1;
  return true;
}

function pushRuled(state: StateBlock, rule: number, rows: number[][]): void {
  const typed = (line: number) => ' '.repeat(indentOf(state, line)) + lineText(state, line);
  const columns = [...typed(rule).matchAll(/-+/g)];
  // A word that starts before its column's dashes still belongs to it whole.
  const edge = (text: string, column: number) =>
    column === 0
      ? 0
      : text.padEnd((columns[column]?.index ?? text.length) + 1).lastIndexOf(' ', columns[column]?.index) + 1;
  const cell = (line: number, column: number) =>
    typed(line).slice(edge(typed(line), column), edge(typed(line), column + 1));
  const [first = rule] = rows[0] ?? [];
  const aligns = columns.map(({ index, 0: dashes }) => {
    const title = typed(first).padEnd(index + dashes.length);
    const [freeLeft, freeRight] = [title[index] === ' ', title[index + dashes.length - 1] === ' '];
    return freeLeft ? (freeRight ? 'center' : 'right') : undefined;
  });
  pushAround(state, 'table', {}, () => {
    for (const lines of rows) {
      const [line = rule] = lines;
      pushAround(state, 'tr', {}, () => {
        for (const [column, align] of aligns.entries()) {
          const text = lines.map((one) => cell(one, column).trim()).join('\n');
          pushInlineBlock(state, line < rule ? 'th' : 'td', line, text.trim(), { align });
        }
      });
    }
  }).map = [first, rule];
}
