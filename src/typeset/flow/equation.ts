import type { Equation } from '../../book/nodes.js';
import type { Style } from '../../config/theme/style.js';
import type { DisplayLine } from '../../math/layout.js';
import { drawnObject, fittingEm, mathOf } from '../inline/formula.js';
import { setLabel } from '../inline/label.js';
import { alignedLeft } from '../inline/place.js';
import { baseRunStyle } from '../inline/run-style.js';
import { addTag } from '../tags.js';
import { add, type Flow, hold, space } from './flow.js';
import { BASELINE, paragraphStyle } from './lines.js';
import { aligned, type FlowScope, inset, lengthIn, onGrid, tagged } from './scope.js';
import { addBoxed, styleFor, withType } from './style.js';
import { EPSILON, PENALTY } from './vbox.js';

/** In lines: about what finding the grid again adds to the space on each side. */
const ADDED_BY_GRID = 0.25;

export function addEquation(flow: Flow, outer: FlowScope, equation: Equation): void {
  const style = styleFor(outer, 'equation', equation);
  const around = (length: Style['spaceAbove']) =>
    lengthIn(outer, length) - (onGrid(outer) ? outer.leading * ADDED_BY_GRID : 0);
  space(flow, around(style.spaceAbove));
  addBoxed(flow, tagged(outer, 'P'), style, (box) => addFormula(flow, withType(box, style), equation));
  space(flow, around(style.spaceBelow));
}

function addFormula(flow: Flow, scope: FlowScope, equation: Equation): void {
  const { context, text, leading, at } = scope;
  const math = mathOf(context);
  const natural = text.size * math.scale;
  const numberStyle = { ...text, direction: 'ltr', numerals: 'lining' } as const;
  const linesIn = (width: number) => numbered(math.display(equation.mathml, width / natural), equation);
  const widthOf = ([first]: DisplayLine[], em = natural) => (first?.drawing.width ?? 0) * em;

  let lines = linesIn(scope.width);
  const numberWidths = lines.map(({ number }) => (number ? setLabel(number, numberStyle, context).right : 0));
  let reserved = numberWidths.some(Boolean) ? Math.max(...numberWidths) + text.size : 0;
  const fitsBeside = (some: DisplayLine[]) => widthOf(some) <= scope.width - reserved + EPSILON;
  if (reserved && !fitsBeside(lines)) {
    const narrower = linesIn(scope.width - reserved);
    if (fitsBeside(narrower)) lines = narrower;
    // It cannot be broken to make room, so each number gets a line of its own.
    else reserved = 0;
  }

  const em = fittingEm(lines, natural, scope.width - reserved, at, context);
  // It stays in the middle of the measure for as long as that leaves room for the number.
  const spare = Math.max(0, scope.width - reserved - widthOf(lines, em));
  const room = inset(scope, Math.min(reserved, spare), reserved);
  const style = paragraphStyle(room);
  const x = room.x + alignedLeft(room.width - widthOf(lines, em), style.align, style.direction);
  const tag =
    scope.tag === undefined
      ? undefined
      : addTag(context.tags, { role: 'Formula', parent: scope.tag, alt: equation.tex });
  const look = baseRunStyle(style, tag);

  for (const [index, { drawing, number }] of lines.entries()) {
    const line = drawnObject(drawing, em, look, at, context);
    const isLast = index === lines.length - 1;
    const baseline = index === 0 ? Math.max(line.ascent, leading * BASELINE) : line.ascent;
    const descent = isLast ? Math.max(line.descent, leading * (1 - BASELINE)) : line.descent;
    const items = line.items.map((item) => ({ ...item, x: item.x + x }));
    const drops = Boolean(number) && !reserved;
    if (number) {
      const label = setLabel(number, numberStyle, context, scope.tag);
      const y = drops ? descent + leading * BASELINE : 0;
      items.push({ kind: 'group', x: aligned(scope, 'end', label.right), y, items: label.items });
    }
    // A long derivation may go on to the next page, with two lines or more on each.
    if (index > 0) hold(flow, index === 1 || isLast ? PENALTY.keep : PENALTY.unwise);
    const vbox = add(flow, scope, {
      items,
      x: 0,
      baseline,
      height: baseline + descent + (drops ? leading : 0),
    });
    if (isLast && !number)
      vbox.roomAtEnd =
        style.direction === 'rtl' ? x - scope.x : scope.x + scope.width - x - widthOf(lines, em);
  }
}

/** The number of the whole stands beside its last line. */
function numbered(lines: DisplayLine[], { number }: Equation): DisplayLine[] {
  const last = lines.at(-1);
  return number && last ? lines.with(-1, { ...last, number: `(${number})` }) : lines;
}
