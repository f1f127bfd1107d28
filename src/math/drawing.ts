/** A formula, or a part of one. Lengths are in ems of the surrounding text, with y downwards from the baseline. */
export interface MathDrawing {
  width: number;
  ascent: number;
  descent: number;
  /** In reading order. */
  marks: Mark[];
}

export type Mark = GlyphMark | TextMark | RuleMark | StrokeMark;

interface Placed {
  x: number;
  y: number;
  /** `#rrggbb`. Where it is absent, that of the text around the formula. */
  color?: string;
}

/** A glyph of the math font. */
export interface GlyphMark extends Placed {
  kind: 'glyph';
  glyph: number;
  size: number;
  /** What it reads as. Of the pieces of a tall bracket, only one reads as anything. */
  text: string;
}

/** Characters that the math font lacks, to be set in a text font. */
export interface TextMark extends Placed {
  kind: 'text';
  text: string;
  size: number;
}

/** A filled rectangle, from its top left corner. */
export interface RuleMark extends Placed {
  kind: 'rule';
  width: number;
  height: number;
}

/** A line through points that are measured from `x` and `y`. */
export interface StrokeMark extends Placed {
  kind: 'stroke';
  points: [x: number, y: number][];
  thickness: number;
}
