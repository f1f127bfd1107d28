// The EAN-13 symbol of an ISBN, after ISO/IEC 15420.
import type { Box } from '../../typeset/items.js';
import type { Drawn } from '../sheet.js';
import { fill } from './jacket.js';
import type { Lettering } from './lettering.js';

/** The nominal width of the narrowest bar, 0.33 mm, in points. */
const MODULE = 0.936;

/** The widths of each digit's two spaces and two bars, in modules. Even parity reads them backwards. */
const WIDTHS = ['3211', '2221', '2122', '1411', '1132', '1231', '1114', '1312', '1213', '3112'];

/** The first digit has no bars: it is told by the parity of the next six. An ISBN's is always 9. */
const EVEN_PARITY_AFTER_NINE = [false, true, true, false, true, false];

const SYMBOL_MODULES = 95;
const DIGIT_MODULES = 7;
const END_GUARD = '111';
const CENTRE_GUARD = '11111';

const DIGIT_SIZE = 9;
const CAPTION_SIZE = 8;

/** The 13 digits of an ISBN of either length, or nothing when it is not one or its check digit is wrong. */
export function eanOf(isbn: string): string | undefined {
  const plain = isbn.replace(/[^\dX]/gi, '').toUpperCase();
  const sum = (digits: string, weight: (place: number) => number) =>
    [...digits].reduce(
      (total, digit, place) => total + (digit === 'X' ? 10 : Number(digit)) * weight(place),
      0,
    );
  const checked = (digits: string) =>
    digits + ((10 - (sum(digits, (place) => 1 + 2 * (place % 2)) % 10)) % 10);
  if (/^\d{9}[\dX]$/.test(plain))
    return sum(plain, (place) => 10 - place) % 11 === 0 ? checked(`978${plain.slice(0, 9)}`) : undefined;
  return /^97[89]\d{10}$/.test(plain) && checked(plain.slice(0, 12)) === plain ? plain : undefined;
}

/** Black bars with their digits below and the ISBN above, in the middle of a white area. */
export function barcode(ean: string, caption: string, area: Box, lettering: Lettering): Drawn[] {
  const left = area.x + (area.width - SYMBOL_MODULES * MODULE) / 2;
  const top = area.y + 2.3 * CAPTION_SIZE;
  const baseline = area.y + area.height - 0.8 * DIGIT_SIZE;
  const drawn = [fill(area, '#ffffff')];
  const print = (text: string, centre: number, y: number, size: number) => {
    const { items, right } = lettering.label(text, { family: 'code', size, direction: 'ltr' });
    drawn.push({ kind: 'group', x: centre - right / 2, y, items });
  };

  let pen = left;
  // Bars and spaces alternate from one end of the symbol to the other.
  let bar = true;
  const stripes = (widths: string, bottom: number) => {
    for (const modules of widths) {
      const width = Number(modules) * MODULE;
      if (bar) drawn.push(fill({ x: pen, y: top, width, height: bottom - top }, '#000000'));
      pen += width;
      bar = !bar;
    }
  };
  const guard = (widths: string) => stripes(widths, baseline - 0.3 * DIGIT_SIZE);

  print(`ISBN ${caption}`, area.x + area.width / 2, top - 0.6 * CAPTION_SIZE, CAPTION_SIZE);
  print(ean.slice(0, 1), left - (DIGIT_MODULES / 1.5) * MODULE, baseline, DIGIT_SIZE);
  guard(END_GUARD);
  [...ean.slice(1)].forEach((digit, place) => {
    if (place === EVEN_PARITY_AFTER_NINE.length) guard(CENTRE_GUARD);
    const widths = WIDTHS[Number(digit)] as string;
    print(digit, pen + (DIGIT_MODULES / 2) * MODULE, baseline, DIGIT_SIZE);
    stripes(
      EVEN_PARITY_AFTER_NINE[place] ? [...widths].reverse().join('') : widths,
      baseline - 0.9 * DIGIT_SIZE,
    );
  });
  guard(END_GUARD);
  return drawn;
}
