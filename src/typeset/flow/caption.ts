import type { Caption } from '../../book/nodes.js';
import type { RoleSpan } from '../inline/collect.js';
import { bind, type Flow, hold, space } from './flow.js';
import { addText, asInlines } from './lines.js';
import { type FlowScope, lengthIn, tagged } from './scope.js';
import { addBoxed, styleFor, withType } from './style.js';

const USUAL_SPACE = { value: 0.4, unit: 'lines' } as const;

/** The space between a caption and what it names, which is on that side of it. */
export function captionSpace(scope: FlowScope, side: 'spaceAbove' | 'spaceBelow' = 'spaceAbove'): number {
  return lengthIn(scope, styleFor(scope, 'caption')[side] ?? USUAL_SPACE);
}

/** `align` is for a caption that cannot stand where the theme puts captions. */
export function addCaption(
  flow: Flow,
  outer: FlowScope,
  { label, inlines }: Caption,
  align?: 'center',
): void {
  const style = styleFor(outer, 'caption');
  const prefix = !label ? '' : inlines.length > 0 ? `${label}. ` : label;
  const name: RoleSpan[] = label
    ? [{ kind: 'span', styleRole: 'caption-label', children: asInlines(prefix) }]
    : [];
  const first = flow.vboxes.length;
  addBoxed(flow, { ...tagged(outer, 'Caption'), enclosed: true }, style, (box) => {
    const typed = withType(box, { face: 'body', ...style });
    const scope = { ...typed, align: align ?? typed.align };
    const shape = { hyphenate: style.hyphenate ?? false, balance: scope.align === 'center' };
    addText(flow, scope, [...name, ...inlines], shape, { run: inlines, offset: -prefix.length });
  });
  bind(flow, first);
}

/** The caption of a table or a listing, which stands above it and stays with it. */
export function addCaptionAbove(flow: Flow, scope: FlowScope, caption: Caption | undefined): void {
  if (!caption) return;
  space(flow, scope.leading);
  addCaption(flow, scope, caption);
  space(flow, captionSpace(scope, 'spaceBelow'), 0);
  hold(flow);
}
