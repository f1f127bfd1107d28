// The page of a theme at another trim, type size or script, with its proportions kept.
import type { Stated } from './schema.js';
import { scriptDefaults } from './script-defaults.js';
import type { PageDesign, Proportions, Size } from './settings.js';
import { INCH } from './trim.js';

/** The trim that a theme's sizes are for. */
const THEME_TRIM: Size = { width: 6 * INCH, height: 9 * INCH };

/** Type grows with the page, but far more slowly, and within these shares of the theme's size. */
const TYPE_GROWTH = { power: 0.35, least: 0.9, most: 1.14 };

/** The widest margin that any printer asks for at the three cut edges, and KDP's gutter up to 500 pages. */
const LEAST_OUTER = INCH / 2;
const LEAST_INNER = INCH * 0.625;

type PageSettings = Pick<Stated, 'trim' | 'font-size' | 'leading' | 'margins' | 'lang'>;

/** What is stated is taken as it is, and the rest follows from the theme. */
export function pageDesign(theme: Proportions, stated: PageSettings): PageDesign {
  const { trim = THEME_TRIM, lang = 'en' } = stated;
  const across = trim.width / THEME_TRIM.width;
  const down = trim.height / THEME_TRIM.height;
  const least = theme.keepSize ? 1 : TYPE_GROWTH.least;
  const growth = Math.min(TYPE_GROWTH.most, Math.max(least, across ** TYPE_GROWTH.power));
  const fontSize = stated['font-size'] ?? toQuarter(theme.fontSize * growth);
  const typeScale = fontSize / theme.fontSize;

  const inner = Math.max(LEAST_INNER, theme.margins.inner * Math.min(1, across));
  const outer = Math.max(LEAST_OUTER, theme.margins.outer * Math.min(1, across));
  const measure = Math.min(trim.width - (inner + outer) * Math.max(1, across), theme.measure * fontSize);
  const spare = (trim.width - inner - outer - measure) / 2;
  // Running heads and folios keep their room between the text and the printer's margin.
  const vertical = (margin: number) =>
    Math.ceil(Math.max(margin * down, LEAST_OUTER + (margin - LEAST_OUTER) * typeScale));
  return {
    trim,
    fontSize,
    leading:
      inPoints(stated.leading, fontSize) ??
      toQuarter(theme.leading * typeScale * scriptDefaults(lang).leading),
    margins: {
      top: vertical(theme.margins.top),
      bottom: vertical(theme.margins.bottom),
      inner: toQuarter(inner + spare),
      outer: toQuarter(outer + spare),
      ...stated.margins,
    },
  };
}

export function inPoints(leading: Stated['leading'], fontSize: number): number | undefined {
  return (
    leading && ('points' in leading ? leading.points : Math.round(leading.multiple * fontSize * 100) / 100)
  );
}

function toQuarter(points: number): number {
  return Math.round(points * 4) / 4;
}
