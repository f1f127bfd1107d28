import type { StateBlock } from 'markdown-it';
import { type BlockRule, indentOf, lineText, matchLine, pushAround, pushLeaf } from './state.js';

const GRID_RULE = /^\+(?:[-=:]+\+)+\s*$/;

/** pandoc's grid tables, in which a cell holds blocks and may span. One that is badly drawn is shown as typed. */
export const gridTable: BlockRule = (state, start, end) => {
  if (!matchLine(state, start, GRID_RULE)) return false;
  let last = start;
  while (last + 1 < end && indentOf(state, last + 1) >= 0 && matchLine(state, last + 1, /^[+|]/)) last++;
  const lines = Array.from({ length: last - start + 1 }, (_, index) =>
    lineText(state, start + index).trimEnd(),
  );
  if (lines.length < 3) return false;
  const grid = lines.map((line) => straightened(line, lines[0] ?? ''));
  const boxes = traceBoxes(grid);
  if (boxes) pushGrid(state, start, grid, boxes);
  else {
    pushLeaf(state, '#broken-grid', '').map = [start, last];
    Object.assign(state.push('code_block', 'code', 0), { content: lines.join('\n'), map: [start, last] });
  }
  state.line = last + 1;
  return true;
};

/** A line as one piece of text for each column of the drawing. */
type GridLine = string[];

/** Wide characters push the bars out of line. Where there are just as many as the rule has corners, they are put back. */
function straightened(line: string, rule: string): GridLine {
  if ([...line].length === rule.length) return [...line];
  const widths = rule.split('+').slice(1, -1);
  const cells = line.split('|').slice(1, -1);
  if (cells.length !== widths.length || !/^\|.*\|$/.test(line)) return [...line];
  return [
    ...cells.flatMap((cell, index) => ['|', ...Array.from(widths[index] ?? '', (_, at) => (at ? '' : cell))]),
    '|',
  ];
}

/** The lines and columns of a cell's border. */
interface Box {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** The cells in reading order. Nothing, unless they fill the drawing exactly. */
function traceBoxes(grid: GridLine[]): Box[] | undefined {
  const width = grid[0]?.length ?? 0;
  if (grid.some((line) => line.length !== width)) return undefined;
  const boxes: Box[] = [];
  /** For each column, the line down to which it has cells. */
  const filled = Array.from({ length: width - 1 }, () => 0);
  for (let top = 0; top < grid.length - 1; top++) {
    for (let left = filled.indexOf(top); left >= 0; left = filled.indexOf(top, left)) {
      const box = boxAt(grid, top, left);
      if (!box || filled.slice(left, box.right).some((line) => line !== top)) return undefined;
      boxes.push(box);
      filled.fill(box.bottom, left, box.right);
    }
  }
  return boxes;
}

function boxAt(grid: GridLine[], top: number, left: number): Box | undefined {
  const isWall = (line: number, column: number) => ['|', '+'].includes(grid[line]?.[column] ?? '');
  const rule = grid[top] ?? [];
  let right = rule.indexOf('+', left + 1);
  while (right >= 0 && !isWall(top + 1, right)) right = rule.indexOf('+', right + 1);
  if (right < 0) return undefined;
  for (let bottom = top + 1; isWall(bottom, left) && isWall(bottom, right); bottom++) {
    const edge = grid[bottom]?.slice(left, right + 1).join('') ?? '';
    if (GRID_RULE.test(edge)) return { top, left, bottom, right };
  }
  return undefined;
}

/** Gives the place of each border among all the borders that run the same way. */
function ranks(borders: number[]): (border: number) => number {
  const sorted = new Map([...new Set(borders)].sort((a, b) => a - b).map((border, rank) => [border, rank]));
  return (border) => sorted.get(border) ?? 0;
}

function pushGrid(state: StateBlock, start: number, grid: GridLine[], boxes: Box[]): void {
  const headRule = grid.findIndex((line) => /^\+:?=/.test(line.slice(0, 3).join('')));
  const rule = grid[Math.max(0, headRule)] ?? [];
  const rows = ranks(boxes.flatMap(({ top, bottom }) => [top, bottom]));
  const columns = ranks(boxes.flatMap(({ left, right }) => [left, right]));

  function pushCell({ top, left, bottom, right }: Box): void {
    const text = grid.slice(top + 1, bottom).map((line) => line.slice(left + 1, right).join(''));
    const margin = text.reduce(
      (least, one) => (one.trim() ? Math.min(least, one.search(/\S/)) : least),
      right,
    );
    const attributes = {
      align: rule[right - 1] === ':' ? (rule[left + 1] === ':' ? 'center' : 'right') : undefined,
      colspan: String(columns(right) - columns(left)),
      rowspan: String(rows(bottom) - rows(top)),
    };
    pushAround(state, top < headRule ? 'th' : 'td', attributes, () => {
      const [first, line] = [state.tokens.length, start + top + 1];
      const source = text.map((one) => one.slice(margin).trimEnd()).join('\n');
      state.md.block.parse(source, state.md, state.env, state.tokens);
      for (const token of state.tokens.slice(first)) token.map &&= [token.map[0] + line, token.map[1] + line];
    });
  }

  const byTop = new Map<number, Box[]>(boxes.map(({ top }) => [top, []]));
  for (const box of boxes) byTop.get(box.top)?.push(box);
  pushAround(state, 'table', {}, () => {
    for (const [top, row] of byTop) {
      const line = start + top + 1;
      pushAround(state, 'tr', {}, () => row.forEach(pushCell)).map = [line, line + 1];
    }
  }).map = [start, start + grid.length];
}
