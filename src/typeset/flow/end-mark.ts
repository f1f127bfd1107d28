// The mark that ends a proof whose last block is no paragraph.
import type { Block, Paragraph } from '../../book/nodes.js';
import { type Flow, hold, vboxesOf } from './flow.js';
import { addParagraph } from './paragraph.js';
import type { Poem } from './poems.js';
import type { FlowScope } from './scope.js';

/** In ems: the mark, and a space before it. */
const ROOM = 2;

export function isEndMark({ align, inlines }: Paragraph): boolean {
  if (align !== 'end' || inlines.length !== 1) return false;
  const [only] = inlines;
  return only?.kind === 'span' && Boolean(only.classes?.includes('proof-end'));
}

/** It stands on the last line of a display that leaves it room, and else below, but never alone at the top of a page. */
export function addEndMark(flow: Flow, scope: FlowScope, mark: Paragraph, previous: Block | Poem): void {
  const last = flow.vboxes.at(-1);
  if (!last || previous.kind !== 'equation' || (last.roomAtEnd ?? 0) < ROOM * scope.text.size) {
    hold(flow);
    addParagraph(flow, scope, mark, previous);
    return;
  }
  for (const { x, items, ranges } of vboxesOf(scope, (own) => addParagraph(own, scope, mark))) {
    last.items.push({ kind: 'group', x: x - last.x, y: 0, items });
    last.ranges.push(...ranges);
  }
}
