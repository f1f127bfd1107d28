import type { Equation } from '../../book/nodes.js';
import type { Style } from '../../config/theme/style.js';
import { setFormula } from '../inline/formula.js';
import { setLabel } from '../inline/label.js';
import type { Item } from '../items.js';
import { add, type Flow, space } from './flow.js';
import { BASELINE, paragraphStyle } from './lines.js';
import { aligned, inset, lengthIn, onGrid, type Scope, tagged } from './scope.js';
import { addBoxed, styleFor, withType } from './style.js';

/** A formula is shrunk to this share of its size before its number is moved to a line of its own. */
const SQUEEZE = 0.92;

/** In lines. */
const SPACE_ON_GRID = 0.4;

export function addEquation(flow: Flow, outer: Scope, equation: Equation): void {
  const style = styleFor(outer, 'equation', equation);
  // The grid adds to the space, and an equation is part of its sentence.
  const around = (length: Style['spaceAbove']) =>
    Math.min(lengthIn(outer, length), onGrid(outer) ? outer.leading * SPACE_ON_GRID : Infinity);
  space(flow, around(style.spaceAbove));
  addBoxed(flow, tagged(outer, 'P'), style, (box) => addFormula(flow, withType(box, style), equation));
  space(flow, around(style.spaceBelow));
}

function addFormula(flow: Flow, scope: Scope, equation: Equation): void {
  const { context, text, leading } = scope;
  const label = equation.number ? `(${equation.number})` : '';
  const numberStyle = { ...text, direction: 'ltr', numerals: 'lining' } as const;
  const reserved = label ? setLabel(label, numberStyle, context).right + text.size : 0;
  const wanted = (context.drawMath?.(equation.mathml).width ?? 0) * text.size;
  const drop = label && wanted * SQUEEZE > scope.width - reserved ? 1 : 0;
  // It stays in the middle of the measure for as long as that leaves room for the number.
  const spare = Math.max(0, scope.width - reserved - wanted);
  const room = drop ? scope : inset(scope, Math.min(reserved, spare), reserved);
  const line = setFormula(equation, paragraphStyle(room), scope.at, context);
  const baseline = Math.max(line.ascent, leading * BASELINE);
  const descent = Math.max(line.descent, leading * (1 - BASELINE));
  const items: Item[] = [{ kind: 'group', x: room.x, y: 0, items: line.items }];
  if (label) {
    const number = setLabel(label, numberStyle, context, scope.tag);
    const y = drop * (descent + leading * BASELINE);
    items.push({ kind: 'group', x: aligned(scope, 'end', number.right), y, items: number.items });
  }
  add(flow, scope, { items, x: 0, baseline, height: baseline + descent + drop * leading });
}
