import { Token } from 'temml/src/Token.js';
import type { Align, Column, Node, Row, RuleStyle, Table } from './nodes.js';
import type { Command, TexParser } from './parser.js';
import { argumentText, optionalText } from './tokens.js';

/** How an environment sets its rows. */
interface Shape extends Pick<Table, 'style' | 'rowGap' | 'equations' | 'numbered'> {
  column(index: number): Column;
  /** Every second cell carries on from the one before, so that an operator at its start is spaced as one. */
  paired?: boolean;
  /** Its second column is text. */
  wordy?: boolean;
  fences?: string[];
}

const ALIGNS: Record<string, Align> = { l: 'left', c: 'center', r: 'right' };

/** Half the space between columns, and the space that amsmath adds between equations, in ems. */
const COLUMN_SPACE = 0.5;
const JOT = 0.3;

const spaced = (align: Align, space: number) => (index: number) => ({
  align,
  before: index > 0 ? 2 * space : 0,
  after: 0,
});

const matrix = (align: Align = 'center'): Shape => ({
  style: 'text',
  rowGap: 0,
  column: spaced(align, COLUMN_SPACE),
});

const small = (align: Align = 'center'): Shape => ({
  style: 'script',
  rowGap: 0,
  column: spaced(align, 0.2),
});

const gathered = (align: Align = 'center'): Shape => ({
  style: 'display',
  rowGap: JOT,
  equations: true,
  column: spaced(align, COLUMN_SPACE),
});

const aligned = (betweenPairs = 2): Shape => ({
  ...gathered(),
  paired: true,
  column: (index) => ({
    align: index % 2 ? 'left' : 'right',
    before: index > 0 && index % 2 === 0 ? betweenPairs : 0,
    after: 0,
  }),
});

const eqnarray = (): Shape => ({
  ...gathered(),
  column: (index) => spaced((['right', 'center'] as const)[index] ?? 'left', 0.14)(index),
});

const FENCES: Record<string, string[]> = {
  p: ['(', ')'],
  b: ['[', ']'],
  B: ['{', '}'],
  v: ['|', '|'],
  V: ['‖', '‖'],
};

/** Reads an array's `{l|cc}`. */
function array(parser: TexParser): Shape {
  position(parser);
  const typed = argumentText(parser.gullet).replace(/\*\s*\{(\d{1,2})\}\s*\{([^{}]*)\}/g, (_, count, part) =>
    part.repeat(Number(count)),
  );
  const columns: Column[] = [];
  let rule: RuleStyle | undefined;
  let space = COLUMN_SPACE;
  for (const [part, inside] of typed.matchAll(/[@!<>pmb]\s*\{((?:[^{}]|\{[^{}]*\})*)\}|\|\||\S/g)) {
    const last = columns.at(-1);
    const align = ALIGNS[part] ?? (/^[pmb]./.test(part) ? 'left' : undefined);
    if (align) {
      columns.push({ align, before: space, after: COLUMN_SPACE, ruleBefore: last ? undefined : rule });
      space = COLUMN_SPACE;
    } else if (/^[|:]/.test(part)) {
      rule = part === ':' ? 'dashed' : part === '|' ? 'solid' : 'double';
      if (last) last.ruleAfter = rule;
    } else if (part.startsWith('@') && /^(\\[ ,:;!]|\s)*$/.test(inside ?? '')) {
      space = inside ? 0.25 : 0;
      if (last) last.after = 0;
    } else parser.warnings.push(`"${part}" among the columns of an array is left out`);
  }
  const [first, last] = [columns[0], columns.at(-1)];
  // Brackets stand close to an array, as they do to a matrix.
  if (first && !first.ruleBefore) first.before = Math.min(first.before, 0.15);
  if (last && !last.ruleAfter) last.after = Math.min(last.after, 0.15);
  return { ...matrix(), column: (index) => columns[index] ?? matrix().column(index) };
}

/** Skips `[t]`, `[b]` or `[c]`. Any other bracket belongs to the first cell. */
function position({ gullet }: TexParser): void {
  gullet.consumeSpaces();
  const ahead: Token[] = [];
  while (ahead.length < 3 && gullet.future().text !== 'EOF') ahead.push(gullet.popToken());
  if (!/^\[[tbc]\]$/.test(ahead.map(({ text }) => text).join(''))) gullet.pushTokens(ahead.reverse());
}

function shapeOf(name: string, parser: TexParser): Shape {
  const { gullet } = parser;
  const starred = name.endsWith('*');
  const plain = name.replace(/\*$/, '');
  const numbered = !starred;
  const matrixName = /^([pbBvV]?)(small)?matrix$/.exec(plain);
  if (matrixName) {
    const align = starred ? ALIGNS[optionalText(gullet) ?? ''] : undefined;
    return { ...(matrixName[2] ? small : matrix)(align), fences: FENCES[matrixName[1] ?? ''] };
  }
  if (/^d?r?cases$/.test(plain)) {
    const fences = plain.includes('r') ? ['', '}'] : ['{', ''];
    const style = plain.startsWith('d') ? 'display' : 'text';
    const column = (index: number): Column => ({ align: 'left', before: index > 0 ? 1 : 0.15, after: 0 });
    return { column, style, rowGap: 0.2, fences, wordy: starred };
  }
  if (/^(aligned(at)?|[lr]?gathered|multlined)$/.test(plain)) position(parser);
  if (/^x{0,2}align(ed)?at$/.test(plain)) {
    argumentText(gullet);
    return { ...aligned(plain.startsWith('x') ? 2 : 0), numbered: numbered && /^x?alignat$/.test(plain) };
  }
  switch (plain) {
    case 'array':
      return array(parser);
    case 'darray':
      return { ...array(parser), style: 'display' };
    case 'subarray':
    case 'crampedsubarray':
      return small(ALIGNS[argumentText(gullet)]);
    case 'align':
    case 'flalign':
      return { ...aligned(), numbered };
    case 'aligned':
      return aligned();
    case 'split':
      return { ...aligned(), equations: false };
    case 'eqnarray':
      return { ...eqnarray(), numbered };
    case 'gather':
      return { ...gathered(), numbered };
    case 'gathered':
    case 'lgathered':
    case 'rgathered':
      return gathered(ALIGNS[plain.charAt(0)]);
    case 'equation':
    case 'multline':
      return { ...gathered(), equations: false, numbered };
    case 'displaymath':
    case 'multlined':
      return { ...gathered(), equations: false };
    default:
      throw new Error(`The environment ${name} is not defined`);
  }
}

