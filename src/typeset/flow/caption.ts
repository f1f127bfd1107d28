import type { Caption, Inline } from '../../book/nodes.js';
import { smallSize } from '../house-style.js';
import { bind, type Flow, hold, space } from './flow.js';
import { addText, textOf } from './lines.js';
import { type Scope, styled, tagged } from './scope.js';

/** The space between a caption and what it names. */
export function captionSpace(scope: Scope): number {
  return scope.leading * 0.4;
}

export function addCaption(
  flow: Flow,
  outer: Scope,
  { label, inlines }: Caption,
  align = outer.house.design.opener.align,
): void {
  const { design } = outer.house;
  const serif = design.headings === 'serif';
  const size = Math.min(outer.text.size, smallSize(design, 0.88));
  const scope = styled(tagged(outer, 'Caption'), { size, family: serif ? 'body' : 'heading' });
  const prefix = !label ? '' : inlines.length > 0 ? `${label}. ` : label;
  const name: Inline[] = label
    ? [{ kind: 'styled', style: serif ? 'small-caps' : 'strong', children: textOf(prefix) }]
    : [];
  const first = flow.strips.length;
  addText(
    flow,
    { ...scope, align, enclosed: true },
    [...name, ...inlines],
    { hyphenate: false, balance: align === 'center' },
    { run: inlines, offset: -prefix.length },
  );
  bind(flow, first);
}

/** The caption of a table or a listing, which stands above it and stays with it. */
export function addCaptionAbove(flow: Flow, scope: Scope, caption: Caption | undefined): void {
  if (!caption) return;
  space(flow, scope.leading);
  addCaption(flow, scope, caption);
  space(flow, captionSpace(scope), 0);
  hold(flow);
}
