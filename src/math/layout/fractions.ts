import { element, type MathElement } from '../mathml/element.js';
import { around, at, type Box } from './box.js';
import { atDepth, type Context, constant, inScript, layOut, lengthOf } from './context.js';
import { stretched } from './glyphs.js';
import type { Constant } from './math-table.js';

/** The space on each side of a fraction, in ems. */
const MARGIN = 0.1;

export function fractionBox({ children, attributes }: MathElement, context: Context): Box {
  const { display, size, color } = context;
  const inner = display ? { ...context, display: false } : inScript(context);
  const top = layOut(children[0], inner);
  const bottom = layOut(children[1], { ...inner, cramped: true });
  const value = (inText: Constant, inDisplay: Constant) => constant(context, display ? inDisplay : inText);
  const usual = constant(context, 'fractionRuleThickness');
  const bar = Math.max(0, lengthOf(attributes.linethickness, context, usual) ?? usual);
  const axis = constant(context, 'axisHeight');
  let up: number;
  let down: number;
  if (bar > 0) {
    const above = value('fractionNumeratorGapMin', 'fractionNumDisplayStyleGapMin') + top.descent;
    const below = value('fractionDenominatorGapMin', 'fractionDenomDisplayStyleGapMin') + bottom.ascent;
    up = Math.max(
      value('fractionNumeratorShiftUp', 'fractionNumeratorDisplayStyleShiftUp'),
      axis + bar / 2 + above,
    );
    down = Math.max(
      value('fractionDenominatorShiftDown', 'fractionDenominatorDisplayStyleShiftDown'),
      bar / 2 + below - axis,
    );
  } else {
    up = value('stackTopShiftUp', 'stackTopDisplayStyleShiftUp');
    down = value('stackBottomShiftDown', 'stackBottomDisplayStyleShiftDown');
    const lacking =
      value('stackGapMin', 'stackDisplayStyleGapMin') - (up - top.descent + down - bottom.ascent);
    up += Math.max(0, lacking / 2);
    down += Math.max(0, lacking / 2);
  }
  const margin = bar > 0 ? MARGIN * size : 0;
  const width = Math.max(top.width, bottom.width);
  const middle = (box: Box) => margin + (width - box.width) / 2;
  const box = around(width + 2 * margin, [at(top, middle(top), -up), at(bottom, middle(bottom), down)]);
  if (bar > 0) box.items.push({ kind: 'rule', x: margin, y: -axis - bar / 2, width, height: bar, color });
  return box;
}

/** `msqrt` and `mroot`. */
export function radicalBox({ name, children }: MathElement, context: Context): Box {
  const { table, face } = context.setting;
  const body = layOut(name === 'mroot' ? children[0] : element('mrow', children), {
    ...context,
    cramped: true,
  });
  const bar = constant(context, 'radicalRuleThickness');
  const least = constant(context, context.display ? 'radicalDisplayStyleVerticalGap' : 'radicalVerticalGap');
  const needed = body.ascent + body.descent + least + bar;
  const sign = stretched(face.shape('√', [])?.[0]?.glyph ?? 0, '√', needed, 'vertical', context);
  const height = sign.ascent + sign.descent;
  // What the sign has to spare is shared above and below.
  const top = body.ascent + least + bar + Math.max(0, height - needed) / 2;
  const items = [];
  let x = 0;
  if (name === 'mroot') {
    const degree = layOut(children[1], { ...atDepth(context, 2), display: false });
    const rise = top - height + table.radicalDegreeBottomRaise * height + Math.max(0, degree.descent);
    const start = constant(context, 'radicalKernBeforeDegree');
    const reach = start + degree.width + constant(context, 'radicalKernAfterDegree');
    x = Math.max(0, reach);
    items.push(at(degree, start + x - reach, -rise));
  }
  items.push(at(sign, x, sign.ascent - top), at(body, x + sign.width));
  const box = around(x + sign.width + body.width, items);
  // The bar starts inside the sign, so that no seam shows.
  const seam = bar / 4;
  const { color } = context;
  box.items.push({
    kind: 'rule',
    x: x + sign.width - seam,
    y: -top,
    width: body.width + seam,
    height: bar,
    color,
  });
  box.ascent = Math.max(box.ascent, top + constant(context, 'radicalExtraAscender'));
  return box;
}
