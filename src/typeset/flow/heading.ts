import type { Heading, Inline } from '../../book/nodes.js';
import { typeSize } from '../house-style.js';
import type { TextStyle } from '../inline/line.js';
import { elasticSpace, type Flow, hold, space } from './flow.js';
import { addDisplayText, addText, textOf } from './lines.js';
import { onGrid, type Scope, styled, tagged } from './scope.js';
import { depthOf, ELASTIC, PENALTY, stack } from './strip.js';

interface Look {
  scale: number;
  text: Partial<TextStyle>;
  /** In lines. */
  above: number;
  below: number;
}

/** From level 2 down. Deeper levels look like the last. */
const LOOKS: Record<'serif' | 'sans', [Look, Look, Look]> = {
  serif: [
    { scale: 1.08, text: { smallCaps: 'lower', tracking: 0.03 }, above: 1.5, below: 0.5 },
    { scale: 1, text: { bold: true }, above: 1, below: 0 },
    { scale: 1, text: { italic: true }, above: 1, below: 0 },
  ],
  sans: [
    { scale: 1.3, text: { bold: true }, above: 1.4, below: 0.45 },
    { scale: 1.1, text: { bold: true }, above: 1.1, below: 0.3 },
    { scale: 1, text: { bold: true, italic: true }, above: 0.9, below: 0.2 },
  ],
};

const ROLES = ['H1', 'H2', 'H3', 'H4', 'H5', 'H6'] as const;

/** A heading's tag. It goes by nesting and not by the author's level, since PDF/UA lets none be skipped. */
export function headingScope(scope: Scope, level: number): Scope {
  const open = scope.headingLevels;
  while ((open.at(-1) ?? 0) >= level) open.pop();
  return tagged(scope, ROLES[open.push(level) - 1] ?? 'H6');
}

export function addHeading(
  flow: Flow,
  outer: Scope,
  { level, number, inlines }: Pick<Heading, 'level' | 'number' | 'inlines'>,
): void {
  const { headings, opener } = outer.house.design;
  const { scale, text, above, below } = LOOKS[headings][level - 2] ?? LOOKS[headings][2];
  const size = typeSize(outer.text.size * scale);
  const leading = Math.max(outer.leading, size * 1.2);
  // A script without small capitals or italics has only weight to mark a heading with.
  const look = outer.house.customs.cased ? text : { bold: true };
  const scope = styled(headingScope(outer, level), { family: 'heading', size, ...look }, leading);
  const inherited = outer.align === 'center' || outer.align === 'end' ? outer.align : undefined;
  const align = inherited ?? (level === 2 && !outer.enclosed ? opener.align : 'start');

  // Straight after another heading, it belongs closer.
  if (flow.penalty >= PENALTY.keep) space(flow, (outer.leading * above) / 2);
  else elasticSpace(flow, outer.leading * above, ELASTIC.heading);
  const first = flow.strips.length;
  const prefix = number ? `${number}\u2002` : '';
  const whole: Inline[] = number ? [...textOf(prefix), ...inlines] : inlines;
  addDisplayText(flow, { ...scope, align, enclosed: true }, whole, {
    run: inlines,
    offset: -prefix.length,
  });
  // Whatever it takes for the text to find the grid again goes above the heading, which belongs to what follows.
  const lines = flow.strips.slice(first);
  if (lines[0] && onGrid(outer)) lines[0].gridAt = depthOf(stack(lines)) + outer.leading * below;
  space(flow, outer.leading * below, 0);
  hold(flow);
}

/** The ornament is always printed, since a blank line would vanish at the turn of a page. */
export function addSceneBreak(flow: Flow, scope: Scope): void {
  const ornament = textOf(scope.house.design.sceneBreak.trim().replaceAll(' ', '\u2003') || '*');
  space(flow, scope.leading);
  addText(flow, { ...tagged(scope, 'P'), align: 'center' }, ornament);
  space(flow, scope.leading);
  hold(flow);
}
