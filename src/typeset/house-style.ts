import type { CalloutTone, Direction } from '../book/nodes.js';
import { type Customs, customsOf } from '../config/customs.js';
import type { Design } from '../config/settings.js';
import type { Color } from './items.js';

export type Medium = 'screen' | 'print';

/** Printers refuse smaller type, and readers would. */
export const SMALLEST_TYPE = 7;

/** What follows from a design and a medium, and is the same for every page of a book. */
export interface HouseStyle {
  design: Design;
  medium: Medium;
  lang: string;
  direction: Direction;
  customs: Customs;
  /** Figures that stand level are easier to tell apart, which counts for more than colour outside a novel. */
  numerals?: 'lining';
  /** Whether the design may choose italics. Some scripts have none, and readers of large print find them hard. */
  italics: boolean;
  /** The text block. Its height is a whole number of lines. */
  width: number;
  height: number;
  /** From the top of the trim to the text block. */
  top: number;
  /** The size of running heads and folios, and how far they keep from the trim. */
  furniture: { size: number; clearance: number };
  /** The thickness of the lightest rule. */
  hairline: number;
  colors: { tint: Color; rule: Color; quiet: Color; tones: Record<CalloutTone, Color> };
}

const SCREEN_COLORS: HouseStyle['colors'] = {
  tint: '#f4f4f2',
  rule: '#c4c4c0',
  quiet: '#555555',
  tones: { note: '#2b5d8c', tip: '#2e6b45', important: '#5e4590', warning: '#8a5a00', caution: '#a12f2f' },
};

/** A press cannot hold a tint of under 10%. */
const PRINT_COLORS: HouseStyle['colors'] = {
  tint: '#e5e5e5',
  rule: '#999999',
  quiet: '#000000',
  tones: { note: '#000000', tip: '#000000', important: '#000000', warning: '#000000', caution: '#000000' },
};

/** IngramSpark wants half an inch clear on every side, folios included. */
const CLEARANCE = { print: 36, screen: 10 };
const HAIRLINE = { print: 0.75, screen: 0.4 };

export function houseStyle(
  design: Design,
  medium: Medium,
  { lang, direction }: Pick<HouseStyle, 'lang' | 'direction'>,
): HouseStyle {
  const { trim, margins, leading } = design;
  const furniture = {
    size: design.theme === 'large-print' ? design.fontSize * 0.875 : typeSize(design.fontSize * 0.86),
    clearance: CLEARANCE[medium],
  };
  const top = Math.max(margins.top, furniture.clearance + furniture.size * 1.2 + leading * 0.9);
  const depth = trim.height - top - Math.max(margins.bottom, furniture.clearance + furniture.size * 1.6);
  const colors = medium === 'print' ? PRINT_COLORS : SCREEN_COLORS;
  const customs = customsOf(lang);
  return {
    design,
    medium,
    lang,
    direction,
    customs,
    numerals: design.theme === 'novel' ? undefined : 'lining',
    italics: customs.cased && design.theme !== 'large-print',
    width: trim.width - margins.inner - margins.outer,
    height: Math.max(1, Math.floor(depth / leading + 1e-6)) * leading,
    top,
    furniture,
    hairline: HAIRLINE[medium],
    colors: design.theme === 'large-print' ? { ...colors, quiet: '#000000' } : colors,
  };
}

/** The nearest size that may be printed, in quarter points. */
export function typeSize(size: number): number {
  return Math.max(SMALLEST_TYPE, Math.round(size * 4) / 4);
}

/** The size of notes, captions and the like. Large print has no small type: its readers could not read it. */
export function smallSize({ theme, fontSize }: Design, share: number): number {
  return theme === 'large-print' ? fontSize : typeSize(fontSize * share);
}

/** The leading of notes, tables and the index, which are set closer than the text. */
export function closeLeading({ customs }: HouseStyle, size: number): number {
  return size * 1.32 * customs.leading;
}
