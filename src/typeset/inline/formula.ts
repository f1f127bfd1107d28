import type { Formula } from '../../book/nodes.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { MathDrawing } from '../../math/drawing.js';
import { labelOf } from './label.js';
import type { InlineContext } from './line.js';
import type { MathSetter } from './math-setter.js';
import { Break } from './opportunities.js';
import type { InlineObject } from './prose.js';
import { changed, type RunStyle } from './run-style.js';

/** A formula smaller than this share of its size is hard to read. */
const LEGIBLE_SCALE = 0.75;

/** In ems: a formula such as `x = 1` is broken only as a last resort. */
const SHORT = 4.5;

/** A group that takes more than this share of a line may be broken inside, since it would leave a hole before it. */
const WIDEST_PART = 0.6;

export function mathOf({ math }: InlineContext): MathSetter {
  if (!math) throw new Error('Math was not loaded for a book that has a formula.');
  return math;
}

/** The parts of a formula in the text. A line may end after any but the last. */
export function formulaObjects(
  { mathml }: Formula,
  look: RunStyle,
  maxWidth: number,
  at: Source | undefined,
  context: InlineContext,
): InlineObject[] {
  const math = mathOf(context);
  const natural = look.size * math.scale;
  const parts = math.inline(mathml, Math.max(SHORT, (WIDEST_PART * maxWidth) / natural));
  const isShort = parts.reduce((width, { drawing, space }) => width + drawing.width + space, 0) < SHORT;
  const em = fittingEm(parts, natural, maxWidth, at, context);
  return parts.map(({ drawing, space, cost }, index) => {
    const object = drawnObject(drawing, em, look, at, context);
    // TeX would sooner break after a relation than after a plus, and there sooner than inside brackets.
    const kind = isShort || cost > 4 ? Break.seam : cost > 1 ? Break.poor : Break.joint;
    if (index < parts.length - 1) object.breakAfter = { space: space * em, kind };
    return object;
  });
}

/** The size of the math font at which every part fits. Only what cannot be broken is ever made smaller. */
export function fittingEm(
  parts: readonly { drawing: MathDrawing }[],
  natural: number,
  maxWidth: number,
  at: Source | undefined,
  context: InlineContext,
): number {
  let em = natural;
  for (const { drawing } of parts) {
    const height = Math.max(0, drawing.ascent + drawing.descent);
    em = Math.min(em, maxWidth / drawing.width, context.maxHeight / height);
  }
  if (em < LEGIBLE_SCALE * natural) {
    const message = `A formula was shrunk to ${Math.round((100 * em) / natural)}% of its size to fit the page.`;
    context.report(diagnostic('simplified', message, at, 'Divide it into several lines or formulas.'));
  }
  return em;
}

export function drawnObject(
  drawing: MathDrawing,
  em: number,
  look: RunStyle,
  at: Source | undefined,
  context: InlineContext,
): InlineObject {
  const math = mathOf(context);
  const items = math.itemsOf(drawing, em, look, ({ text, size, color = look.color }) => {
    const font = { family: 'body', lang: look.font.lang } as const;
    const plain = { font, size: (size * em) / math.scale, color, letters: undefined, decoration: undefined };
    return labelOf(text, changed(look, plain), 'ltr', at, context).items;
  });
  return {
    width: drawing.width * em,
    ascent: drawing.ascent * em,
    descent: drawing.descent * em,
    items: [{ kind: 'group', x: 0, y: 0, items }],
    breakAfter: undefined,
  };
}
