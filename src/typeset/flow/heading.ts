import type { Heading, Inline } from '../../book/nodes.js';
import { headingRole } from '../../config/theme/roles.js';
import { elasticSpace, type Flow, hold, space } from './flow.js';
import { addDisplayText, asInlines } from './lines.js';
import { type FlowScope, isFlush, lengthIn, onGrid, tagged } from './scope.js';
import { addBoxed, styleFor, withType } from './style.js';
import { depthOf, ELASTIC, PENALTY, stack } from './vbox.js';

const ROLES = ['H1', 'H2', 'H3', 'H4', 'H5', 'H6'] as const;

/** A heading's tag. It goes by nesting and not by the author's level, since PDF/UA lets none be skipped. */
export function headingScope(scope: FlowScope, level: number): FlowScope {
  const open = scope.headingLevels;
  while ((open.at(-1) ?? 0) >= level) open.pop();
  return tagged(scope, ROLES[open.push(level) - 1] ?? 'H6');
}

export function addHeading(
  flow: Flow,
  outer: FlowScope,
  heading: Pick<Heading, 'level' | 'number' | 'inlines' | 'classes'>,
): void {
  const { level, number, inlines } = heading;
  const own = styleFor(outer, headingRole(level), heading);
  // Text that the author aligned takes its headings with it, and a box or a note has no room to centre them.
  const align = !isFlush(outer.align) ? outer.align : outer.enclosed ? 'start' : own.align;
  const style = { ...own, align };
  const above = lengthIn(outer, style.spaceAbove);
  const below = lengthIn(outer, style.spaceBelow);

  // Straight after another heading, it belongs closer.
  if (flow.penalty >= PENALTY.keep) space(flow, above / 2);
  else elasticSpace(flow, above, ELASTIC.heading);
  const first = flow.vboxes.length;
  const prefix = number ? `${number}\u2002` : '';
  const whole: Inline[] = number ? [...asInlines(prefix), ...inlines] : inlines;
  addBoxed(flow, { ...headingScope(outer, level), enclosed: true }, style, (box) =>
    addDisplayText(flow, withType(box, style), whole, { run: inlines, offset: -prefix.length }),
  );
  // Whatever it takes for the text to find the grid again goes above the heading, which belongs to what follows.
  const lines = flow.vboxes.slice(first);
  if (lines[0] && onGrid(outer)) lines[0].gridAt = depthOf(stack(lines)) + below;
  space(flow, below, 0);
  hold(flow);
}
