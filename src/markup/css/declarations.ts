// One style of the theme as CSS.

import type { Direction } from '../../book/nodes.js';
import { drawingOf, UNITS_PER_EM } from '../../config/theme/drawings.js';
import type { DrawingName } from '../../config/theme/ornaments.js';
import { pathOf } from '../../config/theme/outlines.js';
import {
  alignOf,
  type ColorName,
  type FaceUse,
  inEms,
  isFramed,
  type Length,
  type Ornament,
  type Rule,
  SCREEN_EMS,
  type Style,
  USUAL,
} from '../../config/theme/style.js';
import type { Profile } from '../context.js';

/** What a style sheet makes of the theme's names. */
export interface CssTarget {
  profile: Profile;
  sides: Sides;
  /** Nothing where text keeps the colour around it. */
  color(name: ColorName): string | undefined;
  /** For rules and backgrounds whose colour has no value here. */
  rule: string;
  tint: string | undefined;
  /** Nothing where the face is the text's. */
  family(use: FaceUse): string | undefined;
}

export interface Sides {
  /** As in `margin-left`. */
  start: string;
  end: string;
  /** As in `text-align: left`. */
  alignStart: string;
  alignEnd: string;
}

/** Many reading systems know no logical properties, so they get the sides that the book's direction means. */
export function sidesFor(profile: Profile, direction: Direction): Sides {
  if (profile === 'html')
    return { start: 'inline-start', end: 'inline-end', alignStart: 'start', alignEnd: 'end' };
  const [start, end] = direction === 'rtl' ? ['right', 'left'] : ['left', 'right'];
  return { start, end, alignStart: start, alignEnd: end };
}

export type Declarations = Record<string, string | undefined | false>;

/** The declarations of an element, and of the marks above and below it. */
export type ElementRules = Record<'' | '::before' | '::after', Declarations>;

export const em = (amount: number) => (amount === 0 ? '0' : `${Number(amount.toFixed(3))}em`);

export const sizeOf = ({ size }: Style) => size?.value ?? 1;

/** Every character is escaped, so that an author's text stays text. */
export const cssString = (text: string) => `"${[...text].map(escaped).join('')}"`;

export const classSelector = (name: string) => `.${name.replace(/^[\d-]|[^\w-]/gu, escaped)}`;

function escaped(character: string): string {
  return `\\${character.codePointAt(0)?.toString(16).padStart(6, '0')}`;
}

const CASES = {
  normal: ['normal', 'none'],
  upper: ['normal', 'uppercase'],
  lower: ['normal', 'lowercase'],
  'small-caps': ['small-caps', 'none'],
  // Few reading systems know `all-small-caps`.
  'all-small-caps': ['small-caps', 'lowercase'],
};

const NUMERALS = { 'old-style': 'oldstyle-nums', lining: 'lining-nums', tabular: 'tabular-nums' };

const choose = (flag: boolean | undefined, on: string, off: string) =>
  flag !== undefined && (flag ? on : off);

/** Letters and lines. `around` is the size of the element's parent, where that is not the text's. */
export function typeDeclarations(style: Style, target: CssTarget, around = 1): Declarations {
  const { face, leading, tracking, color, numerals } = style;
  const [variant, transform] = style.case ? CASES[style.case] : [];
  const align = alignOf(style);
  const hyphens = choose(style.hyphenate, 'auto', 'manual');
  const { alignStart, alignEnd } = target.sides;
  return {
    'font-family': face && target.family(face),
    'font-size': (sizeOf(style) !== 1 || around !== 1) && em(sizeOf(style) / around),
    'font-weight': choose(style.bold, 'bold', 'normal'),
    'font-style': choose(style.italic, 'italic', 'normal'),
    'font-variant': variant,
    'font-variant-numeric': target.profile !== 'kindle' && numerals && NUMERALS[numerals],
    'text-transform': transform,
    'text-decoration': choose(style.underline, 'underline', 'none'),
    'letter-spacing': tracking !== undefined && em(tracking),
    color: color && target.color(color),
    'line-height': typeof leading === 'number' && String(leading),
    'text-align': align === 'start' ? alignStart : align === 'end' ? alignEnd : align,
    '-webkit-hyphens': hyphens,
    hyphens,
  };
}

