import { diagnostic, type Report } from '../diagnostics/diagnostic.js';
import { runningHeadsDesign, sceneBreakDesign } from './opener-settings.js';
import { inPoints, pageDesign } from './page.js';
import type { Stated } from './schema.js';
import { scriptDefaults } from './script-defaults.js';
import type { Design, PrintSettings, Proportions, Settings } from './settings.js';
import type { StatedSettings } from './stated.js';
import { cascade } from './theme/cascade.js';
import { FAMILIES } from './theme/families.js';
import type { Theme, ThemeFile } from './theme/schema.js';
import type { Colors } from './theme/style.js';
import { bundledTheme } from './theme/theme.js';
import { inches } from './trim.js';

/** The smallest text block in which a heading, a nested list or a note can still be set. */
const FEWEST_EMS = 10;
const FEWEST_LINES = 8;

/** The theme, under everything that the author stated. */
export function resolveSettings(
  stated: StatedSettings,
  theme: Theme,
  { fonts, css }: { fonts: Design['fonts']; css: string },
  report: Report,
): Settings {
  const { values } = stated;
  const design = resolveDesign(theme, values, fonts);
  refuseUnusable(design, stated, report);
  return {
    ...(values.store && { store: values.store }),
    design,
    print: printSettings(values),
    ebook: { css, pageList: values.epub?.['page-list'] ?? false },
    ...(values.contact && { contact: values.contact.flatMap((lines) => lines.trim().split(/\s*\n\s*/)) }),
  };
}

/** All but the profile, which is a file to be read. */
function printSettings({ print = {}, store }: Stated): PrintSettings {
  const { standard = store === 'ingram' ? 'pdf/x-1a' : 'none', profile: _file, ...stated } = print;
  return { bleed: false, color: false, paper: 'white', ...stated, ...(standard !== 'none' && { standard }) };
}

/** The settings of a book that states none but its theme. */
export function defaultSettings(theme = 'novel'): Settings {
  const stated = { values: {}, placeOf: () => undefined };
  return resolveSettings(stated, bundledTheme(theme), { fonts: { fallback: [] }, css: '' }, () => {});
}

export function resolveDesign(theme: Theme, values: Stated, fonts: Design['fonts']): Design {
  const files: readonly (ThemeFile | Stated)[] = [...theme, values];
  const proportions = proportionsOf(theme, values);
  const page = pageDesign(proportions, { ...values, trim: files.findLast(({ trim }) => trim)?.trim });
  const headings = latest(files, (file) => file.headings);
  const paragraphs = latest(files, (file) => file.paragraphs);
  const opener = {
    align: latest(files, (file) => file['chapter-opener']?.align),
    sink: latest(files, (file) => file['chapter-opener']?.sink),
  };
  const { align, sink } = values['chapter-opener'] ?? {};
  const statedOpener = { ...(align && { align }), ...(sink !== undefined && { sink }) };
  const script = scriptDefaults(values.lang ?? 'en');
  const messages = latest(files, (file) => file.messages);
  const settings = { headings, paragraphs, messages, opener, statedOpener, script, fontSize: page.fontSize };
  return {
    ...page,
    proportions,
    styles: { paged: cascade(theme, 'paged', settings), reflow: cascade(theme, 'reflow', settings) },
    colors: colorsOf(theme),
    faces: facesOf(theme, headings, values.faces),
    embedFonts: values['embed-fonts'] ?? (values.faces ? true : latest(theme, (file) => file['embed-fonts'])),
    coverDesign: latest(theme, (file) => file['cover-design']),
    ebookScale: theme.findLast(({ ebook }) => ebook?.scale)?.ebook?.scale ?? 1,
    web: {
      phoneSize: latest(theme, ({ web }) => web?.['phone-size']),
      desktopSize: latest(theme, ({ web }) => web?.['desktop-size']),
      measure: latest(theme, ({ web }) => web?.measure),
    },
    fonts,
    paragraphs,
    justify: latest(files, (file) => file.justify),
    hyphenate: latest(files, (file) => file.hyphenate),
    ...(values.hyphenation && { hyphenation: values.hyphenation.flat() }),
    opener: { firstWords: latest(files, (file) => file['chapter-opener']?.['first-words']) },
    chapterStart: latest(files, (file) => file['chapter-start']),
    ...runningHeadsDesign({
      left: latest(files, (file) => file['running-heads']?.left),
      right: latest(files, (file) => file['running-heads']?.right),
    }),
    ...sceneBreakDesign(latest(files, (file) => file['scene-break'])),
    notes: latest(files, (file) => file.notes),
    contentsDepth: latest(files, (file) => file['contents-depth']),
    printedContents: latest(files, (file) => file['printed-contents']),
  };
}

