// What is too wide for the measure, set to be read with the book turned clockwise.
import { splitColumns } from '../pages/columns.js';
import { add, type Flow, heldHeight, vboxesOf } from './flow.js';
import { aligned, type FlowScope } from './scope.js';
import { depthOf, fuse, type VBox } from './vbox.js';

/** The share of a page that is left for notes, and the most that is left for a heading. */
const SPARED = 0.2;

/** How far it may run down the page, below any heading that must stay above it. */
export function sidewaysLength(flow: Flow, scope: FlowScope, hasNotes: boolean): number {
  const { maxHeight } = scope.context;
  const held = heldHeight(flow);
  const above = held > 0 && held < maxHeight * SPARED ? held + scope.leading : 0;
  return maxHeight * (hasNotes ? 1 - SPARED : 1) - above;
}

/** As many pages as its rows need. */
export function sidewaysPages(
  scope: FlowScope,
  length: number,
  fill: (flow: Flow, room: FlowScope) => void,
): VBox[] {
  const context = { ...scope.context, maxHeight: scope.width };
  const room: FlowScope = { ...scope, context, x: 0, width: length, gridded: false };
  const rows = vboxesOf(room, (own) => fill(own, room));
  const pages = splitColumns(rows, () => scope.width);
  return vboxesOf(scope, (flow) => {
    for (const placed of pages) {
      const { items, ...content } = fuse(placed, length);
      const x = pages.length > 1 ? scope.x : aligned(scope, 'center', depthOf(placed));
      add(flow, scope, { ...content, items: [{ kind: 'group', x, y: length, turn: -90, items }] });
    }
  });
}