/** Space, frames and marks. A style's ems are those of the text around it, and CSS's are the element's own `size`. */
export function boxRules(style: Style, target: CssTarget, size = sizeOf(style)): ElementRules {
  const { start, end } = target.sides;
  const down = (length: Length | undefined) => length && em(inEms(length) / size);
  const across = (length: Length | undefined) => (length?.unit === '%' ? `${length.value}%` : down(length));
  const { background, border, bar, padding = USUAL.padding, sink } = style;
  const framed = isFramed(style);
  const sunk = sink !== undefined && em((sink * SCREEN_EMS.height) / size);
  const filled = framed && style.fillPage && sunk;
  const ground = background && (target.color(background) ?? target.tint);
  const rules: ElementRules = { '': {}, '::before': {}, '::after': {} };
  const own: Declarations = {
    'margin-top': !filled && (framed || style.ruleAbove) && sunk ? sunk : down(style.spaceAbove),
    'margin-bottom': down(style.spaceBelow),
    [`margin-${start}`]: across(style.insetStart),
    [`margin-${end}`]: across(style.insetEnd),
    'padding-top': filled || (framed ? down(padding.ends) : !style.ruleAbove && sunk),
    'padding-bottom': filled || (framed && down(padding.ends)),
    [`padding-${start}`]: framed && across(padding.sides),
    [`padding-${end}`]: (background || border) && across(padding.sides),
    'background-color': ground,
    // The reader may have chosen pale text.
    ...(typeof ground === 'string' && ground.startsWith('#') && !style.color && { color: legibleOn(ground) }),
    border: border && line(border, target),
    'border-radius': framed && down(style.corners),
    [`border-${start}`]: bar && line({ thickness: USUAL.barThickness, ...bar }, target),
    'page-break-inside': style.keepTogether && 'avoid',
    'page-break-after': style.keepWithNext && 'avoid',
  };
  for (const [edge, inner, pseudo, rule, ornament] of [
    ['top', 'bottom', '::before', style.ruleAbove, style.ornamentAbove],
    ['bottom', 'top', '::after', style.ruleBelow, style.ornamentBelow],
  ] as const) {
    // An element has one mark at each end, and a Kindle shows none. A rule that cannot be one is a border.
    const short = rule && rule.width !== undefined;
    const mark = target.profile !== 'kindle' && (ornament || (short && rule));
    if (mark) rules[pseudo] = markDeclarations(mark, inner, style, target, size);
    if (rule && rule !== mark && !(short && target.profile === 'kindle')) {
      own[`border-${edge}`] = line(rule, target);
      own[`padding-${edge}`] = down(rule.gap ?? USUAL.gap);
    }
  }
  return { ...rules, '': own };
}

/** What a class takes away from the role of the element that has it. A page's `--ground` follows its background. */
export function removals({ background, border, bar }: Style, { profile, sides }: CssTarget): Declarations {
  return {
    'background-color': background === false && 'transparent',
    '--ground': background === false && profile === 'html' && 'inherit',
    border: border === false && 'none',
    [`border-${sides.start}`]: bar === false && 'none',
  };
}

function markDeclarations(
  mark: Rule | Ornament,
  inner: string,
  style: Style,
  target: CssTarget,
  size: number,
): Declarations {
  const gap = inEms(mark.gap ?? USUAL.gap);
  if ('text' in mark && mark.drawing) {
    const drawn = drawingDeclarations({ ...mark, drawing: mark.drawing }, style, target, size);
    return { ...drawn, [`margin-${inner}`]: em(gap / size) };
  }
  if ('text' in mark) {
    const type: Style = { ...mark, bold: false, italic: false, case: 'normal', leading: 1 };
    const spacing = { [`margin-${inner}`]: em(gap / sizeOf(type)), 'text-indent': '0' };
    return {
      content: cssString(mark.text),
      display: 'block',
      ...typeDeclarations(type, target, size),
      ...spacing,
    };
  }
  const align = alignOf(style);
  return {
    content: '""',
    display: 'block',
    width: mark.width?.unit === '%' ? `${mark.width.value}%` : em(inEms(mark.width) / size),
    'border-top': line(mark, target),
    [`margin-${inner}`]: em(gap / size),
    [`margin-${target.sides.start}`]: (align === 'center' || align === 'end') && 'auto',
    [`margin-${target.sides.end}`]: align === 'center' && 'auto',
  };
}

