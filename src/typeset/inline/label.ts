import type { Direction } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { TagId } from '../items.js';
import { resolveLevels } from './bidi.js';
import type { InlineContext, Line, TextStyle } from './line.js';
import { reportFallbacks } from './notices.js';
import { shapePieces } from './pieces.js';
import { placeLine } from './place.js';
import { appendText, emptyProse } from './prose.js';
import { baseRunStyle, type RunStyle } from './run-style.js';

/** One unbroken line from x = 0. */
export function setLabel(text: string, style: TextStyle, context: InlineContext, tag?: TagId): Line {
  return labelOf(text, baseRunStyle(style, tag), style.direction, undefined, context);
}

export function labelOf(
  text: string,
  look: RunStyle,
  direction: Direction,
  at: Source | undefined,
  context: InlineContext,
): Line {
  const prose = emptyProse();
  appendText(prose, text, look);
  resolveLevels(prose, direction);
  const pieces = shapePieces(prose, context.fonts);
  reportFallbacks(prose, pieces, at, context);
  const line = placeLine(prose.text, pieces, {
    left: 0,
    width: Infinity,
    align: 'left',
    size: look.size,
    direction,
  });
  line.to = text.length;
  return line;
}
