import type { Design, Settings, ThemeName } from './settings.js';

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
    margins: { top: 64, bottom: 60, inner: 56, outer: 42 },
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
    margins: { top: 68, bottom: 64, inner: 58, outer: 40 },
    fontSize: 16,
    leading: 22,
    headings: 'sans',
    paragraphs: 'spaced',
    justify: false,
    hyphenate: false,
    opener: { align: 'start', sink: 0.06, firstWords: 'plain' },
  },
};

export function defaultSettings(theme: ThemeName = 'novel'): Settings {
  return {
    design: THEMES[theme],
    print: { bleed: false, color: false, paper: 'white' },
    ebook: { css: '', pageList: false },
  };
}
