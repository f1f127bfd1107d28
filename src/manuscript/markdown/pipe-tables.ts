import type { StateBlock } from 'markdown-it';
import { usesKnitr } from '../draft.js';
import { type BlockRule, envOf, firstCharacter, lineText, matchLine, pushLeaf, textStart } from './state.js';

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

/** Without the empty one after a closing bar. */
const typedCellsOf = (row: string) => cellsOf(row.trim().replace(/\|$/, ''));

const DELIMITERS = /^(?=.*\|)[-|: \t]+$/;
const FORMULA = /(?<![\\$])\$(?![\s$])(?:[^$`\\]|\\.)+(?<!\s)\$(?!\d)/g;
const CODE = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;
/** Stands for a bar in code or a formula while the row is divided. */
const BAR = '\uE020';

const columnsOf = (delimiters: string) => cellsOf(delimiters).filter((cell) => cell.trim()).length;

/**
 * A bar in code or a formula parts no cells, in a row that would have too many. In Quarto and bookdown a formula's `\|`
 * is TeX's double bar, and elsewhere it is GitHub's way to write a single one.
 */
function withSpansWhole(state: StateBlock, start: number, end: number): string {
  const { src } = state;
  const delimiters = lineText(state, start + 1);
  const { dialect } = envOf(state);
  const keepsEscapes = usesKnitr(dialect);
  const neverCutsCode = keepsEscapes || dialect === 'mkdocs';
  const isCrowded = (row: string) => typedCellsOf(row).length > columnsOf(delimiters);
  let [masked, done] = ['', 0];
  for (let line = start; line < end && !state.isEmpty(line); line++) {
    const row = lineText(state, line);
    if (!/[$`]/.test(row)) continue;
    const hides = (bar: string) => (bar === '|' ? isCrowded(row) : keepsEscapes);
    let whole = row.replace(FORMULA, (tex) =>
      tex.replace(/\\?\|/g, (bar) => (hides(bar) ? bar.replace('|', BAR) : bar)),
    );
    const coded = whole.replace(CODE, (code) => code.replace(/(?<!\\)\|/g, BAR));
    // With too few cells left, GitHub would not have taken the backticks for a pair.
    if (neverCutsCode || typedCellsOf(coded).length >= columnsOf(delimiters)) whole = coded;
    if (whole === row) continue;
    masked += src.slice(done, textStart(state, line)) + whole;
    done = textStart(state, line) + row.length;
  }
  return done > 0 ? masked + src.slice(done) : src;
}

/**
 * GitHub wants as many cells of dashes as the header has, and pandoc does not count them. Under a header that is plainly
 * one, they are made to match, in the room that they had.
 */
function withMatchingDelimiters(state: StateBlock, start: number): string {
  const { src } = state;
  const [header, delimiters] = [lineText(state, start), lineText(state, start + 1)];
  if (!header.startsWith('|') || !/^\|[ :]*-/.test(delimiters)) return src;
  const cells = typedCellsOf(header);
  const columns = cells.length;
  const cutsCode = cells.some((cell) => cell.split('`').length % 2 === 0);
  const dashes = columnsOf(delimiters);
  if (columns === dashes || Math.min(columns, dashes) < 2 || cutsCode) return src;
  const typed = cellsOf(delimiters).map((cell) => cell.trim().replace(/-+/, '-'));
  const matching = Array.from({ length: columns }, (_, column) => typed[column] || '-').join('|');
  if (matching.length > delimiters.length) return src;
  const at = textStart(state, start + 1);
  return src.slice(0, at) + matching.padEnd(delimiters.length) + src.slice(at + delimiters.length);
}

/** GitHub's tables, which drop the cells beyond the header's last. This leaves word of each such row. */
export function pipeTable(github: BlockRule): BlockRule {
  const table: BlockRule = (state, start, end, silent) => {
    if (!github(state, start, end, silent)) return false;
    if (silent) return true;
    const columns = columnsOf(lineText(state, start + 1));
    for (let line = start + 2; line < state.line; line++) {
      const extra = cellsOf(lineText(state, line)).slice(columns);
      if (extra.some((cell) => cell.trim())) pushLeaf(state, '#extra-cells', '').map = [line, line + 1];
    }
    return true;
  };
  return (state, start, end, silent) => {
    if (start + 1 >= end || !'|-:'.includes(firstCharacter(state, start + 1))) return false;
    if (!DELIMITERS.test(lineText(state, start + 1))) return table(state, start, end, silent);
    const { src } = state;
    const first = state.tokens.length;
    state.src = withSpansWhole(state, start, end);
    const hidesBars = state.src !== src;
    state.src = withMatchingDelimiters(state, start);
    const isTable = table(state, start, end, silent);
    state.src = src;
    if (hidesBars)
      for (const token of state.tokens.slice(first)) token.content = token.content.replaceAll(BAR, '|');
    return isTable;
  };
}
