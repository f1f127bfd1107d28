import { namesOwner } from '../../book/messages.js';
import type { Block, Paragraph } from '../../book/nodes.js';
import { isFramed, USUAL } from '../../config/theme/style.js';
import { setParagraph } from '../inline/paragraph.js';
import { addBlocks } from './blocks.js';
import { bind, type Flow, hold, space } from './flow.js';
import { addText, paragraphStyle } from './lines.js';
import { aligned, type FlowScope, inset, lengthIn, tagged } from './scope.js';
import { addBoxed, addStyled, styleFor, withType } from './style.js';
import { PENALTY } from './vbox.js';

/** In points. It keeps a line that fitted exactly from breaking when it is set again. */
const SLACK = 0.5;

/** Messages stand at their senders' sides, each no wider than its words. They keep to no grid, and their spaces do not stretch. */
export function addMessages(flow: Flow, outer: FlowScope, blocks: readonly Block[]): void {
  const scope = { ...outer, enclosed: true, gridded: true };
  blocks.forEach((block, index) => {
    const role = block.kind === 'paragraph' ? block.role : undefined;
    if (block.kind !== 'paragraph' || !role) {
      addBlocks(flow, scope, [block]);
      return;
    }
    const own = tagged({ ...scope, at: block.at }, 'P');
    if (role === 'message' || role === 'message-sent') {
      addMessage(flow, own, block, role);
      return;
    }
    const sends = namesOwner(blocks, index);
    const style = styleFor(own, role === 'message-sender' ? role : 'message-note');
    addStyled(flow, own, sends ? { ...style, align: 'end' } : style, (line) =>
      addText(flow, line, block.inlines),
    );
    hold(flow);
  });
}

function addMessage(
  flow: Flow,
  outer: FlowScope,
  { inlines }: Paragraph,
  role: 'message' | 'message-sent',
): void {
  const { insetStart, insetEnd, spaceAbove, spaceBelow, ...style } = styleFor(outer, role);
  const room = inset(outer, lengthIn(outer, insetStart), lengthIn(outer, insetEnd));
  const sides = isFramed(style) ? lengthIn(room, (style.padding ?? USUAL.padding).sides) : 0;
  const typeIn = (scope: FlowScope) => withType(scope, { ...style, align: 'start' });
  const trial = paragraphStyle({ ...typeIn(room), width: room.width - 2 * sides });
  const quiet = { ...room.context, tags: [...room.context.tags], report() {} };
  const longest = Math.max(
    ...setParagraph(inlines, trial, room.at, quiet).map(({ left, right }) => right - left),
  );
  const width = Math.min(room.width, longest + 2 * sides + SLACK);
  const x = aligned(room, role === 'message' ? 'start' : 'end', width);

  space(flow, lengthIn(outer, spaceAbove));
  const first = flow.vboxes.length;
  addBoxed(flow, { ...room, x, width }, style, (box) => {
    const frame = box.frames.at(-1);
    if (frame && sides > 0)
      frame.tail = (role === 'message') === (box.text.direction === 'ltr') ? 'left' : 'right';
    // However short it is, a message keeps its padding.
    addText(flow, { ...typeIn(box), x: x + sides, width: width - 2 * sides }, inlines);
  });
  bind(flow, first, PENALTY.loneLine);
  space(flow, lengthIn(outer, spaceBelow));
}
