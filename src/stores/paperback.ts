import type { Paper, PrintSettings } from '../config/settings.js';
import { INCH } from '../config/trim.js';

/** Where the figures in this file come from. They are KDP's; other printers' paper gives other spines. */
export const PAPERBACK_SOURCES = {
  asOf: '2026-10',
  /** Bleed and inside margins, read at second hand. */
  interior: 'https://kdp.amazon.com/en_US/help/topic/GVBQ3CMEQW3W2VL6',
  /** Spine, spine text and barcode area, read at second hand. Groundwood comes from KDP's cover calculator. */
  cover: 'https://kdp.amazon.com/en_US/help/topic/G201953020',
} as const;

/** How far art runs past each cut edge. Like every length here, it is in points. */
export const BLEED = 0.125 * INCH;

/** Fewer pixels to the inch than this print soft. */
export const PRINT_DPI = 300;

/** The most that IngramSpark lets the four inks add up to, as a percentage. Read at second hand. */
export const MOST_INK = 240;

/** No type may be smaller. */
export const SMALLEST_TYPE = 7;

/** A thinner book may carry no text on its spine. */
export const SPINE_TEXT_PAGES = 80;

/** How far spine text stays from each fold, since the binding may shift. */
export const SPINE_CLEARANCE = 0.0625 * INCH;

/** How far all else on a cover stays from the cuts and the folds. */
export const COVER_CLEARANCE = 0.25 * INCH;

/** What stays free on the back cover for the barcode. */
export const BARCODE_AREA = { width: 2 * INCH, height: 1.2 * INCH };

const GUTTER_INCHES = [
  { mostPages: 150, inches: 0.375 },
  { mostPages: 300, inches: 0.5 },
  { mostPages: 500, inches: 0.625 },
  { mostPages: 700, inches: 0.75 },
];
const WIDEST_GUTTER_INCHES = 0.875;

/** The least inside margin of a paperback of so many pages. */
export function gutterFor(pages: number): number {
  return (GUTTER_INCHES.find(({ mostPages }) => pages <= mostPages)?.inches ?? WIDEST_GUTTER_INCHES) * INCH;
}

const PAGE_INCHES: Record<Paper, number> = { white: 0.002252, cream: 0.0025, groundwood: 0.00235 };
const PREMIUM_COLOR_PAGE_INCHES = 0.002347;

/** Colour is printed on its own white paper. The figure is for premium colour, which takes any page count. */
export function spineWidth(pages: number, { paper, color }: Pick<PrintSettings, 'paper' | 'color'>): number {
  return pages * (color ? PREMIUM_COLOR_PAGE_INCHES : PAGE_INCHES[paper]) * INCH;
}
