// The trims that KDP prints, and how many pages it binds in each.
import type { Paper, PrintSettings, Size } from '../config/settings.js';
import { inches } from '../config/trim.js';
import { KDP_HARDCOVERS, KDP_TRIMS } from './rules.js';

/** In inches. KDP's sizes are rounded to hundredths, so A4 is its 8.27x11.69. */
const TRIM_TOLERANCE = 0.011;

export function trimName({ width, height }: Size): string {
  return [width, height].map((side) => Math.round(inches(side) * 100) / 100).join('x');
}

/** Colour is printed on white paper. */
export function paperOf({ paper, color }: PrintSettings): Paper {
  return color ? 'white' : paper;
}

export function fewestPages({ binding }: PrintSettings): number {
  return (binding === 'hardcover' ? KDP_HARDCOVERS : KDP_TRIMS).fewestPages;
}

/** Nothing for a trim that KDP does not print. A custom trim has the limit of the first listed one that holds it. */
export function mostPages(trim: Size, print: PrintSettings): number | undefined {
  const [width, height] = [inches(trim.width), inches(trim.height)];
  const within = (side: number, [least, most]: [number, number]) =>
    side > least - TRIM_TOLERANCE && side < most + TRIM_TOLERANCE;
  if (print.binding === 'hardcover') {
    const listed = KDP_HARDCOVERS.trims.some(
      ([across, down]) => within(width, [across, across]) && within(height, [down, down]),
    );
    return listed ? KDP_HARDCOVERS.mostPages : undefined;
  }
  const { rows, custom } = KDP_TRIMS;
  if (!within(width, custom.width) || !within(height, custom.height)) return undefined;
  const row =
    rows.find(({ trims }) =>
      trims.some(([across, down]) => within(width, [0, across]) && within(height, [0, down])),
    ) ?? rows.at(-1);
  return (print.color && row?.mostInColor) || row?.mostPages[paperOf(print)];
}

export function isPaperOffered(print: PrintSettings): boolean {
  return print.binding !== 'hardcover' || KDP_HARDCOVERS.papers.includes(paperOf(print));
}
