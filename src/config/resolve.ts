import { diagnostic, type Report } from '../diagnostics/diagnostic.js';
import type { Design, Settings, ThemeName } from './settings.js';
import type { StatedSettings } from './stated.js';
import { defaultSettings, themeAt } from './themes.js';
import { inches } from './trim.js';

/** The smallest text block in which a heading, a nested list or a note can still be set. */
const FEWEST_EMS = 10;
const FEWEST_LINES = 8;

/** The theme at the stated trim and size, under everything else that was stated. */
export function resolveSettings(
  stated: StatedSettings,
  usualTheme: ThemeName,
  { fonts, css }: { fonts: Design['fonts']; css: string },
  report: Report,
): Settings {
  const { values } = stated;
  const theme = themeAt(values.theme ?? usualTheme, values.trim, values['font-size'], values.lang);
  const { leading = { points: theme.leading }, 'chapter-opener': opener = {} } = values;
  const design: Design = {
    ...theme,
    margins: { ...theme.margins, ...values.margins },
    leading: 'points' in leading ? leading.points : Math.round(leading.multiple * theme.fontSize * 100) / 100,
    fonts,
    headings: values.headings ?? theme.headings,
    paragraphs: values.paragraphs ?? theme.paragraphs,
    justify: values.justify ?? theme.justify,
    hyphenate: values.hyphenate ?? theme.hyphenate,
    opener: {
      align: opener.align ?? theme.opener.align,
      sink: opener.sink ?? theme.opener.sink,
      firstWords: opener['first-words'] ?? theme.opener.firstWords,
    },
    runningHeads: { ...theme.runningHeads, ...values['running-heads'] },
    sceneBreak: values['scene-break'] ?? theme.sceneBreak,
    notes: values.notes ?? theme.notes,
    contentsDepth: values['contents-depth'] ?? theme.contentsDepth,
  };
  refuseUnusable(design, stated, report);
  const { print, ebook } = defaultSettings();
  return {
    design,
    print: { ...print, ...values.print },
    ebook: { css, pageList: values.epub?.['page-list'] ?? ebook.pageList },
  };
}

function refuseUnusable(
  { trim, margins, fontSize, leading }: Design,
  { placeOf }: StatedSettings,
  report: Report,
): void {
  if (leading < fontSize) {
    const message = `Lines ${leading}pt apart would overlap, since the font size is ${fontSize}pt.`;
    report(
      diagnostic('bad-setting', message, placeOf('leading'), 'A leading of 1.3 to 1.5 suits most books.'),
    );
  }
  const width = Math.max(0, trim.width - margins.inner - margins.outer);
  const height = Math.max(0, trim.height - margins.top - margins.bottom);
  if (width >= FEWEST_EMS * fontSize && height >= FEWEST_LINES * leading) return;
  report(
    diagnostic(
      'bad-setting',
      `The margins leave ${inches(width)}x${inches(height)} in of a ${inches(trim.width)}x${inches(trim.height)} in page, too little for ${fontSize}pt text on ${leading}pt lines.`,
      placeOf('margins') ?? placeOf('font-size') ?? placeOf('leading') ?? placeOf('trim'),
      `It needs ${inches(FEWEST_EMS * fontSize)}x${inches(FEWEST_LINES * leading)} in. Choose smaller margins or type, or a larger trim.`,
    ),
  );
}
