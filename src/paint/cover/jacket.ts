import { digest } from '../../book/digest.js';
import type { Box, Color } from '../../typeset/items.js';
import { decimal } from '../decimal.js';
import type { Drawn } from '../sheet.js';
import type { Lettering, LetteringStyle } from './lettering.js';

/** The front or the back of a cover. */
export interface Panel {
  /** Of a hardcover, the board without its hinge. */
  trim: Box;
  /** The trim with its bleed, or with the hinge and all that is turned in over the board. */
  paper: Box;
  /** The part of `paper` that may show on the outside of the book, if not all of it. */
  seen?: Box;
}

/** A design for a whole cover. What it draws beyond a panel's paper is cut off. */
export interface Jacket {
  front(panel: Panel): Drawn[];
  /** The back's ground, given the box that will hold its text, and the height from which on the barcode stands. */
  back(panel: Panel, text: Box | undefined, foot: number): Drawn[];
  backInk: Color;
  spine: { ground: Color; ink: Color };
  /** The face of the title and the author on the spine. */
  look: Omit<LetteringStyle, 'size'>;
}

export type JacketDesign = (lettering: Lettering) => Jacket;

/** Covers are drawn for a 6x9 in panel, and this says how much larger another is. */
export function scaleOf({ width, height }: Box): number {
  return Math.min(width / 432, height / 648);
}

/** Chooses by the title, so that a book keeps its cover and two books seldom share one. */
export function chooser(title: string): <T>(choices: readonly T[]) => T {
  let turn = 0;
  return <T>(choices: readonly T[]) =>
    choices[Number.parseInt(digest(`${turn++} ${title}`).slice(0, 8), 16) % choices.length] as T;
}

export function fill(box: Box, color: Color): Drawn {
  return { kind: 'rectangle', ...box, color };
}

export function inset({ x, y, width, height }: Box, by: number): Box {
  return { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by };
}

/** A template for SVG path data that rounds its numbers. */
export function path(commands: TemplateStringsArray, ...numbers: number[]): string {
  return String.raw(commands, ...numbers.map(decimal));
}

export function disc(x: number, y: number, radius: number): string {
  return path`M${x - radius} ${y}a${radius} ${radius} 0 0 1 ${2 * radius} 0a${radius} ${radius} 0 0 1 ${-2 * radius} 0Z`;
}
