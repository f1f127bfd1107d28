import type { Memo } from '../book/resources.js';

/** An SVG or a PNG, or why there is none. `scale` brings its labels near the size of a book's text, and `problem` is a whole sentence. */
export type Drawing = { bytes: Buffer; scale?: number } | { problem: string; hint?: string };

/** A book has one, by which its diagrams find each other. */
export interface DrawingContext {
  memo?: Memo;
  signal?: AbortSignal;
}
