import type { Numbering } from './nodes.js';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const LARGEST_ROMAN = 3999;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** A number as lists and folios write it. One that the system cannot write stays decimal, as in CSS. */
export function numeral(value: number, numbering: Numbering): string {
  if (numbering === 'decimal' || value < 1) return String(value);
  const lower = numbering.endsWith('roman') ? roman(value) : alphabetic(value);
  return numbering.startsWith('upper') ? lower.toUpperCase() : lower;
}

function roman(value: number): string {
  if (value > LARGEST_ROMAN) return String(value);
  let rest = value;
  let text = '';
  for (const [letters, worth] of ROMAN) {
    text += letters.repeat(Math.floor(rest / worth));
    rest %= worth;
  }
  return text;
}

function alphabetic(value: number): string {
  const higher = Math.floor((value - 1) / LETTERS.length);
  return (higher > 0 ? alphabetic(higher) : '') + LETTERS.charAt((value - 1) % LETTERS.length);
}
