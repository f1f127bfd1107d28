// Subfigures and other blocks that stand side by side.
import type { Division } from '../../book/nodes.js';
import { type Panel, panelRows } from '../../book/panels.js';
import { addBlocks } from './blocks.js';
import { addCaption, captionSpace } from './caption.js';
import { add, addFloat, type Flow, hold, space, vboxesOf } from './flow.js';
import { type FlowScope, fromStart, isInMainText, lengthIn, tagged } from './scope.js';
import { addDisplay, styleFor, withType } from './style.js';
import { depthOf, fuse, PENALTY, stack } from './vbox.js';

/** In ems, between the panels of a row. */
const GAP = 1.2;

/** The share of a page that the rows may fill together, and the least that one row is given. */
const MOST_FILLED = 0.8;
const LEAST_ROW = 0.25;

/** `loose` says that nothing above it needs it to stay in its place. */
export function addPanels(flow: Flow, outer: FlowScope, division: Division, loose: boolean): void {
  const style = styleFor(outer, 'figure', division);
  const rows = panelRows(division);
  addDisplay(flow, outer, style, (box) => {
    const scope = tagged(withType(box, style), 'Div');
    const { maxHeight } = scope.context;
    const rowHeight = maxHeight * Math.max(LEAST_ROW, MOST_FILLED / rows.length);
    const vboxes = vboxesOf(scope, (own) => {
      for (const [index, row] of rows.entries()) {
        if (index > 0) space(own, scope.leading * 0.8, 0);
        if (index > 0) hold(own, PENALTY.unwise);
        addRow(own, scope, row, rowHeight);
      }
      if (!division.caption) return;
      space(own, captionSpace(scope) * 1.5, 0);
      hold(own);
      addCaption(own, scope, division.caption);
    });
    const whole = stack(vboxes);
    const isCaptioned = [division, ...division.blocks].some((block) => 'caption' in block);
    const isFree = loose && isInMainText(scope) && !vboxes.some(({ notes }) => notes?.length);
    if (isCaptioned && isFree && depthOf(whole) <= maxHeight) {
      addFloat(flow, scope, fuse(whole), style);
      return;
    }
    space(flow, lengthIn(scope, style.spaceAbove));
    const [first, ...rest] = vboxes;
    if (first) add(flow, scope, { ...first, followsFloats: true });
    flow.vboxes.push(...rest);
    space(flow, Math.max(isCaptioned ? scope.leading : 0, lengthIn(scope, style.spaceBelow)));
  });
}

/** Pictures stand on one line, with their captions below it. Anything else hangs from the top of the row. */
function addRow(flow: Flow, outer: FlowScope, row: Panel[], rowHeight: number): void {
  const { context, text, width: measure } = outer;
  const gap = text.size * GAP;
  const used = row.reduce((sum, { share }) => sum + share, 0);
  let offset = ((1 - used) * (measure + gap)) / 2;
  const columns = row.map(({ block, share }) => {
    const width = Math.max(text.size, share * (measure + gap) - gap);
    const scope: FlowScope = {
      ...outer,
      context: block.kind === 'figure' ? { ...context, maxHeight: rowHeight } : context,
      x: fromStart(outer, offset, width),
      width,
      align: block.kind === 'figure' ? 'center' : 'start',
      enclosed: true,
      frames: [],
    };
    offset += share * (measure + gap);
    const vboxes = vboxesOf(scope, (own) => addBlocks(own, scope, [block]));
    return { vboxes, picture: block.kind === 'figure' ? vboxes[0]?.height : undefined };
  });
  const foot = Math.max(...columns.map(({ picture = 0 }) => picture));
  const placed = columns.flatMap(({ vboxes, picture = foot }) =>
    stack(vboxes).map(({ vbox, top }) => ({ vbox, top: top + foot - picture })),
  );
  const depth = Math.max(0, ...placed.map(({ vbox, top }) => top + vbox.height));
  if (depth <= context.maxHeight) add(flow, outer, fuse(placed, depth));
  // A row that no page can hold is set one panel after another, so that each can be divided.
  else for (const { vboxes } of columns) flow.vboxes.push(...vboxes);
}
