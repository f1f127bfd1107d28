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

/** What the layout needs of the math font. Lengths are in ems. */
export interface MathFace {
  /** Its OpenType MATH table. */
  table: Uint8Array;
  unitsPerEm: number;
  /** The glyphs of a text, each with the characters that it draws. Nothing when the face lacks any. */
  shape(
    text: string,
    features: readonly string[],
  ): { glyph: number; text: string; advance: number }[] | undefined;
  metrics(glyph: number): GlyphMetrics;
  /** SVG path data in font units, with y upwards. */
  outline(glyph: number): string;
}

/** A glyph's advance, and the edges of its ink. */
export interface GlyphMetrics {
  advance: number;
  left: number;
  right: number;
  ascent: number;
  descent: number;
}
