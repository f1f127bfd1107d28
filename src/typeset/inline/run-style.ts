import type { InlineStyle, Target } from '../../book/nodes.js';
import { scriptDefaults } from '../../config/script-defaults.js';
import { NO_STYLE, type Style } from '../../config/theme/style.js';
import type { FontRequest } from '../../fonts/fonts.js';
import type { Color, TagId } from '../items.js';
import type { InlineContext, TextStyle } from './line.js';

/** How a stretch of text is set, once all the styles around it are applied. */
export interface RunStyle {
  font: FontRequest;
  size: number;
  /** Of its baseline, upwards. */
  rise: number;
  color: Color | undefined;
  tag: TagId | undefined;
  /** Code keeps its spaces, breaks by its own rules and takes no hyphen. */
  code: boolean;
  letters: TextStyle['letters'];
  /** What is drawn with it, or made of it. */
  decoration: Decoration | undefined;
}

export interface Decoration {
  underline?: boolean;
  strike?: boolean;
  highlight?: Color;
  /** Each key and each link is an object of its own, so that neighbours stay apart. */
  key?: object;
  link?: { target: Target; text: string; tag: TagId | undefined };
}

type Theme = InlineContext['theme'];

const HIGHLIGHT_COLOR = '#fbefa6';
const KEY_SCALE = 0.84;
const SMALL_CAPS_TRACKING = 0.03;

/** For an index on an index, which no font has forms for. */
const NESTED_SCRIPT = { scale: 0.75, superior: 0.3, inferior: -0.1 };

export function baseRunStyle(style: TextStyle, tag: TagId | undefined): RunStyle {
  const { family, size, lang, bold, italic, smallCaps, tracking, color, letters, underline } = style;
  const code = family === 'code';
  const numerals =
    style.numerals ?? (family === 'body' && scriptDefaults(lang).cased ? 'old-style' : 'lining');
  const font = { family, lang, bold, italic, smallCaps, tracking, numerals, literal: code };
  return {
    font,
    size,
    rise: 0,
    color,
    tag,
    code,
    letters,
    decoration: underline ? { underline } : undefined,
  };
}

/** Every look is made with its fields in one order, because the loops that read them slow down on a mix. */
export function changed(look: RunStyle, changes: Partial<RunStyle>): RunStyle {
  const { font, size, rise, color, tag, code, letters, decoration } = { ...look, ...changes };
  return { font, size, rise, color, tag, code, letters, decoration };
}

export function withFont(look: RunStyle, changes: Partial<FontRequest>): RunStyle {
  return changed(look, { font: { ...look.font, ...changes } });
}

export function decorated(look: RunStyle, decoration: Decoration): RunStyle {
  return changed(look, { decoration: { ...look.decoration, ...decoration } });
}

const SMALL_CAPS = { 'small-caps': 'lower', 'all-small-caps': 'all' } as const;

/** What a style of the theme says of letters, but for their size. What it does not state is absent. */
export function typeOf(style: Style, theme: Theme): Partial<TextStyle> {
  const type: Partial<TextStyle> = {};
  const color = theme.color(style.color);
  if (color) type.color = color;
  if (style.face) type.family = style.face;
  if (style.numerals) type.numerals = style.numerals;
  if (style.tracking !== undefined) type.tracking = style.tracking || undefined;
  for (const key of ['bold', 'italic', 'underline'] as const)
    if (style[key] !== undefined) type[key] = style[key];
  if (style.case) {
    type.smallCaps =
      style.case === 'small-caps' || style.case === 'all-small-caps' ? SMALL_CAPS[style.case] : undefined;
    type.letters = style.case === 'upper' || style.case === 'lower' ? style.case : undefined;
  }
  return type;
}

/** A stretch within a line, in a style of the theme. */
export function withStyle(look: RunStyle, style: Style, theme: Theme): RunStyle {
  if (style === NO_STYLE) return look;
  const { color = look.color, underline, letters, ...font } = typeOf(style, theme);
  const { size } = style;
  const inner = changed(withFont(look, font), {
    color,
    size: !size ? look.size : size.unit === 'pt' ? size.value : look.size * size.value,
    letters: style.case ? letters : look.letters,
  });
  const highlight = theme.color(style.background);
  if (underline === undefined && !highlight) return inner;
  return decorated(inner, { ...(underline !== undefined && { underline }), ...(highlight && { highlight }) });
}

export function asCode(look: RunStyle): RunStyle {
  if (look.code) return look;
  const { lang, bold, italic, position } = look.font;
  const font = { family: 'code', lang, bold, italic, position, literal: true } as const;
  return changed(look, { font, code: true, letters: undefined });
}

export function withRoleStyle(look: RunStyle, style: InlineStyle): RunStyle {
  switch (style) {
    case 'emphasis':
      // Emphasis within italics goes back to roman.
      return withFont(look, { italic: !look.font.italic });
    case 'strong':
      return withFont(look, { bold: true });
    case 'small-caps':
      return withFont(look, {
        smallCaps: look.font.smallCaps ?? 'lower',
        tracking: look.font.tracking ?? SMALL_CAPS_TRACKING,
      });
    case 'superscript':
      return asScript(look, 'superior');
    case 'subscript':
      return asScript(look, 'inferior');
    case 'strike':
    case 'underline':
      return decorated(look, { [style]: true });
    case 'highlight':
      return decorated(look, { highlight: HIGHLIGHT_COLOR });
    case 'keyboard':
      return changed(decorated(asCode(look), { key: {} }), { size: look.size * KEY_SCALE });
  }
}

function asScript(look: RunStyle, position: 'superior' | 'inferior'): RunStyle {
  const raised = withFont(look, { position, smallCaps: undefined, tracking: undefined });
  const outer = look.font.position;
  if (!outer) return raised;
  const { size, rise } = look;
  return changed(raised, { size: size * NESTED_SCRIPT.scale, rise: rise + size * NESTED_SCRIPT[outer] });
}
