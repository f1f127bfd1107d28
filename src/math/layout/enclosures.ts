import { hexColorOf } from '../../config/css-color.js';
import type { StrokeMark } from '../drawing.js';
import { hasClass, type MathElement } from '../mathml/element.js';
import { at, type Box, emptyBox, given } from './box.js';
import { type Context, constant, lengthOf, stylesOf } from './context.js';
import { rowBox } from './row.js';

/** In ems: the room inside a frame or a shade, between a bar and what it marks, and that a stroke overshoots. */
const PADDING = 0.27;
const BAR_GAP = 0.12;
const OVERSHOOT = 0.1;
const THICKNESS = 0.055;
const ARROW_HEAD = 0.22;

function padded(inner: Box, top: number, right = top, bottom = top, left = right): Box {
  const box = emptyBox(left + inner.width + right, inner.ascent + top, inner.descent + bottom);
  box.items.push(at(inner, left));
  return box;
}

export function shaded(box: Box, element: MathElement, { size }: Context): Box {
  const color = hexColorOf(element.attributes.mathbackground);
  if (!color) return box;
  const outer = padded(box, hasClass(element, 'math-shaded') ? PADDING * size : 0);
  const { width, ascent, descent } = outer;
  outer.items.unshift({ kind: 'rule', x: 0, y: -ascent, width, height: ascent + descent, color });
  return given(outer, { operator: box.operator });
}

export function enclosureBox(element: MathElement, context: Context): Box {
  const notations = new Set((element.attributes.notation ?? 'top left').split(/\s+/));
  const has = (...names: string[]) => names.some((name) => notations.has(name));
  const framed = has('box', 'roundedbox');
  const sides = [
    has('top', 'actuarial', 'longdiv'),
    has('right', 'actuarial'),
    has('bottom'),
    has('left', 'longdiv'),
  ];
  const inner = rowBox(element, sides[0] ? { ...context, cramped: true } : context);
  const { size } = context;
  const thickness =
    framed || !sides.includes(true) ? THICKNESS * size : constant(context, 'overbarRuleThickness');
  const room = (framed || has('circle') ? PADDING : BAR_GAP) * size + thickness;
  const [top = 0, right, bottom, left] = sides.map((side) => (side || framed || has('circle') ? room : 0));
  const box = padded(inner, top, right, bottom, left);
  const { width, ascent, descent } = box;
  const color = hexColorOf(stylesOf(element)['border-color']) ?? context.color;
  const rule = (x: number, y: number, across: number, down: number) =>
    box.items.push({ kind: 'rule', x, y, width: across, height: down, color });
  const stroke = (...points: StrokeMark['points']) =>
    box.items.push({ kind: 'stroke', x: 0, y: 0, points, thickness, color });

  if (framed || sides[0]) rule(0, -ascent, width, thickness);
  if (framed || sides[1]) rule(width - thickness, -ascent, thickness, ascent + descent);
  if (framed || sides[2]) rule(0, descent - thickness, width, thickness);
  if (framed || sides[3]) rule(0, -ascent, thickness, ascent + descent);
  if (has('horizontalstrike')) rule(0, (descent - ascent - thickness) / 2, width, thickness);
  if (has('verticalstrike')) rule((width - thickness) / 2, -ascent, thickness, ascent + descent);
  const [high, low] = [-ascent - OVERSHOOT * size, descent + OVERSHOOT * size];
  const isArrow = has('northeastarrow', 'updiagonalarrow');
  if (has('downdiagonalstrike')) stroke([0, high], [width, low]);
  if (has('updiagonalstrike') || isArrow) stroke([0, low], [width, high]);
  if (isArrow) {
    const angle = Math.atan2(low - high, -width);
    const barb = (turn: number): [number, number] => [
      width + ARROW_HEAD * size * Math.cos(angle + turn),
      high + ARROW_HEAD * size * Math.sin(angle + turn),
    ];
    stroke(barb(0.45), [width, high], barb(-0.45));
    return padded(box, 3 * OVERSHOOT * size, OVERSHOOT * size, 0, 0);
  }
  if (has('circle')) {
    const turns = Array.from({ length: 49 }, (_, step) => (step * Math.PI) / 24);
    const [across, down] = [(width - thickness) / 2, (ascent + descent - thickness) / 2];
    stroke(
      ...turns.map((turn): [number, number] => [
        width / 2 + across * Math.cos(turn),
        (descent - ascent) / 2 + down * Math.sin(turn),
      ]),
    );
  }
  return box;
}

/** `mpadded`, with MathML 3's lengths too: `+1em` adds to the content's, and `-0.5width` is a share of it. */
export function paddedBox(element: MathElement, context: Context): Box {
  const inner = rowBox(element, context);
  const { attributes } = element;
  const own = { width: inner.width, height: inner.ascent, depth: inner.descent };
  const length = (value: string | undefined, usual: number) => {
    const whole = own[/(width|height|depth)$/.exec(value ?? '')?.[1] as keyof typeof own] ?? usual;
    const stated = lengthOf(value, context, whole);
    return stated === undefined ? usual : stated + (/^\s*[+-]/.test(value ?? '') ? usual : 0);
  };
  const rise = length(attributes.voffset, 0);
  const lap = hasClass(element, 'math-llap') ? 1 : hasClass(element, 'math-clap') ? 0.5 : 0;
  const box = emptyBox(
    length(attributes.width, inner.width),
    attributes.height ? length(attributes.height, inner.ascent) : inner.ascent + rise,
    attributes.depth ? length(attributes.depth, inner.descent) : inner.descent - rise,
  );
  box.items.push(at(inner, length(attributes.lspace, 0) - lap * inner.width, -rise));
  return box;
}

/** `mspace`, which is a rule when it is filled. */
export function spaceBox(element: MathElement, context: Context): Box {
  const { width = stylesOf(element)['margin-left'], height, depth } = element.attributes;
  const box = emptyBox(lengthOf(width, context), lengthOf(height, context), lengthOf(depth, context));
  const rule = {
    x: 0,
    y: -box.ascent,
    width: box.width,
    height: box.ascent + box.descent,
    color: context.color,
  };
  if (hasClass(element, 'math-rule')) box.items.push({ kind: 'rule', ...rule });
  return box;
}
