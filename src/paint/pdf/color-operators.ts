import type { Color } from '../../typeset/items.js';
import { lightness, type Rgb, rgbOf } from '../color.js';
import { decimal } from '../decimal.js';

/** The operator that sets a fill colour; in capitals it sets the stroke. Neutral colours use black ink alone. */
export function colorOperator(color: Color | Rgb, grey: boolean): string {
  const rgb = typeof color === 'string' ? rgbOf(color) : color;
  if (grey || rgb.every((part) => part === rgb[0])) return `${decimal(lightness(rgb))} g\n`;
  return `${rgb.map(decimal).join(' ')} rg\n`;
}

/** The same for a file's few colours, which a listing changes between at every word. */
export function fillsOf(grey: boolean): (color: Color) => string {
  const operators = new Map<Color, string>();
  return (color) => {
    const operator = operators.get(color) ?? colorOperator(color, grey);
    operators.set(color, operator);
    return operator;
  };
}
