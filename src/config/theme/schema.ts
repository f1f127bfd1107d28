// How a theme file is written.
import * as z from 'zod/mini';
import { DESIGN } from '../schema.js';
import { choice, convert, each, flag, group, list, published, scalar, setting, text } from '../values.js';
import { COVER_DESIGNS } from './cover-designs.js';
import { ROLE_DESCRIPTIONS, ROLES } from './roles.js';
import { COLOR_MEDIA, type Colors } from './style.js';
import { hexColor, style } from './style-schema.js';

function amount(least: number, most: number, unit: string) {
  return scalar(`a number of ${unit} from ${least} to ${most}`, { type: ['number', 'string'] }, (typed) => {
    const value = Number(typed.replace(/ ?r?em$/, ''));
    return value >= least && value <= most ? value : undefined;
  });
}

/** One value is for every medium but the dark page, where a colour that suits white paper would not be seen. */
const color = z.union([
  convert(hexColor, (hex): Colors[string] => ({ pdf: hex, print: hex, ebook: hex, web: hex })),
  each(COLOR_MEDIA, hexColor),
]);

/** Its keys are checked afterwards, so that a slip is met with the nearest role. */
const styles = z.record(z.string(), style, { error: 'a group of styles, by role or by .class' });
published.add(styles, {
  propertyNames: {
    anyOf: [
      ...ROLES.map((role) => ({ const: role, description: ROLE_DESCRIPTIONS[role] })),
      { pattern: '^\\.' },
    ],
  },
});

const condition = group({
  headings: DESIGN.headings,
  paragraphs: DESIGN.paragraphs,
  messages: DESIGN.messages,
  align: setting('Where chapter titles stand.', choice('center', 'start')),
  styles,
});

const { theme, ...DEFAULTS } = DESIGN;

export const themeSchema = group({
  description: setting('What the theme is for, in one line.', text),
  extends: setting('The theme that it starts from: a bundled one, or a file.', theme.def.innerType),
  ...DEFAULTS,
  measure: setting(
    'The longest line that still reads well. A wider page gets wider margins.',
    amount(16, 60, 'ems'),
  ),
  'keep-size': setting('Whether type stays as large as the text, on any page and in any role.', flag),
  colors: setting(
    'Colours by name, for styles to use.',
    z.record(z.string(), color, { error: 'a group of colours' }),
  ),
  'cover-design': setting('The cover of a book without art.', choice(...COVER_DESIGNS)),
  ebook: setting(
    'EPUB and Kindle.',
    group({ scale: setting('The size of the text, over the reader’s own choice.', amount(0.8, 2, 'times')) }),
  ),
  web: setting(
    'The HTML page.',
    group({
      'phone-size': setting('The size of the text on a phone.', amount(0.75, 3, 'rems')),
      'desktop-size': setting('The size of the text on a desktop.', amount(0.75, 3, 'rems')),
      measure: setting('The length of a line.', amount(16, 80, 'ems')),
    }),
  ),
  styles: setting('How things look, by role or by the author’s .class.', styles),
  when: setting('Styles that hold only while some settings have these values.', list(condition)),
});

/** One theme file, valid but without what it extends. */
export type ThemeFile = z.output<typeof themeSchema>;

/** The files of a theme, from the base to the one that was chosen. */
export type Theme = readonly ThemeFile[];