/** A grey that shows on a white page and on a black one. */
const DRAWING_GREY = '#767676';

/** A browser paints the drawing in the text's colour through a mask. Not every reader can, so an ebook's has its own. */
export function drawingDeclarations(
  { drawing, size: own, color }: Pick<Ornament, 'size' | 'color'> & { drawing: DrawingName },
  style: Style,
  target: CssTarget,
  size: number,
): Declarations {
  const { outlines, width, height } = drawingOf(drawing);
  const ink = color && target.color(color);
  const masked = target.profile === 'html';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"><path fill="${(!masked && ink) || DRAWING_GREY}" d="${pathOf(outlines)}"/></svg>`;
  const align = alignOf(style);
  const [start, end] = target.sides.start === 'right' ? ['right', 'left'] : ['left', 'right'];
  const side = align === 'center' ? align : align === 'end' ? end : start;
  const image = `url("data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}") ${side} / contain no-repeat`;
  return {
    content: '""',
    display: 'block',
    height: em(((own?.value ?? 1) * height) / UNITS_PER_EM / size),
    background: masked ? ink || 'currentColor' : image,
    mask: masked && image,
  };
}

function line({ thickness = 0, double, color }: Rule, target: CssTarget): string {
  const pixels = Math.max(1, Math.round(thickness / 0.75));
  return `${double ? `${pixels + 2}px double` : `${pixels}px solid`}${color ? ` ${target.color(color) ?? target.rule}` : ''}`;
}

function legibleOn(hex: string): string {
  const [red = 0, green = 0, blue = 0] = Buffer.from(hex.slice(1), 'hex');
  return 0.299 * red + 0.587 * green + 0.114 * blue > 128 ? '#000000' : '#ffffff';
}

export function styleRules(style: Style, target: CssTarget): ElementRules {
  return withDeclarations(typeDeclarations(style, target), boxRules(style, target));
}

export function withDeclarations(first: Declarations, rules: ElementRules): ElementRules {
  return { ...rules, '': { ...first, ...stated(rules['']) } };
}

const stated = (declarations: Declarations) =>
  Object.fromEntries(Object.entries(declarations).filter(([, value]) => value));

/** The value that undoes a property. */
const NEUTRAL: [RegExp, string][] = [
  [/^(margin|padding|border)/, '0'],
  [/^font-size/, '1em'],
  [/^(content|mask|text-transform|text-decoration)$/, 'none'],
  [/^(font-(weight|style|variant)|letter-spacing)/, 'normal'],
  [/^page-break|^width|^height/, 'auto'],
  [/^background/, 'transparent'],
  [/./, 'inherit'],
];

/** Only what turns `base` into `own`, so that an author's CSS for the plain element still reaches the rest. */
export function changesFrom(base: ElementRules, own: ElementRules): ElementRules {
  const changes = (part: keyof ElementRules): Declarations => {
    const [from, to] = [stated(base[part]), stated(own[part])];
    const undone = Object.keys(from).map((name) => [name, NEUTRAL.find(([names]) => names.test(name))?.[1]]);
    const wanted: Declarations = { ...Object.fromEntries(undone), ...to };
    return Object.fromEntries(Object.entries(wanted).filter(([name, value]) => from[name] !== value));
  };
  return { '': changes(''), '::before': changes('::before'), '::after': changes('::after') };
}

export function rule(selector: string, declarations: Declarations): string {
  const body = Object.entries(stated(declarations)).map(([name, value]) => `${name}: ${value};`);
  return body.length === 0 ? '' : `${selector} { ${body.join(' ')} }\n`;
}

export function rulesFor(selector: string, rules: ElementRules): string {
  return Object.entries(rules)
    .map(([pseudo, declarations]) => rule(selector.replace(/(?=,)|$/g, pseudo), declarations))
    .join('');
}
