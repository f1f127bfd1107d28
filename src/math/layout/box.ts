import type { Mark, MathDrawing } from '../drawing.js';
import type { AtomClass } from '../tex/nodes.js';
import type { Grid } from './table.js';

/** A laid-out element. Lengths are as in a `MathDrawing`. */
export interface Box {
  width: number;
  ascent: number;
  descent: number;
  items: (Mark | Nested)[];
  /** How far back from the right edge a subscript starts, under a leaning glyph. */
  italic: number;
  /** Where an accent's middle belongs, if not in the box's. */
  accentAt?: number;
  /** Present when scripts sit on it as on one letter, and whatever its height. */
  glyph?: { id: number; size: number };
  /** Present when it is an operator, with or without scripts. */
  operator?: Operator;
  /** What a row was made of, so that it can be broken into lines. */
  row?: RowParts;
  grid?: Grid;
}

export interface Operator {
  kind: AtomClass;
  /** Absent where the MathML leaves the space to the renderer. */
  before?: number;
  after?: number;
  /** Its limits become scripts outside a display. */
  movable: boolean;
}

export interface RowParts {
  /** `before` is the space between it and the last. */
  parts: { box: Box; before: number; kind: PartKind }[];
  /** Braces or `\left` and `\right` hold it together. */
  grouped: boolean;
}

export type PartKind = AtomClass | 'space' | 'word-space';

export interface Nested {
  kind: 'box';
  x: number;
  y: number;
  box: Box;
}

export const at = (box: Box, x: number, y = 0): Nested => ({ kind: 'box', x, y, box });

/** Every box is made here with all its fields, so that the engine sees one shape of object. */
export function emptyBox(width = 0, ascent = 0, descent = 0, items: Box['items'] = []): Box {
  return {
    width,
    ascent,
    descent,
    items,
    italic: 0,
    accentAt: undefined,
    glyph: undefined,
    operator: undefined,
    row: undefined,
    grid: undefined,
  };
}

/** The same box, which nothing else holds yet, with some fields set. */
export const given = (box: Box, fields: Partial<Box>): Box => Object.assign(box, fields);

/** A box as high and deep as those placed in it. */
export function around(width: number, items: Nested[]): Box {
  let ascent = items.length > 0 ? Number.NEGATIVE_INFINITY : 0;
  let descent = ascent;
  for (const { y, box } of items) {
    ascent = Math.max(ascent, box.ascent - y);
    descent = Math.max(descent, box.descent + y);
  }
  return emptyBox(width, ascent, descent, items);
}

/** Boxes side by side. */
export function inLine(parts: readonly { box: Box; before: number }[]): Box {
  let x = 0;
  const items = parts.map(({ box, before }) => {
    x += before + box.width;
    return at(box, x - box.width);
  });
  return around(x, items);
}

export function drawingOf(box: Box): MathDrawing {
  const marks: Mark[] = [];
  const add = ({ items }: Box, left: number, top: number) => {
    for (const item of items) {
      if (item.kind === 'box') add(item.box, left + item.x, top + item.y);
      else if (item.kind === 'glyph') {
        const { kind, glyph, size, text, color } = item;
        marks.push({ kind, x: left + item.x, y: top + item.y, glyph, size, text, color });
      } else marks.push({ ...item, x: left + item.x, y: top + item.y });
    }
  };
  add(box, 0, 0);
  return { width: Math.max(0, box.width), ascent: box.ascent, descent: box.descent, marks };
}
