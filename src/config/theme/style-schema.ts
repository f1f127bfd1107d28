// How a theme file writes a style.

import * as z from 'zod/mini';
import { parseLength } from '../trim.js';
import { choice, convert, flag, group, percentage, scalar, setting, text, wholeNumber } from '../values.js';
import { ornamentNamed } from './ornaments.js';
import { FACE_USES, type Length, type Ornament, type Rule } from './style.js';

/** Stands for the indent of a paragraph, which depends on the book's script. */
export const INDENT = 'indent';

/** The most of each unit that still leaves a page to set text on. */
const LARGEST: Record<Length['unit'], number> = { em: 20, lines: 20, '%': 100, pt: 240 };

function readLength(typed: string): Length | undefined {
  if (typed === '0') return { value: 0, unit: 'em' };
  const [, amount, word] = /^(\d+(?:\.\d+)?|\.\d+) ?(em|%|lines?)$/i.exec(typed) ?? [];
  const value = amount ? Number(amount) : parseLength(typed);
  const unit = (word?.toLowerCase().replace(/^line$/, 'lines') ?? 'pt') as Length['unit'];
  return value !== undefined && value <= LARGEST[unit] ? { value, unit } : undefined;
}

const A_LENGTH: z.core.JSONSchema.BaseSchema = { type: ['string', 'number'] };

const length = scalar('a length such as 1.5em, 2 lines, 10% or 12pt', A_LENGTH, readLength);

const inset = scalar('a length such as 1.5em, 10% or 12pt, or "indent"', A_LENGTH, (typed) =>
  typed === INDENT ? INDENT : readLength(typed),
);

const size = scalar('a size from 0.2em to 12em, or from 5pt to 144pt', { type: 'string' }, (typed) => {
  const found = readLength(typed);
  const [least, most] = found?.unit === 'em' ? [0.2, 12] : found?.unit === 'pt' ? [5, 144] : [1, 0];
  return found && found.value >= least && found.value <= most ? found : undefined;
});

const tracking = scalar('a length from -0.1em to 1em', A_LENGTH, (typed) => {
  const ems = Number(/^(-?\d*\.?\d+) ?em$|^0$/.exec(typed)?.[0].replace('em', ''));
  return ems >= -0.1 && ems <= 1 ? ems : undefined;
});

const leading = scalar('a multiple of the size from 0.8 to 3, "auto" or "text"', A_LENGTH, (typed) => {
  if (typed === 'auto' || typed === 'text') return typed;
  return Number(typed) >= 0.8 && Number(typed) <= 3 ? Number(typed) : undefined;
});

const padding = scalar('a length, or one for the ends and one for the sides', A_LENGTH, (typed) => {
  const lengths = typed.split(/\s+(?=[\d.])/).map(readLength);
  const [ends, sides = ends] = lengths;
  return ends && sides && lengths.length <= 2 && lengths.every(Boolean) ? { ends, sides } : undefined;
});

