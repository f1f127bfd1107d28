/** A formula as filled outlines. Lengths are in ems of the surrounding text, with y downwards from the baseline. */
export interface MathDrawing {
  width: number;
  ascent: number;
  descent: number;
  /** SVG path data, each under its own matrix `[a, b, c, d, e, f]`. */
  shapes: { path: string; matrix: Matrix; strokeWidth?: number }[];
  /** Characters that the math font lacks, to be set in a text font with their baseline starting at `x` and `y`. */
  texts: { text: string; x: number; y: number; size: number }[];
}

export type Matrix = [number, number, number, number, number, number];

export type DrawMath = (mathml: string) => MathDrawing;
