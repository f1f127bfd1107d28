import type { Color } from '../../typeset/items.js';
import { decimal } from '../decimal.js';

/** The shares of red, green and blue in how light a colour looks (ITU-R BT.709). */
const LUMA = [0.2126, 0.7152, 0.0722] as const;

export type Rgb = [red: number, green: number, blue: number];

export function lightness([red, green, blue]: Rgb): number {
  return LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue;
}

/** The operator that sets a fill colour; in capitals it sets the stroke. Neutral colours use black ink alone. */
export function fillOperator(color: Color, grey: boolean): string {
  const rgb = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255) as Rgb;
  if (grey || rgb.every((part) => part === rgb[0])) return `${decimal(lightness(rgb))} g\n`;
  return `${rgb.map(decimal).join(' ')} rg\n`;
}
