import { hexColorOf } from '../../config/css-color.js';
import type { MathFace } from '../../fonts/math-face.js';
import type { MathElement } from '../mathml/element.js';
import type { Box } from './box.js';
import type { Constant, MathTable } from './math-table.js';

/** What an element inherits. */
export interface Context {
  /** Of its type, in ems of the surrounding text. */
  size: number;
  /** 0 in the text, 1 in a script and 2 in a script's script. */
  depth: number;
  display: boolean;
  /** Under a bar or a radical, where superscripts stand lower. */
  cramped: boolean;
  color?: string;
  variant?: string;
  setting: Setting;
}

/** What holds for a whole formula. */
export interface Setting {
  face: MathFace;
  table: MathTable;
  /** The width of text that the math font lacks. */
  measure(text: string): number;
  layOut(element: MathElement, context: Context, stretch?: Stretch): Box;
  /** A wider table has its cells broken into lines. */
  tableWidth: number;
}

/** What a stretchy operator is to cover. */
export type Stretch = { ascent: number; descent: number } | { width: number };

/** One of the font's constants, at the size of the context. */
export const constant = ({ size, setting }: Context, name: Constant) => size * setting.table.constants[name];

export const layOut = (element: MathElement | undefined, context: Context, stretch?: Stretch): Box =>
  context.setting.layOut(
    element ?? { name: 'mrow', attributes: {}, children: [], text: '' },
    context,
    stretch,
  );

/** Every field is named, so that the engine sees one shape of object. */
export function atDepth(context: Context, wanted: number): Context {
  const { display, cramped, color, variant, setting } = context;
  const { scales } = setting.table;
  const depth = Math.max(0, Math.min(2, wanted));
  const size = (context.size * (scales[depth] ?? 1)) / (scales[context.depth] ?? 1);
  return { size, depth, display, cramped, color, variant, setting };
}

export function inScript(context: Context, cramped = context.cramped): Context {
  const inner = atDepth(context, context.depth + 1);
  inner.display = false;
  inner.cramped = cramped;
  return inner;
}

/** Applies the attributes that any element may have. */
export function inherit(outer: Context, { attributes }: MathElement): Context {
  const { displaystyle, scriptlevel, mathsize, mathcolor, mathvariant } = attributes;
  if (!(displaystyle || scriptlevel || mathsize || mathcolor || mathvariant)) return outer;
  const depth = (/^[+-]/.test(scriptlevel ?? '') ? outer.depth : 0) + Number(scriptlevel);
  const context = atDepth(outer, Number.isInteger(depth) ? depth : outer.depth);
  if (displaystyle) context.display = displaystyle === 'true';
  const size = lengthOf(mathsize, context, context.size);
  if (size && size > 0) context.size = size;
  context.color = hexColorOf(mathcolor) ?? outer.color;
  context.variant = mathvariant ?? outer.variant;
  return context;
}

/** In ems of the type at hand. Fixed lengths are taken beside type of ten points. */
const UNITS: Record<string, number> = {
  em: 1,
  ex: 0.45,
  mu: 1 / 18,
  pt: 0.1,
  px: 0.0625,
  pc: 1.2,
  mm: 0.284,
  cm: 2.84,
  in: 7.2,
};

/** MathML 3's names for one to seven eighteenths of an em. */
const NAMED_SPACES = ['veryverythin', 'verythin', 'thin', 'medium', 'thick', 'verythick', 'veryverythick'];

/** A percentage, or a number without a unit, is a share of `whole`. */
export function lengthOf(value: string | undefined, { size }: Context, whole = 0): number | undefined {
  if (value === undefined) return undefined;
  const [, number, unit = ''] = /^\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*([a-z%]*)/.exec(value) ?? [];
  if (number === undefined) {
    const eighteenths = NAMED_SPACES.indexOf(value.replace(/^negative|mathspace$/g, '')) + 1;
    return eighteenths ? ((value.startsWith('negative') ? -size : size) * eighteenths) / 18 : undefined;
  }
  if (Object.hasOwn(UNITS, unit)) return Number(number) * size * (UNITS[unit] ?? 1);
  return (Number(number) * whole) / (unit === '%' ? 100 : 1);
}

/** The declarations of an element's `style`. */
export function stylesOf({ attributes }: MathElement): Record<string, string | undefined> {
  return Object.fromEntries(
    attributes.style?.split(';').map((rule) => rule.split(':').map((part) => part.trim())) ?? [],
  );
}
