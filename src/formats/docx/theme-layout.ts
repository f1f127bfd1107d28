// A theme's styles as Word's. Word has no ornaments, drop capitals or shared boxes in a style, so those are left out.
import type { Metadata } from '../../book/book.js';
import { FAMILIES } from '../../config/theme/families.js';
import {
  alignOf,
  type ColorName,
  colorIn,
  type FaceUse,
  isFramed,
  type Length,
  type Rule,
  type Style,
  USUAL,
} from '../../config/theme/style.js';
import type { DocxOptions } from './format.js';
import { STYLE_NAMES, styleId } from './style-names.js';
import type { Border, Formatting, StyleSheet } from './styles.js';
import type { Layout } from './writer.js';

/** An editor does not have the theme's faces, and a word processor would set even code in whatever it has. */
const COMMON_FONTS = { serif: 'Georgia', 'sans-serif': 'Arial', monospace: 'Courier New' };

const HAIRLINE = 0.5;
const BLACK = '000000';

export function themeLayout(design: DocxOptions, { lang, direction }: Metadata): Layout {
  const { trim, margins, fontSize, leading, faces, styles: theme } = design;
  const side = (margins.inner + margins.outer) / 2;
  const measure = trim.width - 2 * side;
  const height = trim.height - margins.top - margins.bottom;
  const isSpaced = design.paragraphs === 'spaced';

  const pointsOf = (length: Length | undefined, em = fontSize) =>
    length && length.value * { em, lines: leading, '%': measure / 100, pt: 1 }[length.unit];
  const colorOf = (name: ColorName | false | undefined) =>
    colorIn('pdf', design.colors, name)?.slice(1).toUpperCase();
  const fontOf = (use: FaceUse) => COMMON_FONTS[FAMILIES[faces[use]].generic];

  function letters(style: Style): Formatting {
    const size = pointsOf(style.size);
    return {
      font: style.face && fontOf(style.face),
      size,
      bold: style.bold,
      italic: style.italic,
      underline: style.underline,
      caps: style.case === 'upper' || undefined,
      smallCaps: style.case?.endsWith('small-caps') || undefined,
      tracking: style.tracking && style.tracking * (size ?? fontSize),
      color: colorOf(style.color),
      background: colorOf(style.background),
    };
  }

  function bordersOf(style: Style, ends: number, sides: number): Formatting['borders'] {
    const line = (rule: Rule | false | undefined, gap: number, usual = HAIRLINE): Border | undefined =>
      rule ? { thickness: rule.thickness ?? usual, gap, color: colorOf(rule.color) ?? BLACK } : undefined;
    // A paragraph's border is as wide as the paragraph, so a short rule is left out.
    const whole = (rule: Style['ruleAbove']) =>
      rule && !rule.width ? line(rule, pointsOf(rule.gap ?? USUAL.gap) ?? 0) : undefined;
    // Word's shading reaches only as far as a border.
    const frame = style.border || (style.background && { color: style.background });
    const borders = {
      top: line(frame || undefined, ends) ?? whole(style.ruleAbove),
      bottom: line(frame || undefined, ends) ?? whole(style.ruleBelow),
      left: line(style.bar, sides, USUAL.barThickness) ?? line(frame || undefined, sides),
      right: line(frame || undefined, sides),
    };
    return Object.values(borders).some(Boolean) ? borders : undefined;
  }

  function block(style: Style): Formatting {
    const format = letters(style);
    const size = format.size ?? fontSize;
    const padding = style.padding ?? USUAL.padding;
    const [ends = 0, sides = 0] = isFramed(style) ? [pointsOf(padding.ends), pointsOf(padding.sides)] : [];
    const hang = pointsOf(style.hang) ?? 0;
    const gap = style.paragraphs === 'spaced' ? leading / 2 : undefined;
    return {
      ...format,
      align: alignOf(style),
      left: (pointsOf(style.insetStart) ?? 0) + hang + sides || undefined,
      right: (pointsOf(style.insetEnd) ?? 0) + (style.border || style.background ? sides : 0) || undefined,
      firstLine: hang ? -hang : pointsOf(style.indent),
      before: pointsOf(style.spaceAbove),
      after: pointsOf(style.spaceBelow) ?? gap,
      leading:
        style.leading === 'text'
          ? leading
          : size * (typeof style.leading === 'number' ? style.leading : leading / fontSize),
      keepWithNext: style.keepWithNext,
      borders: bordersOf(style, ends, sides),
    };
  }

  const body: Formatting = {
    align: alignOf(theme.text) ?? (design.justify ? 'justify' : 'start'),
    firstLine: isSpaced ? 0 : pointsOf(theme.text.indent),
    after: isSpaced ? leading / 2 : 0,
  };

  const styles: StyleSheet = new Map(
    STYLE_NAMES.map(({ roles, ...own }) => {
      const style: Style = Object.assign({}, ...roles.map((role) => theme[role]));
      if (own.type === 'character') return [styleId(own.name), { ...letters(style), ...own }];
      const format = block(style);
      if (roles[0] === 'text') Object.assign(format, body);
      else if (own.basedOn === 'BodyText') format.firstLine ??= 0;
      if (style.sink && (own.newPage || own.name === 'Title')) format.before = style.sink * height;
      if (roles.includes('callout-title')) format.color ??= format.borders?.left?.color;
      return [styleId(own.name), { ...format, ...own }];
    }),
  );

  return {
    page: { ...trim, top: margins.top, bottom: margins.bottom, side },
    text: { font: fontOf('body'), size: fontSize, lang, ...(direction === 'rtl' && { rightToLeft: true }) },
    styles,
    classStyle(name, type) {
      const style = theme[`.${name}`] ?? {};
      if (type === 'character') return letters(style);
      const own = Object.entries(block(style)).filter(([, value]) => value !== undefined);
      const isSetApart = style.paragraphs === 'spaced' || style.align === 'center' || style.align === 'end';
      return { ...body, ...(isSetApart && { firstLine: 0 }), ...Object.fromEntries(own) };
    },
    rule: { thickness: HAIRLINE, gap: 0, color: BLACK },
    decorated: true,
    sceneBreak: design.sceneBreakBlank ? '' : design.sceneBreak.trim() || '* * *',
  };
}