const RULES: Record<string, RuleStyle> = {
  '\\hline': 'solid',
  '\\hdashline': 'dashed',
  '\\toprule': 'solid',
  '\\midrule': 'solid',
  '\\bottomrule': 'solid',
};

function ruleAhead(parser: TexParser): RuleStyle | undefined {
  let rule: RuleStyle | undefined;
  for (parser.consumeSpaces(); Object.hasOwn(RULES, parser.fetch().text); parser.consumeSpaces()) {
    rule = rule ? 'double' : RULES[parser.fetch().text];
    parser.consume();
  }
  return rule;
}

/** Reads `\\` and `&` as far as the token that ends them, which it leaves. */
function rowsOf(parser: TexParser, wordy = false): Row[] {
  const rows: Row[] = [];
  let row: Row = { cells: [], ruleAbove: ruleAhead(parser) };
  for (;;) {
    const isText = wordy && row.cells.length === 1;
    if (isText) {
      parser.consumeSpaces();
      parser.switchMode('text');
    }
    row.cells.push(parser.parseExpression(false, '\\\\'));
    parser.switchMode('math');
    const { text } = parser.fetch();
    if (text !== '&' && text !== '\\\\') break;
    parser.consume();
    if (text === '&') continue;
    if (parser.gullet.future().text === '*') parser.gullet.popToken();
    if (parser.gullet.future().text === '[') row.gap = parser.parseSizeGroup(true)?.value;
    row.ruleBelow = ruleAhead(parser);
    rows.push(row);
    row = { cells: [] };
  }
  const [first = [], second] = row.cells;
  const last = rows.at(-1);
  // A `\\` after the last row starts no other.
  if (last && !second && first.every(({ type }) => type === 'marker')) last.cells.at(-1)?.push(...first);
  else rows.push(row);
  return rows;
}

function tableOf(rows: Row[], { column, paired, wordy, fences, ...shape }: Shape): Node {
  const count = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  for (const { cells } of paired ? rows : []) {
    for (let index = 1; index < cells.length; index += 2)
      cells[index]?.unshift({ type: 'ordgroup', body: [] });
  }
  const columns = Array.from({ length: count }, (_, index) => column(index));
  const table: Table = { type: 'table', rows, columns, ...shape };
  const [left = '', right = ''] = fences ?? [];
  return fences ? { type: 'fenced', left, right, body: [table] } : table;
}

/** A whole formula. With `\\` or `&` outside any environment, it is a table. */
export function formulaOf(parser: TexParser): Node[] {
  const rows = rowsOf(parser);
  const { text } = parser.fetch();
  if (text !== 'EOF') throw new Error(`${text} is out of place`);
  const hasColumns = rows.some(({ cells }) => cells.length > 1);
  if (rows.length === 1 && !hasColumns) return rows[0]?.cells[0] ?? [];
  return [tableOf(rows, hasColumns ? aligned() : gathered())];
}

export const begin: Command = (parser) => {
  const name = argumentText(parser.gullet);
  const shape = shapeOf(name, parser);
  const { mode } = parser;
  parser.switchMode('math');
  const rows = rowsOf(parser, shape.wordy);
  const { text } = parser.fetch();
  parser.consume();
  const end = text === '\\end' ? argumentText(parser.gullet) : undefined;
  if (end !== name) throw new Error(`\\begin{${name}} has no \\end{${name}}`);
  parser.switchMode(mode);
  if (name.startsWith('multline') && rows.length > 1) stagger(rows);
  return tableOf(rows, shape);
};

/** The first line of a `multline` stands to the left, and the last to the right. */
function stagger(rows: Row[]): void {
  const indent: Node = { type: 'kern', dimension: { number: 2, unit: 'em' } };
  const [first, last] = [rows[0]?.cells[0], rows.at(-1)?.cells[0]];
  first?.unshift({ type: 'marker', align: 'left' });
  first?.push(indent);
  last?.unshift({ type: 'marker', align: 'right' }, indent);
  for (const { cells } of rows.slice(1)) cells[0]?.unshift({ type: 'ordgroup', body: [] });
}

/** Plain TeX's `\matrix{a & b}` and its like. */
export const plainTable =
  (name: string): Command =>
  (parser) => {
    const shape = shapeOf(name, parser);
    parser.gullet.pushTokens([new Token('}'), ...parser.gullet.consumeArg().tokens]);
    const rows = rowsOf(parser, shape.wordy);
    parser.expect('}');
    return tableOf(rows, shape);
  };
