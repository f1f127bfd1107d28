import { resolveDesign } from './resolve.js';
import type { Design, Settings } from './settings.js';
import { THEME_NAMES } from './theme/bundled.js';
import { bundledTheme } from './theme/theme.js';

/** A design as queued jobs of store 1 may hold it: with its theme's name, and no styles. */
interface NamedDesign extends Pick<Design, 'paragraphs' | 'fonts' | 'fontSize'> {
  theme: string;
  opener: { align: 'center' | 'start'; sink: number; firstWords: Design['opener']['firstWords'] };
  headings: 'serif' | 'sans';
}

/** Stored settings as today's. Those that name their theme get its styles, and keep all that they state. */
export function upgradeSettings(settings: Settings, lang: () => string): Settings {
  if (settings.design.styles) return settings;
  const { theme, headings, opener, ...stored } = settings.design as unknown as NamedDesign;
  const { paragraphs, fonts, fontSize } = stored;
  const design = resolveDesign(
    bundledTheme(THEME_NAMES.includes(theme) ? theme : 'novel'),
    {
      lang: lang(),
      headings,
      paragraphs,
      'font-size': fontSize,
      'chapter-opener': { align: opener.align, sink: opener.sink, 'first-words': opener.firstWords },
    },
    fonts,
  );
  return { ...settings, design: { ...design, ...stored } };
}
