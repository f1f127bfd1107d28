// What a theme says of how things look. Writers read these values, and decide nothing of the kind themselves.
import type { Alignment } from '../../book/nodes.js';
import type { DrawingName } from './ornaments.js';
import type { Role } from './roles.js';

/** `em` and `lines` are those of the surrounding text, and `%` is of its width. Reflowed styles have no `pt`. */
export interface Length {
  value: number;
  unit: 'em' | 'lines' | '%' | 'pt';
}

/** What a typeface is used for. The theme's `faces` and the author's `fonts` say which one it is. */
export const FACE_USES = ['body', 'heading', 'display', 'sans', 'code'] as const;
export type FaceUse = (typeof FACE_USES)[number];

/** `#rrggbb`, or a name in the theme's `colors`. */
export type ColorName = string;

/** `outer` and `inner` are for running heads and folios. Elsewhere they mean `start`. */
export type StyleAlign = 'start' | 'center' | 'end' | 'justify' | 'outer' | 'inner';

export type LetterCase = 'normal' | 'upper' | 'lower' | 'small-caps' | 'all-small-caps';

export interface Rule {
  /** The whole measure when absent. */
  width?: Length;
  /** In points. The lightest that the medium can hold when absent. */
  thickness?: number;
  /** A lighter line runs beside it. */
  double?: boolean;
  color?: ColorName;
  /** Between it and the text. */
  gap?: Length;
}

export interface Ornament {
  text: string;
  /** What is drawn in place of the text, where drawings can be shown. */
  drawing?: DrawingName;
  face?: FaceUse;
  size?: Length;
  color?: ColorName;
  /** Between it and the text. */
  gap?: Length;
}

/** What is absent is inherited from the surrounding text, or else is none. `false` takes away what another theme gave. */
export interface Style {
  face?: FaceUse;
  /** In `em` or `pt`. */
  size?: Length;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  case?: LetterCase;
  /** Extra space between letters, in ems. */
  tracking?: number;
  numerals?: 'old-style' | 'lining' | 'tabular';
  color?: ColorName;

  /** A multiple of the size; `auto` keeps the surrounding text's proportion, and `text` keeps its very lines. */
  leading?: number | 'auto' | 'text';
  align?: StyleAlign;
  hyphenate?: boolean;
  paragraphs?: 'indented' | 'spaced';
  /** Of a paragraph's first line. */
  indent?: Length;
  /** Of its other lines. */
  hang?: Length;
  insetStart?: Length;
  insetEnd?: Length;
  spaceAbove?: Length;
  spaceBelow?: Length;
  keepTogether?: boolean;
  keepWithNext?: boolean;

  background?: ColorName | false;
  border?: Rule | false;
  /** Down the side where lines start. */
  bar?: Rule | false;
  /** Inside a background, a border or a bar. Beside a lone bar, `sides` is at the start only. */
  padding?: { ends: Length; sides: Length };
  /** The radius of the corners of a background or a border. */
  corners?: Length;
  ruleAbove?: Rule | false;
  ruleBelow?: Rule | false;
  ornamentAbove?: Ornament | false;
  ornamentBelow?: Ornament | false;

  /** For what opens a page: the share of its height that stays empty above. */
  sink?: number;
  /** For the title page and a part's page: whether the background and the border take the whole text block. */
  fillPage?: boolean;
  /** For `drop-cap`: how deep it is. */
  lines?: number;
  /** For `folio`. */
  place?: 'top' | 'bottom';
  /** For `folio`: the marks before and after the number. */
  brackets?: string;
  /** For `contents`: the page number stands this far after its title, and not at the margin. */
  folioGap?: Length;
  /** For `contents`: the mark that is repeated from a title to its page number. */
  leader?: string | false;
  /** For `verse`: whether its longest line stands in the middle of the measure. */
  centerBlock?: boolean;
}

/** A style for every role, and for each of the author's classes that has one, under its name with a dot before it. */
export type Styles = Record<Role, Style> & { [className: `.${string}`]: Style | undefined };

/** `pdf` is the PDF for screens, `web` and `dark` are the HTML page, and `ebook` is EPUB and Kindle. */
export const COLOR_MEDIA = ['pdf', 'print', 'ebook', 'web', 'dark'] as const;
export type ColorMedium = (typeof COLOR_MEDIA)[number];

/** Where a colour has no value for a medium, text keeps the colour around it. */
export type Colors = Record<string, Partial<Record<ColorMedium, string>>>;

export function colorIn(medium: ColorMedium, colors: Colors, name: ColorName | false | undefined) {
  if (!name) return undefined;
  return name.startsWith('#') ? name : colors[name]?.[medium];
}

/** A role's style, with the styles of the author's classes over it in their order. */
export function styleOf(styles: Styles, role: Role | undefined, classes?: readonly string[]): Style {
  const own = role ? styles[role] : NO_STYLE;
  if (!classes?.some((name) => styles[`.${name}`])) return own;
  return Object.assign({}, own, ...classes.map((name) => styles[`.${name}`]));
}

export const NO_STYLE: Style = Object.freeze({});

/** Reflowed text has no page, so lines and shares of a page are reckoned in ems as on a usual screen. */
export const SCREEN_EMS = { line: 1.5, width: 26, height: 24 };

export function inEms(length: Length | undefined): number {
  if (!length) return 0;
  return (
    length.value *
    (length.unit === 'lines' ? SCREEN_EMS.line : length.unit === '%' ? SCREEN_EMS.width / 100 : 1)
  );
}

/** What a rule, an ornament or a box has where its style does not say. */
export const USUAL = {
  gap: { value: 0.5, unit: 'lines' },
  padding: { ends: { value: 0.5, unit: 'em' }, sides: { value: 0.8, unit: 'em' } },
  barThickness: 2,
} as const;

export function isFramed({ background, border, bar }: Style): boolean {
  return Boolean(background || border || bar);
}

/** Whether it draws anything but text. */
export function isDecorated(style: Style): boolean {
  const { ruleAbove, ruleBelow, ornamentAbove, ornamentBelow } = style;
  return isFramed(style) || Boolean(ruleAbove || ruleBelow || ornamentAbove || ornamentBelow);
}

export function alignOf({ align }: Style): Exclude<StyleAlign, 'outer' | 'inner'> | undefined {
  return align === 'outer' || align === 'inner' ? 'start' : align;
}

/** A cell's own alignment comes first, then that of a column which has one, and then that of a heading's style. */
export function cellAlignment(
  own: Alignment | undefined,
  column: Alignment = 'start',
  heading?: Style,
): Alignment {
  const styled = heading?.align === 'center' || heading?.align === 'end' ? heading.align : 'start';
  return own ?? (column === 'start' ? styled : column);
}
