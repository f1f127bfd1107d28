import type { Direction } from '../book/nodes.js';
import { type ScriptDefaults, scriptDefaults } from '../config/script-defaults.js';
import type { Design } from '../config/settings.js';
import { type ColorName, colorIn, type Style, type Styles } from '../config/theme/style.js';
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
  script: ScriptDefaults;
  styles: Styles;
  /** One of the theme's colours, as this medium has it. */
  color(name: ColorName | false | undefined): Color | undefined;
  /** The text block. Its height is a whole number of lines. */
  width: number;
  height: number;
  /** From the top of the trim to the text block. */
  top: number;
  /** The size of running heads and folios, and how far they keep from the trim. */
  furniture: { size: number; clearance: number };
  /** The thickness of the lightest rule. */
  hairline: number;
}

/** IngramSpark wants half an inch clear on every side, folios included. */
const CLEARANCE = { print: 36, screen: 10 };
const HAIRLINE = { print: 0.75, screen: 0.4 };

export function houseStyle(
  design: Design,
  medium: Medium,
  { lang, direction }: Pick<HouseStyle, 'lang' | 'direction'>,
): HouseStyle {
  const { trim, margins, leading } = design;
  const styles = design.styles.paged;
  const furniture = {
    size: Math.max(sizeOnPage(design, styles['running-head']), sizeOnPage(design, styles.folio)),
    clearance: CLEARANCE[medium],
  };
  const top = Math.max(margins.top, furniture.clearance + furniture.size * 1.2 + leading * 0.9);
  const depth = trim.height - top - Math.max(margins.bottom, furniture.clearance + furniture.size * 1.6);
  return {
    design,
    medium,
    lang,
    direction,
    script: scriptDefaults(lang),
    styles,
    color: (name) => colorIn(medium === 'print' ? 'print' : 'pdf', design.colors, name),
    width: trim.width - margins.inner - margins.outer,
    height: Math.max(1, Math.floor(depth / leading + 1e-6)) * leading,
    top,
    furniture,
    hairline: HAIRLINE[medium],
  };
}

/** The nearest size that may be printed, in quarter points. */
export function typeSize(size: number): number {
  return Math.max(SMALLEST_TYPE, Math.round(size * 4) / 4);
}

/** The size of what stands in no other text. */
export function sizeOnPage({ fontSize }: Design, { size }: Style): number {
  return typeSize(!size ? fontSize : size.unit === 'pt' ? size.value : fontSize * size.value);
}
