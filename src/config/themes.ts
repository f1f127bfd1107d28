import { customsOf } from './customs.js';
import type { Design, Settings, Size, ThemeName } from './settings.js';
import { INCH } from './trim.js';

const novel: Design = {
  theme: 'novel',
  trim: { width: 432, height: 648 },
  margins: { top: 64, bottom: 62, inner: 60, outer: 48 },
  fontSize: 10.5,
  leading: 14.5,
  fonts: { fallback: [] },
  headings: 'serif',
  paragraphs: 'indented',
  justify: true,
  hyphenate: true,
  opener: { align: 'center', sink: 0.14, firstWords: 'small-caps' },
  runningHeads: { left: 'title', right: 'chapter' },
  sceneBreak: '* * *',
  notes: 'footnotes',
  contentsDepth: 1,
};

/** Each theme at its own 6x9 in trim. */
export const THEMES: Record<ThemeName, Design> = {
  novel,
  technical: {
    ...novel,
    theme: 'technical',
    margins: { top: 64, bottom: 60, inner: 57, outer: 42 },
    fontSize: 9.75,
    leading: 13.75,
    headings: 'sans',
    paragraphs: 'spaced',
    opener: { align: 'start', sink: 0.08, firstWords: 'plain' },
    contentsDepth: 2,
  },
  'large-print': {
    ...novel,
    theme: 'large-print',
    margins: { top: 76, bottom: 66, inner: 59, outer: 40 },
    fontSize: 16,
    leading: 22,
    headings: 'sans',
    paragraphs: 'spaced',
    justify: false,
    hyphenate: false,
    opener: { align: 'start', sink: 0.06, firstWords: 'plain' },
  },
};

/** The longest line that still reads well, in ems. A wider page gets wider margins. */
const WIDEST_MEASURE: Record<ThemeName, number> = { novel: 34, technical: 41, 'large-print': 28 };

/** Type grows with the page, but far more slowly, and within these shares of the theme's size. */
const TYPE_GROWTH = { power: 0.35, least: 0.9, most: 1.14 };

/** The widest margin that any printer asks for at the three cut edges, and KDP's gutter up to 500 pages. */
const LEAST_OUTER = INCH / 2;
const LEAST_INNER = INCH * 0.625;

/** A theme for another page, type size or script, with its proportions kept. */
export function themeAt(
  name: ThemeName,
  trim: Size = THEMES[name].trim,
  statedSize?: number,
  lang = 'en',
): Design {
  const theme = THEMES[name];
  const across = trim.width / theme.trim.width;
  const down = trim.height / theme.trim.height;
  // Large print is a promise about the size of the type, whatever the page.
  const least = name === 'large-print' ? 1 : TYPE_GROWTH.least;
  const growth = Math.min(TYPE_GROWTH.most, Math.max(least, across ** TYPE_GROWTH.power));
  const fontSize = statedSize ?? toQuarter(theme.fontSize * growth);
  const typeScale = fontSize / theme.fontSize;

  const inner = Math.max(LEAST_INNER, theme.margins.inner * Math.min(1, across));
  const outer = Math.max(LEAST_OUTER, theme.margins.outer * Math.min(1, across));
  const measure = Math.min(
    trim.width - (inner + outer) * Math.max(1, across),
    WIDEST_MEASURE[name] * fontSize,
  );
  const spare = (trim.width - inner - outer - measure) / 2;
  // Running heads and folios keep their room between the text and the printer's margin.
  const vertical = (margin: number) =>
    Math.ceil(Math.max(margin * down, LEAST_OUTER + (margin - LEAST_OUTER) * typeScale));
  return {
    ...theme,
    trim,
    fontSize,
    leading: toQuarter(theme.leading * typeScale * customsOf(lang).leading),
    margins: {
      top: vertical(theme.margins.top),
      bottom: vertical(theme.margins.bottom),
      inner: toQuarter(inner + spare),
      outer: toQuarter(outer + spare),
    },
  };
}

function toQuarter(points: number): number {
  return Math.round(points * 4) / 4;
}

export function defaultSettings(theme: ThemeName = 'novel'): Settings {
  return {
    design: THEMES[theme],
    print: { bleed: false, color: false, paper: 'white' },
    ebook: { css: '', pageList: false },
  };
}
