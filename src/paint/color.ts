import type { Color } from '../typeset/items.js';

/** Each from 0 to 1. */
export type Rgb = [red: number, green: number, blue: number];

export function rgbOf(color: Color): Rgb {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255) as Rgb;
}

/** How light a colour looks, from 0 to 1, by the weights of ITU-R BT.709. */
export function lightness([red, green, blue]: Rgb): number {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
