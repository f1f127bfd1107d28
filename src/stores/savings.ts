import { pageDesign } from '../config/page.js';
import type { Design, PrintSettings, Settings } from '../config/settings.js';
import type { StatedSettings } from '../config/stated.js';
import { INCH } from '../config/trim.js';
import { isLargeTrim, type Money, printCost } from './cost.js';

/** What one changed setting would take off the cost of each copy. */
export interface Saving extends Money {
  /** As it is typed in codexis.yaml. */
  setting: string;
  pages: number;
}

interface Change {
  setting: string;
  print?: Partial<PrintSettings>;
  design?: Design;
}

const REGULAR_TRIM = { width: 6 * INCH, height: 9 * INCH };

/** In points. */
const SMALLER_BY = 0.5;
const SMALLEST_ADVISED = 10;

/** In ems. Margins that were stated for a larger page may leave less. */
const SHORTEST_LINE = 20;

/** The largest first. A change to the pages is advised only after `countPages` has tried it. */
export async function cheaperSettings(
  pages: number,
  settings: Settings,
  stated: StatedSettings,
  countPages: (design: Design) => Promise<number>,
): Promise<Saving[]> {
  const now = printCost(settings, pages);
  if (!now) return [];
  const savings: Saving[] = [];
  for (const { setting, print, design } of changes(settings, stated)) {
    const changed = { design: design ?? settings.design, print: { ...settings.print, ...print } };
    const saved = (count: number) => now.amount - (printCost(changed, count)?.amount ?? now.amount);
    // Short books all cost the same, so fewer pages are not worth a layout.
    if (design && saved(pages - 2) <= 0) continue;
    const count = design ? await countPages(design) : pages;
    const amount = Math.round(saved(count) * 100) / 100;
    if (amount > 0) savings.push({ setting, pages: count, amount, currency: now.currency });
  }
  return savings.sort((a, b) => b.amount - a.amount);
}

function changes({ design, print }: Settings, { values }: StatedSettings): Change[] {
  const found: Change[] = [];
  const withPage = (page: Parameters<typeof pageDesign>[1]): Design => ({
    ...design,
    ...pageDesign(design.proportions, { ...values, trim: design.trim, ...page }),
  });
  if (print.color) found.push({ setting: 'print.color: false', print: { color: false } });
  else found.push({ setting: 'print.paper: groundwood', print: { paper: 'groundwood' } });
  if (isLargeTrim(design.trim)) {
    const regular = withPage({ trim: REGULAR_TRIM });
    const { trim, margins, fontSize } = regular;
    if (trim.width - margins.inner - margins.outer >= SHORTEST_LINE * fontSize)
      found.push({ setting: 'trim: 6x9', design: regular });
  }
  if (design.chapterStart !== 'any')
    found.push({ setting: 'chapter-start: any', design: { ...design, chapterStart: 'any' } });
  const smaller = design.fontSize - SMALLER_BY;
  // Smaller type would defeat large print.
  if (!design.proportions.keepSize && smaller >= SMALLEST_ADVISED)
    found.push({ setting: `font-size: ${smaller}`, design: withPage({ 'font-size': smaller }) });
  return found;
}
