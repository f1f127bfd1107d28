// The measures of a printed cover. KDP publishes no formula for its case: these figures were derived by others from
// its calculator and its templates, and read in October 2026.
import type { PrintSettings, Size } from '../config/settings.js';
import { INCH } from '../config/trim.js';
import { BLEED, COVER_CLEARANCE, SPINE_CLEARANCE, SPINE_TEXT_PAGES, spineWidth } from './paperback.js';
import type { Store } from './rules.js';

const MILLIMETRE = INCH / 25.4;

const CASE = {
  /** How much larger than the pages a board is, and the spine than their thickness. */
  wider: 5 * MILLIMETRE,
  higher: 6 * MILLIMETRE,
  thicker: 4.8 * MILLIMETRE,
  turnIn: 15 * MILLIMETRE,
  hinge: 10 * MILLIMETRE,
  barcodeFoot: 0.375 * INCH,
};

/** IngramSpark letters a thinner spine than KDP, and nearer to the folds of a narrow one. Read at second hand. */
const INGRAM_SPINE = { fewestPages: 48, narrow: 0.35 * INCH, narrowClearance: 0.03125 * INCH };

export interface CoverSize {
  /** The front or the back: the trim, or a hardcover's board with its hinge. */
  side: Size;
  spine: number;
  /** The groove on each side of a hardcover's spine, where no text may stand. */
  hinge: number;
  /** What lies beyond the sides all round: bleed that is cut off, or what is turned in over the boards. */
  margin: number;
  /** The whole file. */
  sheet: Size;
  /** From the barcode's area to the foot of the back. */
  barcodeFoot: number;
  spineText: { fewestPages: number; clearance: number };
}

/** The spine on KDP's paper, whatever the author states. */
export function estimatedSpine(pages: number, print: PrintSettings): number {
  return spineWidth(pages, print) + (print.binding === 'hardcover' ? CASE.thicker : 0);
}

export function coverSize(trim: Size, pages: number, print: PrintSettings, store?: Store): CoverSize {
  const hard = print.binding === 'hardcover';
  const side = hard ? { width: trim.width + CASE.wider, height: trim.height + CASE.higher } : trim;
  const spine = print.spine ?? estimatedSpine(pages, print);
  const margin = hard ? CASE.turnIn : BLEED;
  const forIngram = store === 'ingram';
  return {
    side,
    spine,
    hinge: hard ? CASE.hinge : 0,
    margin,
    sheet: { width: 2 * (side.width + margin) + spine, height: side.height + 2 * margin },
    barcodeFoot: hard ? CASE.barcodeFoot : COVER_CLEARANCE,
    spineText: {
      fewestPages: hard ? 0 : forIngram ? INGRAM_SPINE.fewestPages : SPINE_TEXT_PAGES,
      clearance: forIngram && spine < INGRAM_SPINE.narrow ? INGRAM_SPINE.narrowClearance : SPINE_CLEARANCE,
    },
  };
}
