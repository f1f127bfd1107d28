// Turns the theme's styles into type, space and boxes on the page.
import type { Attributes } from '../../book/nodes.js';
import type { Role } from '../../config/theme/roles.js';
import {
  alignOf,
  isDecorated,
  isFramed,
  type Length,
  NO_STYLE,
  type Ornament,
  type Rule,
  type Style,
  styleOf,
  USUAL,
} from '../../config/theme/style.js';
import { typeSize } from '../house-style.js';
import { typeOf } from '../inline/run-style.js';
import { add, bind, type Flow, hold, pad, space } from './flow.js';
import { addText, asInlines } from './lines.js';
import { drawnOrnament } from './ornament.js';
import { aligned, type FlowScope, fromStart, inset, lengthIn, onGrid, styled, tagged } from './scope.js';
import { DOUBLE_RULE_GAP, type Frame, PENALTY, snap } from './vbox.js';

/** Lines that keep the surrounding leading still stand this many times their size apart. */
const LEAST_LEADING = 1.2;

type Fill = (scope: FlowScope) => void;

export function styleFor(
  { house }: Pick<FlowScope, 'house'>,
  role: Role | undefined,
  node?: Attributes,
): Style {
  return styleOf(house.styles, role, node?.classes);
}

/** Small type does not shrink further inside small type: it is a share of the text's size, or stays as it is. */
function sizeIn({ text, house }: FlowScope, size: Length | undefined): number {
  if (!size) return text.size;
  if (size.unit === 'pt') return typeSize(size.value);
  if (size.value === 1) return text.size;
  if (size.value > 1) return typeSize(text.size * size.value);
  return Math.min(text.size, typeSize(house.design.fontSize * size.value));
}

function leadingIn(
  { leading: outer, text, house }: FlowScope,
  { leading }: Style,
  size: number,
): number | undefined {
  if (leading === undefined || leading === 'auto') return undefined;
  if (leading === 'text') return size > text.size ? Math.max(outer, size * LEAST_LEADING) : outer;
  const own = size * leading * house.script.leading;
  // Smaller type never takes more room than the text around it.
  return size < text.size ? Math.min(outer, own) : own;
}

/** The scope with what a style says of letters and lines. */
export function withType(scope: FlowScope, style: Style): FlowScope {
  if (style === NO_STYLE) return scope;
  const size = sizeIn(scope, style.size);
  const type = { ...typeOf(style, scope.house), ...(size !== scope.text.size && { size }) };
  return {
    ...styled(scope, type, leadingIn(scope, style, size)),
    align: alignOf(style) ?? scope.align,
    paragraphs: style.paragraphs ?? scope.paragraphs,
    hyphenate: style.hyphenate ?? scope.hyphenate,
    indent: style.indent ?? scope.indent,
    hang: style.hang ?? scope.hang,
  };
}

/** The space around lines of text, which is whole lines where they keep to the grid. */
function textSpace(scope: FlowScope, length: Length | undefined): number {
  const amount = lengthIn(scope, length);
  return onGrid(scope) ? snap(amount, scope.leading) : amount;
}

/** Sets a block of text in all of its style: spaces, box and type. */
export function addStyled(flow: Flow, outer: FlowScope, style: Style, fill: Fill): void {
  space(flow, textSpace(outer, style.spaceAbove));
  addBoxed(flow, outer, style, (scope) => fill(withType(scope, style)));
  space(flow, textSpace(outer, style.spaceBelow));
}

/** The same for a picture or a table, which asks for its own space unless a box keeps it from floating. */
export function addDisplay(flow: Flow, outer: FlowScope, style: Style, fill: Fill): void {
  if (!isDecorated(style)) {
    addBoxed(flow, outer, style, fill);
    return;
  }
  space(flow, lengthIn(outer, style.spaceAbove));
  addBoxed(flow, { ...outer, enclosed: true }, style, fill);
  space(flow, lengthIn(outer, style.spaceBelow));
}

