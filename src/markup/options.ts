import type { Settings } from '../config/settings.js';
import type { Report } from '../diagnostics/diagnostic.js';
import type { Profile, ReflowDesign } from './context.js';

export interface MarkupOptions {
  design: ReflowDesign;
  /** The author's extra CSS, as written. */
  css: string;
}

/** Only the settings that show in reflowed text, so that a new trim or margin leaves the cached file good. */
export function markupOptions({ design, ebook }: Settings): MarkupOptions {
  const {
    faces,
    fonts,
    colors,
    ebookScale,
    web,
    paragraphs,
    justify,
    hyphenate,
    sceneBreak,
    notes,
    contentsDepth,
  } = design;
  const text = {
    paragraphs,
    justify,
    hyphenate,
    sceneBreak,
    notes,
    contentsDepth,
    sceneBreakDrawing: design.sceneBreakDrawing,
    sceneBreakBlank: design.sceneBreakBlank,
    embedFonts: design.embedFonts,
    hyphenation: design.hyphenation,
    firstWords: design.opener.firstWords,
  };
  return {
    design: { ...text, faces, fonts, colors, ebookScale, web, styles: design.styles.reflow },
    css: ebook.css,
  };
}

/** The author's extra CSS, fit to be used. Its parser is loaded only for a book that has some. */
export async function extraCss({ css }: MarkupOptions, profile: Profile, report: Report): Promise<string> {
  if (!css.trim()) return '';
  const { cleanExtraCss } = await import('./css/extra-css.js');
  return cleanExtraCss(css, profile, report);
}
