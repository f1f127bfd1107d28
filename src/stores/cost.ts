// What KDP charges to print a copy that is sold on Amazon.com. Read at second hand in October 2026, from
// https://kdp.amazon.com/en_US/help/topic/G201834340, and G201834330 for royalties. IngramSpark publishes no formula.
import type { PrintSettings, Size } from '../config/settings.js';
import { inches } from '../config/trim.js';
import { fewestPages, isPaperOffered, mostPages } from './page-limits.js';

export interface Money {
  amount: number;
  /** An ISO 4217 code. */
  currency: string;
}

/** In cents. Each pair is for a regular trim and a large one. */
interface Tariff {
  /** One price for all books of up to so many pages. */
  short?: { pages: number; price: [number, number] };
  fixed: number;
  page: [number, number];
}

/** Colour is premium colour, as it is for the spine. */
const TARIFFS = {
  black: { short: { pages: 108, price: [230, 284] }, fixed: 100, page: [1.2, 1.7] },
  groundwood: { short: { pages: 108, price: [223, 275] }, fixed: 100, page: [1.14, 1.62] },
  color: { short: { pages: 40, price: [360, 420] }, fixed: 100, page: [6.5, 8] },
  hardcover: { short: { pages: 108, price: [680, 749] }, fixed: 565, page: [1.2, 1.7] },
  colorHardcover: { fixed: 565, page: [6.5, 8] },
} satisfies Record<string, Tariff>;

/** In inches. A trim that is wider or higher is large. */
const REGULAR_TRIM = { width: 6.12, height: 9 };

/** The percentage of the list price from which the printing is paid. It is higher from this price on, in cents. */
const ROYALTY = { lower: 50, higher: 60, from: 999 };

export function isLargeTrim({ width, height }: Size): boolean {
  return inches(width) > REGULAR_TRIM.width || inches(height) > REGULAR_TRIM.height;
}

/** The cost of one copy. Nothing for a book that KDP does not print, or whose settings name another store. */
export function printCost(
  { design: { trim }, print, store }: { design: { trim: Size }; print: PrintSettings; store?: string },
  pages: number,
): Money | undefined {
  if (store !== undefined && store !== 'kdp') return undefined;
  if (pages < fewestPages(print) || pages > (mostPages(trim, print) ?? 0) || !isPaperOffered(print))
    return undefined;
  const { short, fixed, page } = tariffOf(print);
  const size = isLargeTrim(trim) ? 1 : 0;
  return dollars(short && pages <= short.pages ? short.price[size] : fixed + pages * page[size]);
}

/** The lowest price whose royalty pays for the printing. */
export function leastListPrice({ amount }: Money): Money {
  const atRate = (percent: number) => Math.ceil((Math.round(amount * 100) * 100) / percent);
  return dollars(Math.min(atRate(ROYALTY.lower), Math.max(ROYALTY.from, atRate(ROYALTY.higher))));
}

function tariffOf({ binding, color, paper }: PrintSettings): Tariff {
  if (binding === 'hardcover') return color ? TARIFFS.colorHardcover : TARIFFS.hardcover;
  if (color) return TARIFFS.color;
  return paper === 'groundwood' ? TARIFFS.groundwood : TARIFFS.black;
}

function dollars(cents: number): Money {
  return { amount: Math.round(cents) / 100, currency: 'USD' };
}