/** What a style puts around its text: insets, ornaments, rules, a frame, and keeps. */
export function addBoxed(flow: Flow, outer: FlowScope, style: Style, fill: Fill): void {
  const { insetStart, insetEnd, ornamentAbove, ornamentBelow, ruleAbove, ruleBelow } = style;
  const scope =
    insetStart || insetEnd ? inset(outer, lengthIn(outer, insetStart), lengthIn(outer, insetEnd)) : outer;
  const align = alignOf(style) ?? scope.align;
  const first = flow.vboxes.length;
  const gapOf = ({ gap }: Rule | Ornament) => {
    flow.space = flow.stretch = 0;
    space(flow, lengthIn(scope, gap ?? USUAL.gap), 0);
    hold(flow);
  };
  for (const mark of [ornamentAbove, ruleAbove]) {
    if (!mark) continue;
    addMark(flow, { ...scope, align }, mark);
    gapOf(mark);
  }
  if (isFramed(style)) addFramed(flow, scope, style, fill);
  else fill(scope);
  for (const mark of [ruleBelow, ornamentBelow]) {
    if (!mark) continue;
    gapOf(mark);
    addMark(flow, { ...scope, align }, mark);
  }
  if (style.keepTogether) bind(flow, first);
  if (style.keepWithNext) hold(flow, PENALTY.keep);
}

function addMark(flow: Flow, scope: FlowScope, mark: Rule | Ornament): void {
  const { house } = scope;
  if ('text' in mark && mark.drawing) {
    const { items, width, height } = drawnOrnament(
      mark.drawing,
      sizeIn(scope, mark.size),
      scope.width,
      house.color(mark.color) ?? scope.text.color,
    );
    add(flow, scope, { items, x: aligned(scope, scope.align, width), height });
    return;
  }
  if ('text' in mark) {
    const { text, face, size, color } = mark;
    const plain = { ...tagged(scope, 'P'), enclosed: true, hang: undefined };
    const type = withType(plain, {
      face,
      size,
      color,
      bold: false,
      italic: false,
      case: 'normal',
      leading: 1,
    });
    addText(flow, type, asInlines(text), { hyphenate: false });
    return;
  }
  const width = mark.width ? Math.min(scope.width, lengthIn(scope, mark.width)) : scope.width;
  const thickness = thicknessOf(scope, mark);
  const rule = {
    kind: 'rectangle',
    x: 0,
    y: 0,
    width,
    height: thickness,
    color: house.color(mark.color),
  } as const;
  const second = { ...rule, y: thickness + DOUBLE_RULE_GAP, height: house.hairline };
  const [items, height] = mark.double ? [[rule, second], second.y + second.height] : [[rule], thickness];
  add(flow, scope, { items, x: aligned(scope, scope.align, width), height });
}

function thicknessOf({ house }: FlowScope, { thickness }: Rule, usual = 0): number {
  return Math.max(house.hairline, thickness ?? usual);
}

export function frameOf(outer: FlowScope, { background, border, bar, corners }: Style): Frame {
  const { color, hairline } = outer.house;
  const frame: Frame = { x: outer.x, width: outer.width, fill: color(background) };
  if (corners) frame.radius = lengthIn(outer, corners);
  if (border)
    frame.border = {
      thickness: thicknessOf(outer, border),
      inner: border.double ? hairline : undefined,
      color: color(border.color),
    };
  if (bar) {
    const width = thicknessOf(outer, bar, USUAL.barThickness);
    frame.bar = { x: fromStart(outer, 0, width), width, color: color(bar.color) };
  }
  return frame;
}

function addFramed(flow: Flow, outer: FlowScope, style: Style, fill: Fill): void {
  const { background, border, padding = USUAL.padding } = style;
  const frame = frameOf(outer, style);
  const sides = lengthIn(outer, padding.sides);
  const box = inset(outer, sides, background || border ? sides : 0);
  const scope = { ...box, enclosed: true, frames: [...box.frames, frame] };
  const ends = lengthIn(outer, padding.ends);
  const head = pad(flow, scope, ends);
  hold(flow);
  const first = flow.vboxes.length;
  fill(scope);
  const top = flow.vboxes[first];
  if (top) top.space = top.stretch = 0;
  flow.space = flow.stretch = 0;
  hold(flow);
  // A frame that is divided has its padding on each page.
  const header = { ...head, items: [], space: 0, stretch: 0, elastic: 0 };
  for (const vbox of flow.vboxes.slice(first + 1)) vbox.header ??= header;
  frame.foot = { vbox: pad(flow, scope, ends), overhang: Math.min(ends, scope.leading / 2) };
}
