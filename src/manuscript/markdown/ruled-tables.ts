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
/** A heading or a fence, which shows that the table above was never closed. `# of tides` may be a cell. */
const OTHER_BLOCK = /^(?:#+ \P{Ll}\S*(?: \S+)*\s*$|```|~~~[^~]*$)/u;
const SEVERAL_CELLS = /\S {2,}\S/;
const LONGEST_HEADER = 5;

const isRule = (state: StateBlock, line: number) =>
  [COLUMN_RULE, FULL_RULE].some((pattern) => pattern.test(lineText(state, line)));

const isText = (state: StateBlock, line: number, end: number) =>
  line < end && !state.isEmpty(line) && indentOf(state, line) >= 0;

/** pandoc's simple and multiline tables, whose columns are shown by runs of dashes under the header, or above and below. */
export const ruledTable: BlockRule = (state, start, end) => {
  if (firstCharacter(state, start) !== '-' && firstCharacter(state, start + 1) !== '-') return false;
  if (!isText(state, start, end) || !isText(state, start + 1, end)) return false;
  if (!isRule(state, start)) return simpleTable(state, start, end);
  return (
    multilineTable(state, start, end) ||
    (COLUMN_RULE.test(lineText(state, start)) && headlessTable(state, start, end))
  );
};

/** A line of header, and a row on each line as far as a blank one or a rule. */
function simpleTable(state: StateBlock, start: number, end: number): boolean {
  const rule = start + 1;
  if (!COLUMN_RULE.test(lineText(state, rule)) || !isText(state, rule + 1, end)) return false;
  const rows = [[start]];
  let line = rule + 1;
  while (isText(state, line, end) && !isRule(state, line)) rows.push([line++]);
  pushRuled(state, rule, rows);
  state.line = isText(state, line, end) ? line + 1 : line;
  return true;
}

/** Rules above and below its header, and one at its end. Blank lines part its rows. */
function multilineTable(state: StateBlock, start: number, end: number): boolean {
  const header = linesToRule(state, start + 1, Math.min(end, start + LONGEST_HEADER + 2));
  if (header?.groups.length !== 1 || !COLUMN_RULE.test(lineText(state, header.rule))) return false;
  // Otherwise that rule may be the last of a table without a header.
  if (!isText(state, header.rule + 1, end)) return false;
  // Scene breaks and tables without headers have such rules too, so then its lines must look like rows.
  const isDoubtful = !FULL_RULE.test(lineText(state, start)) || state.isEmpty(header.rule - 1);
  if (isDoubtful && ![start + 1, header.rule + 1].every((line) => SEVERAL_CELLS.test(lineText(state, line))))
    return false;
  const body = linesToRule(state, header.rule + 1, end);
  if (!body) return false;
  pushRuled(state, header.rule, [header.groups.flat(), ...body.groups]);
  state.line = body.rule + 1;
  return true;
}

/** The runs of lines before the next rule. Nothing if another block or the end of their container comes first. */
function linesToRule(
  state: StateBlock,
  start: number,
  end: number,
): { groups: number[][]; rule: number } | undefined {
  const groups: number[][] = [];
  for (let line = start; line < end; line++) {
    if (state.isEmpty(line)) continue;
    if (indentOf(state, line) < 0) return undefined;
    if (isRule(state, line)) return { groups, rule: line };
    const opensGroup = line === start || state.isEmpty(line - 1);
    if (opensGroup && line > start && matchLine(state, line, OTHER_BLOCK)) return undefined;
    if (opensGroup) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return undefined;
}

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
