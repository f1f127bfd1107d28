// The theme's styles as KFX's.
import type { Attributes } from '../../../book/nodes.js';
import { FAMILIES } from '../../../config/theme/families.js';
import type { Role } from '../../../config/theme/roles.js';
import {
  alignOf,
  colorIn,
  inEms,
  isDecorated,
  isFramed,
  NO_STYLE,
  type Ornament,
  type Rule,
  SCREEN_EMS,
  styleOf,
  type Style as ThemeStyle,
  USUAL,
} from '../../../config/theme/style.js';
import { boxAround, container } from './boxes.js';
import type { Element, Style } from './elements.js';
import { type Phrase, paragraph, words } from './inlines.js';
import { aligned, type StoryScope, startSide, withText } from './scope.js';

export function styleFor({ design }: StoryScope, role: Role | undefined, node?: Attributes): ThemeStyle {
  return styleOf(design.styles.reflow, role, node?.classes);
}

/** What a style says of letters, inside text of the size `around`. What it does not state is absent. */
export function lettersOf(style: ThemeStyle, { design }: StoryScope, around = 1): Style {
  const { face, size, bold, italic, underline } = style;
  const color = colorIn('ebook', design.colors, style.color);
  const generic = face && FAMILIES[design.faces[face]].generic;
  return {
    // The reader chooses the face of the text.
    ...(generic && { family: generic === FAMILIES[design.faces.body].generic ? undefined : generic }),
    ...(size && { size: Number((around * size.value).toFixed(3)) }),
    ...(bold !== undefined && { bold }),
    ...(italic !== undefined && { italic }),
    ...(underline !== undefined && { underline: underline || undefined }),
    ...(color && { color }),
    ...(style.case && {
      smallCaps: style.case.endsWith('small-caps') || undefined,
      letters: style.case === 'upper' || style.case === 'lower' ? style.case : undefined,
    }),
  };
}

/** The scope with what a style says of letters and lines. */
export function withType(scope: StoryScope, style: ThemeStyle): StoryScope {
  if (style === NO_STYLE) return scope;
  const align = alignOf(style);
  const lines: Style = {
    ...(align && (align === 'justify' ? { align: undefined } : aligned(align, scope))),
    ...(style.hyphenate !== undefined && { hyphenate: style.hyphenate }),
  };
  return {
    ...withText(scope, { ...lettersOf(style, scope, scope.text.size), ...lines }),
    paragraphs: style.paragraphs ?? scope.paragraphs,
    indent: style.indent ? inEms(style.indent) : scope.indent,
    hang: style.hang ? inEms(style.hang) : scope.hang,
  };
}

/** The room around something. A style's ems are those of the text around it, and a text's margins are in its own `size`. */
export function marginsOf(style: ThemeStyle, scope: StoryScope, size = 1): Style {
  const ems = (amount: number) => Number((amount / size).toFixed(3));
  const [left, right] =
    startSide(scope) === 'left' ? [style.insetStart, style.insetEnd] : [style.insetEnd, style.insetStart];
  const top = style.sink === undefined ? inEms(style.spaceAbove) : style.sink * SCREEN_EMS.height;
  return {
    ...(top > 0 && { marginTop: ems(top) }),
    ...(inEms(style.spaceBelow) > 0 && { marginBottom: ems(inEms(style.spaceBelow)) }),
    ...(inEms(left) > 0 && { marginLeft: ems(inEms(left)) }),
    ...(inEms(right) > 0 && { marginRight: ems(inEms(right)) }),
    ...(style.keepTogether && { keepTogether: true }),
    ...(style.keepWithNext && { keepWithNext: true }),
  };
}

/** Blocks in a style, inside a box if it gives them one to stand in. Most Kindles are grey, so a tint becomes a border. */
export function styledBlocks(
  style: ThemeStyle,
  outer: StoryScope,
  fill: (scope: StoryScope) => Element[],
  own: Style = {},
): Element[] {
  const scope = withType(outer, style);
  const marks = (edge: 'marginTop' | 'marginBottom', ...all: (Rule | Ornament | false | undefined)[]) =>
    all.flatMap((mark) =>
      mark ? markElements(mark, edge, { ...outer, text: { ...outer.text, align: scope.text.align } }) : [],
    );
  const above = marks('marginBottom', style.ornamentAbove, style.ruleAbove);
  const content = fill(scope);
  const children = [...above, ...content, ...marks('marginTop', style.ruleBelow, style.ornamentBelow)];
  const frame: Style = isFramed(style)
    ? {
        border: style.bar && !style.border ? startSide(scope) : 'all',
        padding: inEms((style.padding ?? USUAL.padding).ends),
      }
    : {};
  const box = { ...marginsOf(style, outer), ...frame, ...own };
  return Object.keys(box).length > 0 && content.length > 0 ? boxAround(children, box) : children;
}

/** One paragraph in a style, which needs a box only for what is drawn around it. */
export function styledText(
  phrases: readonly Phrase[],
  style: ThemeStyle,
  outer: StoryScope,
  own: Style = {},
): Element[] {
  if (isDecorated(style))
    return styledBlocks(style, outer, (scope) => paragraph(phrases, hanging(own, scope), scope));
  const scope = withType(outer, style);
  const margins = marginsOf(style, outer, style.size?.value);
  return paragraph(phrases, hanging({ ...own, ...margins }, scope), scope);
}

/** The same style with the scope's hanging indent, if it has one. */
export function hanging(style: Style, scope: StoryScope, hang = scope.hang): Style {
  if (!hang || (scope.text.align ?? startSide(scope)) !== startSide(scope)) return style;
  const margin = startSide(scope) === 'left' ? 'marginLeft' : 'marginRight';
  return { ...style, [margin]: (style[margin] ?? 0) + hang, indent: -hang };
}

function markElements(
  mark: Rule | Ornament,
  edge: 'marginTop' | 'marginBottom',
  scope: StoryScope,
): Element[] {
  const gap = { [edge]: inEms(mark.gap ?? USUAL.gap) };
  if ('text' in mark)
    return paragraph([words(mark.text)], { ...lettersOf(mark, scope, scope.text.size), ...gap }, scope);
  const { width } = mark;
  const short: Style | undefined = width && {
    width: width.unit === '%' ? { value: width.value, unit: '%' } : { value: inEms(width), unit: 'em' },
    ...(scope.text.align === 'center' && { centered: true }),
  };
  return [container('rule', [], { ...gap, ...short })];
}