/** What the last file that states it says. The base theme states all that is asked for in this way. */
function latest<File, Value>(files: readonly File[], read: (file: File) => Value | undefined): Value {
  const value = files.map(read).findLast((found) => found !== undefined);
  if (value === undefined) throw new Error(`The base theme has no value for ${read}.`);
  return value;
}

function proportionsOf(theme: Theme, values: Stated): Proportions {
  const fontSize = latest(theme, (file) => file['font-size']);
  // A leading in points goes with the size of its own file, and grows if a later file changes only the size.
  const leaded = theme.slice(0, theme.findLastIndex(({ leading }) => leading) + 1);
  const leadedSize = latest(leaded, (file) => file['font-size']);
  const margin = (side: keyof Proportions['margins']) => latest(theme, ({ margins }) => margins?.[side]);
  // A size goes with the face of its own file. In another face, the text keeps its look and its room.
  const scaleOf = (files: readonly (ThemeFile | Stated)[]) =>
    FAMILIES[latest(files, ({ faces }) => faces?.body)].scale ?? 1;
  const sized = theme.slice(0, theme.findLastIndex((file) => file['font-size']) + 1);
  const scale = scaleOf([...theme, values]) / scaleOf(sized);
  return {
    fontSize: fontSize * scale,
    leading: (latest(leaded, ({ leading }) => inPoints(leading, leadedSize)) * fontSize) / leadedSize,
    margins: { top: margin('top'), bottom: margin('bottom'), inner: margin('inner'), outer: margin('outer') },
    measure: latest(theme, (file) => file.measure) / scale,
    keepSize: theme.findLast((file) => 'keep-size' in file)?.['keep-size'] ?? false,
  };
}

function colorsOf(theme: Theme): Colors {
  const colors = new Map<string, Colors[string]>();
  for (const [name, media] of theme.flatMap((file) => Object.entries(file.colors ?? {}))) {
    colors.set(name, { ...colors.get(name), ...media });
  }
  return Object.fromEntries(colors);
}

/** A theme's faces for headings and titles hold until `headings` is changed. Then the sans or the text's face does. */
function facesOf(theme: Theme, headings: 'serif' | 'sans', stated: Stated['faces']): Design['faces'] {
  const body = stated?.body ?? latest(theme, ({ faces }) => faces?.body);
  const sans = stated?.sans ?? latest(theme, ({ faces }) => faces?.sans);
  const changedAt = theme.findLastIndex((file) => (file.headings ?? headings) !== headings);
  const since = theme.slice(changedAt + 1);
  const current = changedAt < 0 || since.some((file) => file.headings) ? since : [];
  const own = (use: 'heading' | 'display') => current.findLast(({ faces }) => faces?.[use])?.faces?.[use];
  const heading = stated?.heading ?? own('heading') ?? (headings === 'sans' ? sans : body);
  return {
    body,
    heading,
    display: stated?.display ?? stated?.heading ?? own('display') ?? heading,
    sans,
    code: stated?.code ?? latest(theme, ({ faces }) => faces?.code),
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
