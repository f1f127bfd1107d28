import type { ImageInfo } from '../../book/book.js';
import type { Rendition } from '../../images/rendition.js';
import type { Color } from '../../typeset/items.js';
import { lightness, type Rgb, rgbOf } from '../color.js';
import { decimal } from '../decimal.js';
import type { Document, Ref } from './pdfkit.js';

/** Turns colours and pictures into a press's four inks. */
export interface Separation {
  inksOf(rgb: Rgb): number[];
  picture(image: ImageInfo, rendition: Rendition): Promise<(document: Document) => Ref>;
}

/** How a file states its colours. */
export type ColorModel = 'grey' | 'rgb' | Separation;

/** In points. Four inks never lie exactly on one another, which shows in type up to this size. */
const SMALL_TYPE = 24;

/** A colour with less than this of red, of green and of blue is taken for black in small type. */
const DARK = 0.4;

/** The operator that sets a fill colour; in capitals it sets the stroke. Neutral colours use black ink alone. */
export function colorOperator(color: Color | Rgb, model: ColorModel): string {
  const rgb = typeof color === 'string' ? rgbOf(color) : color;
  if (model === 'grey' || rgb.every((part) => part === rgb[0])) return `${decimal(lightness(rgb))} g\n`;
  if (model === 'rgb') return `${rgb.map(decimal).join(' ')} rg\n`;
  // Rounded down, so that the sum stays within the limit.
  const inks = model.inksOf(rgb).map((ink) => Math.floor(ink * 1000) / 1000);
  return `${inks.join(' ')} k\n`;
}

/** The same for a file's few colours, which a listing changes between at every word. */
export function fillsOf(model: ColorModel): (color: Color) => string {
  const operators = new Map<Color, string>();
  return (color) => {
    const operator = operators.get(color) ?? colorOperator(color, model);
    operators.set(color, operator);
    return operator;
  };
}

/** The colour of text on a four-colour press. */
export function pressTextColor(color: Color, size: number): Color {
  return size <= SMALL_TYPE && Math.max(...rgbOf(color)) < DARK ? '#000000' : color;
}
