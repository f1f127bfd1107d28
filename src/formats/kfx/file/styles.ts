import type { Direction } from '../../../book/nodes.js';
import type { Style, Width } from '../story/elements.js';
import type { Fragments, Name } from './fragments.js';
import { decimal, type Fields, type Ion, list, string, struct, symbol } from './ion.js';
import { FIELD } from './symbols.js';

const STYLE_NAME = 173;
const UNIT = 306;
const UNITS = { em: 308, rem: 505, line: 310, '%': 314, pt: 318 };
export const LINE_HEIGHT = 1.2;

const NORMAL = 350;
const SOLID = symbol(328);
const AVOID = symbol(353);
export const CENTER = symbol(320);
/** A yellow that lets through enough of a white page or a black one for the text to be read. */
const HIGHLIGHT = 0x66ffd54f;

export function length(value: number, unit: keyof typeof UNITS): Ion {
  return struct({ [FIELD.value]: decimal(value), [UNIT]: symbol(UNITS[unit]) });
}

export function directionValue(direction: Direction): Ion {
  return symbol(direction === 'rtl' ? 375 : 376);
}

/** Vertical space is in lines, so that it follows the reader's spacing. */
const lines = (ems: number) => length(ems / LINE_HEIGHT, 'line');
const width = ({ value, unit }: Width) => length(value, unit);

type Values = Required<Style>;

/** The fields that each property becomes. */
const PROPERTIES: { [Property in keyof Values]: (value: Values[Property]) => Fields } = {
  lang: (tag) => ({ 10: string(tag.toLowerCase()) }),
  direction: (direction) => ({ 192: directionValue(direction) }),
  family: (name) => ({ 11: string(name) }),
  color: (hex) => ({ 19: Number.parseInt(`ff${hex.slice(1)}`, 16) }),
  letters: () => ({}),
  italic: (on) => ({ 12: symbol(on ? 382 : NORMAL) }),
  bold: (on) => ({ 13: symbol(on ? 361 : NORMAL) }),
  // Sizes in points would ignore the reader's setting, and sizes in ems would multiply.
  size: (size) => ({ 16: length(size, 'rem') }),
  underline: () => ({ 23: SOLID }),
  strike: () => ({ 27: SOLID }),
  highlight: () => ({ 21: HIGHLIGHT }),
  shift: (shift) => ({ 44: symbol(shift === 'superscript' ? 370 : 371) }),
  raise: (ems) => ({ 31: length(ems, 'em') }),
  smallCaps: () => ({ 583: symbol(369) }),
  align: (side) => ({ 34: { left: symbol(59), center: CENTER, right: symbol(61) }[side] }),
  indent: (ems) => ({ 36: length(ems, 'em') }),
  hyphenate: (on) => ({ 127: symbol(on ? 383 : 349) }),
  marginTop: (ems) => ({ 47: lines(ems) }),
  marginLeft: (ems) => ({ 48: length(ems, 'em') }),
  marginBottom: (ems) => ({ 49: lines(ems) }),
  marginRight: (ems) => ({ 50: length(ems, 'em') }),
  padding: (ems) => ({ 52: lines(ems), 53: length(ems, 'em'), 54: lines(ems), 55: length(ems, 'em') }),
  border(side) {
    if (side === 'all') return { 88: SOLID, 93: length(0.5, 'pt') };
    const bar = length(2, 'pt');
    return side === 'left' ? { 90: SOLID, 95: bar } : { 92: SOLID, 97: bar };
  },
  width: (value) => ({ 56: width(value) }),
  maxWidth: (value) => ({ 65: width(value) }),
  centered: () => ({ 580: CENTER }),
  float: (side) => ({ 140: symbol(side === 'left' ? 59 : 61) }),
  keepTogether: () => ({ 135: AVOID }),
  keepWithNext: () => ({ 788: AVOID }),
  newPage: () => ({ 789: symbol(352) }),
  role: (role) => ({ 761: list([symbol({ heading: 760, figure: 282, caption: 453 }[role])]) }),
  columnSpan: (count) => ({ 148: count }),
  rowSpan: (count) => ({ 149: count }),
  cellAlign: (edge) => ({ 633: symbol(edge === 'top' ? 58 : 60) }),
  dropCap: ({ characters, lines: depth }) => ({ 125: depth, 126: characters }),
};

function fieldsOf<Property extends keyof Values>(property: Property, style: Partial<Values>): Fields {
  const value = style[property];
  return value === undefined ? {} : PROPERTIES[property](value);
}

/** Gives the name of a style's fragment, which it adds the first time. Equal styles share one. */
export function styleNamer(fragments: Fragments): (style: Style) => Ion {
  const byContent = new Map<Ion, Name>();
  const bySpelling = new Map<string, Ion>();

  function nameOf(style: Style): Name {
    const properties = Object.keys(style) as (keyof Style)[];
    const fields: Fields = Object.assign({}, ...properties.map((property) => fieldsOf(property, style)));
    const known = byContent.get(struct(fields));
    if (known) return known;
    const name = fragments.nextName('s');
    byContent.set(struct(fields), name);
    fragments.add('style', struct({ ...fields, [STYLE_NAME]: symbol(name.id) }), name);
    return name;
  }

  // Thousands of paragraphs have a handful of styles, and spelling one out is much quicker than encoding it.
  return (style) => {
    const spelling = JSON.stringify(style);
    const name = bySpelling.get(spelling) ?? symbol(nameOf(style).id);
    bySpelling.set(spelling, name);
    return name;
  };
}
