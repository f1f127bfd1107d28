import type { PrintSettings, Settings } from '../config/settings.js';
import type { StatedSettings } from '../config/stated.js';
import { anyOf } from '../config/suggest.js';
import { inches } from '../config/trim.js';
import { type Finding, finding } from './finding.js';
import { type InkMargins, SIDES } from './margins.js';
import { isPaperOffered, mostPages, paperOf, trimName } from './page-limits.js';
import { gutterFor } from './paperback.js';
import {
  INGRAM_CMYK,
  INGRAM_PAGES,
  KDP_HARDCOVERS,
  KDP_TRIMS,
  LEAST_MARGINS,
  type Rule,
  STORE_NAMES,
} from './rules.js';

/** `shorten` gives advice for a book that is too long. */
export async function checkLength(
  pages: number,
  { design: { trim }, print }: Settings,
  { placeOf }: StatedSettings,
  shorten: () => Promise<string>,
): Promise<Finding[]> {
  const most = mostPages(trim, print);
  const hard = print.binding === 'hardcover';
  const rule = hard ? KDP_HARDCOVERS : KDP_TRIMS;
  if (most === undefined) {
    const { width, height } = KDP_TRIMS.custom;
    const hint = hard
      ? `Choose ${anyOf(KDP_HARDCOVERS.trims.map((sides) => sides.join('x')))}.`
      : `Choose a trim from ${width.join(' to ')} in wide and ${height.join(' to ')} in high, such as 6x9.`;
    const message = `KDP does not print ${trimName(trim)} in ${hard ? 'hardcovers' : 'books'}.`;
    return [finding(rule, 'trim-not-offered', message, placeOf('trim'), hint)];
  }
  if (pages < rule.fewestPages) return [tooShort(rule, pages, print)];
  if (pages <= most) return [];
  const message = `The book is too long for ${trimName(trim)}: it has ${pages} pages, and KDP binds at most ${most} ${hard ? 'in a hardcover' : `on ${paperOf(print)} paper`}.`;
  return [finding(rule, 'page-count', message, placeOf('trim'), await shorten())];
}

function tooShort(rule: Rule & { fewestPages: number }, pages: number, { binding }: PrintSettings): Finding {
  const message = `The ${binding ?? 'paperback'} has ${pages} pages, and ${STORE_NAMES[rule.store]} needs at least ${rule.fewestPages}.`;
  const hint =
    'A smaller trim or a larger font-size makes more pages. To check only the ebook, pass --formats epub.';
  return finding(rule, 'page-count', message, undefined, hint);
}

export function checkIngramLength(pages: number, { print }: Settings): Finding[] {
  if (pages < INGRAM_PAGES.fewestPages) return [tooShort(INGRAM_PAGES, pages, print)];
  const { mostPages: limits } = INGRAM_PAGES;
  const paper = paperOf(print);
  if (pages <= limits[paper]) return [];
  const message = `The book has ${pages} pages, and IngramSpark binds at most ${limits[paper]} on ${paper} paper.`;
  const hint =
    pages <= limits.white
      ? `Set print.paper to white, of which it binds ${limits.white} pages.`
      : 'Choose a larger trim or smaller type, or divide the book into volumes.';
  return [finding(INGRAM_PAGES, 'page-count', message, undefined, hint)];
}

export function checkPaper({ print }: Settings, { placeOf }: StatedSettings): Finding[] {
  if (isPaperOffered(print)) return [];
  const message = `KDP makes no hardcovers on ${print.paper} paper.`;
  const hint = `Choose ${anyOf(KDP_HARDCOVERS.papers)}.`;
  return [finding(KDP_HARDCOVERS, 'paper-not-offered', message, placeOf('print', 'paper'), hint)];
}

/** Judges the ink that was measured on the pages, whatever the settings say. */
export function checkMargins(
  pages: number,
  margins: InkMargins,
  { print }: Settings,
  { placeOf }: StatedSettings,
): Finding[] {
  return LEAST_MARGINS.flatMap((rule) =>
    SIDES.flatMap((side) => {
      const gutter = rule.store === 'kdp' && side === 'inner';
      const least = gutter ? inches(gutterFor(pages)) : print.bleed ? rule.withBleed : rule.plain;
      const { points, page } = margins[side];
      if (inches(points) >= least) return [];
      const message = `Ink comes within ${inches(points)} in of the ${side} edge, on page ${page} of the file, and ${STORE_NAMES[rule.store]} needs ${least} in${gutter ? ` for ${pages} pages` : ''}.`;
      const hint = `Set margins to at least ${side}: ${least}in. If it is that wide, look for what sticks out on that page.`;
      const at = placeOf('margins', side) ?? placeOf('margins');
      return { ...finding(rule, 'narrow-margin', message, at, hint), page };
    }),
  );
}

/** A grey interior is taken as it is, so its RGB cover is told of only when the files are for IngramSpark alone. */
export function checkColor({ print }: Settings, { placeOf }: StatedSettings, onlyIngram = false): Finding[] {
  if (print.standard || !(print.color || onlyIngram)) return [];
  const message = `The ${print.color ? 'interior' : 'cover'} is in RGB colour, and IngramSpark asks for CMYK.`;
  const hint = 'Set store to ingram, or print.standard to pdf/x-1a.';
  const at = placeOf('print', print.color ? 'color' : 'standard');
  return [finding(INGRAM_CMYK, 'store-advice', message, at, hint)];
}
