import type { Formula } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { addTag } from '../tags.js';
import type { InlineContext, Line, ParagraphStyle } from './line.js';
import { formulaObject } from './objects.js';
import { alignedLeft, moved } from './place.js';
import { baseRunStyle } from './run-style.js';

/** A displayed equation, made smaller if it does not fit. It gets a `Formula` tag, unless the style's tag is one. */
export function setFormula(
  formula: Formula,
  style: ParagraphStyle,
  at: Source,
  context: InlineContext,
): Line {
  const parent = style.tag;
  const tag =
    parent === undefined || context.tags[parent]?.role === 'Formula'
      ? parent
      : addTag(context.tags, { role: 'Formula', parent, alt: formula.tex });
  const { width, ascent, descent, items } = formulaObject(
    formula,
    baseRunStyle(style, tag),
    style.width,
    at,
    context,
  );
  const left = alignedLeft(style.width - width, style.align, style.direction);
  return {
    items: moved(items, left),
    ascent,
    descent,
    left,
    right: left + width,
    from: 0,
    to: formula.tex.length,
  };
}