function readHex(typed: string): string | undefined {
  if (/^#[\da-f]{3}$/i.test(typed)) return typed.replace(/\w/g, '$&$&').toLowerCase();
  return /^#[\da-f]{6}$/i.test(typed) ? typed.toLowerCase() : undefined;
}

export const hexColor = scalar('a colour such as "#8a1c1c"', { type: 'string' }, readHex);

const color = scalar(
  'a colour such as "#8a1c1c", or a name from "colors"',
  { type: 'string' },
  (typed) => readHex(typed) ?? (/^[a-z][\w-]*$/.test(typed) ? typed : undefined),
);

const thickness = scalar('a thickness from 0.1pt to 12pt', { type: 'string' }, (typed) => {
  const points = parseLength(typed);
  return points !== undefined && points >= 0.1 && points <= 12 ? points : undefined;
});

const isNone = (typed: string) => /^(none|false|no|off)$/i.test(typed);
const TEXT_OR_FLAG: z.core.JSONSchema.BaseSchema = { type: ['string', 'boolean'] };

const rule = z.union([
  scalar('true, none or a width', TEXT_OR_FLAG, (typed): Rule | false | undefined => {
    const width = readLength(typed);
    return isNone(typed) ? false : /^(true|yes|on)$/i.test(typed) ? {} : width && { width };
  }),
  group({
    width: z.optional(length),
    thickness: z.optional(thickness),
    double: z.optional(flag),
    color: z.optional(color),
    gap: z.optional(length),
  }),
]);

const face = choice(...FACE_USES);

const ornament = z.union([
  convert(text, (typed): Ornament | false => !isNone(typed) && ornamentNamed(typed)),
  convert(
    group({
      text,
      face: z.optional(face),
      size: z.optional(size),
      color: z.optional(color),
      gap: z.optional(length),
    }),
    (stated): Ornament => ({ ...stated, ...ornamentNamed(stated.text) }),
  ),
]);

const PROPERTIES = {
  face: setting('Which of the theme’s faces sets it.', face),
  size: setting('The size of its type.', size),
  bold: setting('Whether it is bold.', flag),
  italic: setting('Whether it is in italics.', flag),
  underline: setting('Whether it is underlined.', flag),
  case: setting('Its letters.', choice('normal', 'upper', 'lower', 'small-caps', 'all-small-caps')),
  tracking: setting('Extra space between its letters.', tracking),
  numerals: setting('Its figures.', choice('old-style', 'lining', 'tabular')),
  color: setting('The colour of its text.', color),
  leading: setting('From line to line.', leading),
  align: setting(
    'Where its lines stand. "opener" is wherever chapter titles do.',
    choice('start', 'center', 'end', 'justify', 'opener', 'outer', 'inner'),
  ),
  hyphenate: setting('Whether its words may be divided.', flag),
  paragraphs: setting('How its paragraphs are told apart.', choice('indented', 'spaced')),
  indent: setting('The indent of a paragraph’s first line.', inset),
  hang: setting('The indent of its other lines.', inset),
  inset: setting('The room at both of its sides.', inset),
  'inset-start': setting('The room at the side where lines start.', inset),
  'inset-end': setting('The room at the side where lines end.', inset),
  'space-above': setting('The space above it.', length),
  'space-below': setting('The space below it.', length),
  'keep-together': setting('Whether it stays on one page.', flag),
  'keep-with-next': setting('Whether it stays on the page of what follows.', flag),
  background: setting(
    'The colour behind it, or none.',
    convert(color, (name) => !isNone(name) && name),
  ),
  border: setting('A rule around it.', rule),
  bar: setting('A rule down the side where lines start.', rule),
  padding: setting('The room inside a background, a border or a bar.', padding),
  corners: setting('The radius of the corners of a background or a border.', length),
  'rule-above': setting('A rule above it.', rule),
  'rule-below': setting('A rule below it.', rule),
  'ornament-above': setting('An ornament above it.', ornament),
  'ornament-below': setting('An ornament below it.', ornament),
  sink: setting('The share of the page that stays empty above it, where it opens one.', percentage(60)),
  'fill-page': setting(
    'Whether the background and the border of a title page or a part take its whole page.',
    flag,
  ),
  lines: setting('How many lines deep a drop capital is.', wholeNumber(2, 5)),
  place: setting('Where the page number stands.', choice('top', 'bottom')),
  brackets: setting('The marks before and after a page number, with a space between them.', text),
  'folio-gap': setting(
    'The space from a title in the contents to its page number, which then follows it.',
    length,
  ),
  leader: setting(
    'The mark that leads from a title in the contents to its page number, or none.',
    convert(text, (mark) => !isNone(mark) && mark),
  ),
  'center-block': setting('Whether the longest line of verse stands in the middle.', flag),
};

const properties = group(PROPERTIES);

export const style = group({
  ...PROPERTIES,
  paged: setting('What holds only in PDFs.', properties),
  reflow: setting('What holds only in ebooks and HTML.', properties),
  caseless: setting('What holds in scripts that have no capitals or italics.', properties),
});

export type StatedProperties = z.output<typeof properties>;
export type StatedStyle = z.output<typeof style>;
