import type { Dimension, Marker, StyleName } from '../tex/nodes.js';
import type { MathElement } from './element.js';

/** What holds at one place in a formula. */
export interface Style {
  /** TeX's four: display, text, script and scriptscript. */
  level: number;
  /** The command that chose the alphabet of mathematics, without its backslash. */
  font?: string;
  /** Set by `\boldsymbol`, which makes any alphabet bold. */
  bold?: boolean;
  text: TextFont;
  /** How many groups it lies in. */
  depth: number;
  /** Shared by the whole formula. */
  found: Found;
}

export interface TextFont {
  family?: 'sans' | 'mono' | 'caps';
  bold?: boolean;
  italic?: boolean;
}

/** What a formula says of the book around it, in the order in which it is met. */
export interface Found {
  markers: Marker[];
  references: string[];
}

export const LEVELS: Record<StyleName, number> = { display: 0, text: 1, script: 2, scriptscript: 3 };

/** The size of each level, as the math font has it. */
const SCALES = [1, 1, 0.7, 0.55];

export const inScript = (style: Style): Style => ({ ...style, level: style.level < 2 ? 2 : 3 });

/** The attributes that take MathML from one level to another. */
export function levelAttributes(from: number, to: number): MathElement['attributes'] {
  const [depthBefore, depth] = [Math.max(0, from - 1), Math.max(0, to - 1)];
  return {
    displaystyle: (from === 0) === (to === 0) ? undefined : String(to === 0),
    scriptlevel: depth === depthBefore ? undefined : String(depth),
  };
}

/** In ems of ten points, as in a book set by TeX. */
const UNITS: Record<string, number> = {
  em: 1,
  ex: 0.45,
  pt: 0.1,
  bp: 0.1004,
  px: 0.0625,
  pc: 1.2,
  dd: 0.107,
  cc: 1.284,
  nd: 0.1067,
  nc: 1.28,
  sp: 0.1 / 65536,
  mm: 0.2845,
  cm: 2.845,
  in: 7.227,
};

/** A length in ems of the type at this level. Only `mu` shrinks with the scripts. */
export function emsOf({ number, unit }: Dimension, { level }: Style): number {
  return unit === 'mu' ? number / 18 : (number * (UNITS[unit] ?? 0)) / (SCALES[level] ?? 1);
}
