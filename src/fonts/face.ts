/** Names one face in the same way in every process, so that cached layouts can refer to it. */
export type FaceId = string;

/** In ems. Readers of PDF take a gap of about a tenth of an em for the end of a word. */
export const WIDEST_KERN = 0.08;

export interface Face {
  id: FaceId;
  postscriptName: string;
  /** The whole font file, which may be a collection. */
  bytes: Uint8Array;
  unitsPerEm: number;
  /** The glyph of a word space, or 0 when the face has none. */
  spaceGlyph: number;
  /** In font units. */
  advance(glyph: number): number;
  /** SVG path data in font units, with y upwards. */
  outline(glyph: number): string;
  ink(glyph: number): GlyphInk;
}

/** In ems: where a glyph's outline starts and ends from the pen, and how far it reaches above and below the baseline. */
export interface GlyphInk {
  left: number;
  right: number;
  height: number;
  depth: number;
}

/**
 * Text shaped in one face, left to right as drawn. One object may serve every place that prints the same word,
 * so it is never changed. Lengths are in ems.
 */
export interface Shaped {
  face: FaceId;
  /** In logical order. */
  text: string;
  /** The font's own glyph ids, never 0. */
  glyphs: number[];
  /** For each glyph, where its cluster starts in `text`. */
  clusters: number[];
  /** For each glyph, with kerning and tracking. */
  advances: number[];
  /** For each glyph, an x and a y (upwards) by which it is drawn away from the pen. Absent when all are 0. */
  offsets?: number[];
  width: number;
  rtl?: boolean;
}
