import type { Settings } from '../config/settings.js';
import type { StatedSettings } from '../config/stated.js';
import { inches } from '../config/trim.js';
import { type Finding, finding } from './finding.js';
import { type InkMargins, SIDES } from './margins.js';
import { mostPages, paperOf, trimName } from './page-limits.js';
import { gutterFor } from './paperback.js';
import { INGRAM_CMYK, KDP_TRIMS, LEAST_MARGINS, STORE_NAMES } from './rules.js';

/** `shorten` gives advice for a book that is too long. */
export async function checkLength(
  pages: number,
  { design: { trim }, print }: Settings,
  { placeOf }: StatedSettings,
  shorten: () => Promise<string>,
): Promise<Finding[]> {
  const most = mostPages(trim, print);
  const { custom, fewestPages } = KDP_TRIMS;
  if (most === undefined) {
    const hint = `Choose a trim from ${custom.width.join(' to ')} in wide and ${custom.height.join(' to ')} in high, such as 6x9.`;
    return [
      finding(
        KDP_TRIMS,
        'trim-not-offered',
        `KDP does not print ${trimName(trim)} in books.`,
        placeOf('trim'),
        hint,
      ),
    ];
  }
  if (pages < fewestPages) {
    const message = `The paperback has ${pages} pages, and KDP needs at least ${fewestPages}.`;
    const hint =
      'A smaller trim or a larger font-size makes more pages. To check only the ebook, pass --formats epub.';
    return [finding(KDP_TRIMS, 'page-count', message, undefined, hint)];
  }
  if (pages <= most) return [];
  const message = `The book is too long for ${trimName(trim)}: it has ${pages} pages, and KDP binds at most ${most} on ${paperOf(print)} paper.`;
  return [finding(KDP_TRIMS, 'page-count', message, placeOf('trim'), await shorten())];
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
      return finding(rule, 'narrow-margin', message, placeOf('margins', side) ?? placeOf('margins'), hint);
    }),
  );
}

export function checkColor({ print }: Settings, { placeOf }: StatedSettings): Finding[] {
  if (!print.color) return [];
  const message = 'The interior is in RGB colour, and IngramSpark asks for CMYK.';
  const hint = 'Convert the PDF before you upload it, or set print.color to false.';
  return [finding(INGRAM_CMYK, 'store-advice', message, placeOf('print', 'color'), hint)];
}
