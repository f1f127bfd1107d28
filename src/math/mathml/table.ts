import type { Column, Marker, Node, Row, RuleStyle, Table } from '../tex/nodes.js';
import { element, em, type MathElement, textOf } from './element.js';
import { type Atom, childrenOf, spaceOut, wrappable } from './spacing.js';
import { emsOf, LEVELS, levelAttributes, type Style } from './style.js';

type AtomsOf = (nodes: readonly Node[], style: Style) => Atom[];

/** Every row is at least this high and deep, so that baselines are evenly spaced. In ems. */
const STRUT = { height: 0.78, depth: 0.3 };
const SMALL_STRUT = { height: 0.65, depth: 0.2 };
/** Keeps tall rows from touching. */
const CLEARANCE = 0.12;

/** In characters. */
const SHORT_CELL = 14;

const BORDERS: Record<RuleStyle, string> = {
  solid: '0.06em solid',
  dashed: '0.06em dashed',
  double: '0.24em double',
};

/**
 * Spaces and rules are written as CSS, which is all that MathML Core has for them. `onRow` is given each row of the
 * table that makes up a whole display, with the markers found in it.
 */
export function tableElement(
  table: Table,
  outer: Style,
  atomsOf: AtomsOf,
  onRow?: (row: MathElement, markers: Marker[]) => void,
): MathElement {
  const level = LEVELS[table.style];
  const style = { ...outer, level };
  const { markers } = style.found;
  const rows = table.rows.map((row, index) => {
    const first = markers.length;
    const [above, below] = [table.rows[index - 1], table.rows[index + 1]];
    const half = (table.rowGap + CLEARANCE) / 2;
    const top = above || row.ruleAbove ? half : 0;
    const bottom = Math.max(0, (below || row.ruleBelow ? half : 0) + (row.gap ? emsOf(row.gap, style) : 0));
    const cells = table.columns.map((column, place) => {
      const before = markers.length;
      const atoms = atomsOf(row.cells[place] ?? [], style);
      const parts = onRow ? wrappable(atoms, level, true) : childrenOf(spaceOut(atoms, level));
      const wraps = parts[0]?.attributes.class === 'math-part';
      const flows = wraps && isFlowing(table, place, parts);
      const lines = wraps && !flows ? [element('mrow', parts, { class: 'math-lines' })] : parts;
      // What follows the left side of an equation goes on from its last line.
      const isLeftSide = lines !== parts && column.align === 'right' && place + 1 < row.cells.length;
      const children = isLeftSide ? [element('mrow', lines, { class: 'math-left-side' })] : lines;
      if (place === 0) (flows ? parts[0]?.children : children)?.push(strut(level));
      const align = markers.slice(before).findLast((marker) => 'align' in marker)?.align ?? column.align;
      const columnalign = align === 'center' ? undefined : align;
      return element('mtd', children, {
        class: flows ? 'math-lines' : undefined,
        columnalign,
        style: cellStyle(row, column, top, bottom),
      });
    });
    const written = element('mtr', cells);
    onRow?.(written, markers.slice(first));
    return written;
  });
  // A table is in text style unless it says otherwise.
  const mtable = element('mtable', rows, { displaystyle: level === 0 ? 'true' : undefined });
  const { scriptlevel } = levelAttributes(outer.level, level);
  return scriptlevel ? element('mstyle', [mtable], { scriptlevel }) : mtable;
}

/**
 * Firefox wraps only what stands directly in a cell. Chromium does so only in a cell that is displayed as a block, and
 * would join two of those that are neighbours. So it is done for a long right side, or a long line of its own.
 */
function isFlowing({ style, columns }: Table, place: number, parts: MathElement[]): boolean {
  const isRight = columns[place]?.align === 'left' && columns[place - 1]?.align !== 'left';
  const isLong = parts.reduce((length, part) => length + textOf(part).length, 0) > SHORT_CELL;
  const isRuled = columns.some(({ ruleBefore, ruleAfter }) => ruleBefore ?? ruleAfter);
  return style === 'display' && !isRuled && isLong && (isRight || columns.length === 1);
}

function strut(level: number): MathElement {
  const { height, depth } = level > 1 ? SMALL_STRUT : STRUT;
  return element('mspace', [], { height: em(height), depth: em(depth) });
}

function cellStyle(row: Row, column: Column, top: number, bottom: number): string {
  const padding = [top, column.after, bottom, column.before].map((side) => (side ? em(side) : '0')).join(' ');
  const rules = {
    top: row.ruleAbove,
    right: column.ruleAfter,
    bottom: row.ruleBelow,
    left: column.ruleBefore,
  };
  const borders = Object.entries(rules).map(([side, rule]) =>
    rule ? `;border-${side}:${BORDERS[rule]}` : '',
  );
  return `padding:${padding}${borders.join('')}`;
}
