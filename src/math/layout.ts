import type { MathFace } from '../fonts/math-face.js';
import type { MathDrawing } from './drawing.js';
import { type Box, drawingOf } from './layout/box.js';
import { breakCost, lineOf, piecesOf } from './layout/breaks.js';
import { MathTable } from './layout/math-table.js';
import { Repeats } from './layout/repeats.js';
import { fitted, type Grid, gridOf, rowsOf, stackedRows, widthOf } from './layout/table.js';
import { hasClass } from './mathml/element.js';
import { parseMathml } from './mathml/parse.js';

/** A stretch of an inline formula, after which its line may end. */
export interface InlinePart {
  drawing: MathDrawing;
  /** The space before the next part, which a break drops. */
  space: number;
  /** How bad that break is: 1 after a relation, 4 after a plus, and more inside brackets. */
  cost: number;
}

/** A line of a display. All the lines of one are equally wide, and touch when they are stacked. */
export interface DisplayLine {
  drawing: MathDrawing;
  /** With its parentheses, for a row that has one of its own. */
  number?: string;
}

/** An inline formula is divided at worse places than this only where a part would be too wide. */
const USUAL_COST = 8;

/** What is left beside a table for its brackets and the sign before them, in ems. */
const BESIDE_TABLE = 3.5;

/** Of text that a font of the reader's or the machine's will draw. */
const guessedWidth = (text: string) =>
  [...text].reduce((width, character) => width + (character >= '\u2e80' ? 1 : 0.62), 0);

/** Sets MathML in the math font. Lengths are in ems. */
export class MathLayout {
  readonly #table: MathTable;
  readonly #repeats = new Repeats();

  constructor(
    private readonly face: MathFace,
    /** The width of text that the math font lacks. */
    private readonly measure: (text: string) => number = guessedWidth,
  ) {
    this.#table = new MathTable(face.table, face.unitsPerEm);
  }

  /** As one drawing, broken into lines of this width if it can be, with the numbers of its rows. */
  whole(mathml: string, width: number): MathDrawing {
    const box = this.#box(mathml);
    if (box.width <= width) return drawingOf(box);
    const numbers = box.grid ? box.width - (rowsOf(box.grid)[0]?.width ?? 0) : 0;
    const grid = this.#fitted(mathml, box, width - numbers);
    return drawingOf(grid.rows.length > 1 ? stackedRows(grid, this.#table.constants.axisHeight) : box);
  }

  /** In the parts between which TeX would break it, and smaller ones for any part that is wider than `widest`. */
  inline(mathml: string, widest: number): InlinePart[] {
    const pieces = piecesOf(this.#box(mathml));
    const costs = pieces.map((_, index) => breakCost(pieces, index, false));
    const isUsual = (index: number) =>
      (costs[index] ?? Number.POSITIVE_INFINITY) <= USUAL_COST && pieces[index]?.groups === 0;
    const divided = (from: number, to: number, allowed: (index: number) => boolean) => {
      const starts = [from];
      for (let index = from + 1; index < to; index++) if (allowed(index)) starts.push(index);
      return starts.map((start, place) => [start, starts[place + 1] ?? to] as const);
    };
    const parts: InlinePart[] = [];
    const add = (line: Box, to: number) =>
      parts.push({ drawing: drawingOf(line), space: pieces[to]?.before ?? 0, cost: costs[to] ?? 0 });
    for (const [from, to] of divided(0, pieces.length, isUsual)) {
      const line = lineOf(pieces, from, to);
      if (line.width <= widest) add(line, to);
      else {
        for (const [start, end] of divided(from, to, (index) => costs[index] !== undefined))
          add(lineOf(pieces, start, end), end);
      }
    }
    return parts;
  }

  /** In lines no wider than `width`, if it can be. */
  display(mathml: string, width: number): DisplayLine[] {
    const grid = this.#fitted(mathml, this.#box(mathml), width);
    return rowsOf(grid).map((row, index) => ({
      drawing: drawingOf(row),
      number: grid.rows[index]?.number?.text,
    }));
  }

  /** The least width to which a browser can wrap it. */
  wrappedWidth(mathml: string): number {
    const { box } = this.#repeats;
    const widestPart: typeof box = (element, context, stretch) => {
      if (!hasClass(element, 'math-lines')) return box(element, context, stretch);
      const parts = element.children.map((part) => box(part, context));
      return parts.reduce((widest, part) => (part.width > widest.width ? part : widest));
    };
    return this.#box(mathml, Number.POSITIVE_INFINITY, widestPart).width;
  }

  #fitted(mathml: string, box: Box, width: number): Grid {
    const broken = (whole: Box) => fitted(whole.grid ?? gridOf(whole), width);
    const grid = broken(box);
    if (widthOf(grid) <= width + 1e-6 || !mathml.includes('<mtable')) return grid;
    // A table between brackets is broken before they are sized.
    const narrower = broken(this.#box(mathml, width - BESIDE_TABLE));
    return widthOf(narrower) < widthOf(grid) ? narrower : grid;
  }

  #box(mathml: string, tableWidth = Number.POSITIVE_INFINITY, layOut = this.#repeats.box): Box {
    const root = parseMathml(mathml, this.#repeats.element);
    const setting = {
      face: this.face,
      table: this.#table,
      measure: this.measure,
      layOut,
      tableWidth,
    };
    return layOut(root, {
      size: 1,
      depth: 0,
      display: root.attributes.display === 'block',
      cramped: false,
      color: undefined,
      variant: undefined,
      setting,
    });
  }
}
