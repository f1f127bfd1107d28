// A picture at one side of the measure, with the paragraphs after it running around it.
import type { Figure } from '../../book/nodes.js';
import { WRAP_WIDTH } from '../../book/placements.js';
import { imageSize } from '../inline/image-size.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addCaption, captionSpace } from './caption.js';
import { pictureOf } from './figure.js';
import { add, type Flow, heldHeight, hold, pad, vboxesOf, type Wrap } from './flow.js';
import { aligned, type FlowScope, onGrid, tagged } from './scope.js';
import { depthOf, EPSILON, fuse, PENALTY, stack, type VBox } from './vbox.js';

/** In ems: between the picture and the text beside it. */
const GAP = 1.1;
/** In lines: from the top of a line to the top of its tall letters, and the least space below the picture. */
const TOP = 0.2;
const BELOW = 0.35;
/** The most of a page's height that the picture takes. */
const TALLEST = 0.6;

/** The picture hangs from a vbox without height, and `flow.wrap` keeps the lines after it clear. */
export function addWrapped(flow: Flow, outer: FlowScope, figure: Figure, side: 'start' | 'end'): void {
  const { image, caption } = figure;
  const { leading, text, house } = outer;
  const scope = tagged(outer, 'Div');
  const { info, item } = pictureOf(scope, figure);
  const isSized = image.width || image.height;
  const asked = isSized ? image : ({ width: { value: WRAP_WIDTH.usual, unit: '%' } } as const);
  const tallest = Math.max(house.height - heldHeight(flow), house.height / 2) * TALLEST;
  const full = imageSize(asked, info, text.size, scope.width, tallest);
  const scale = Math.min(1, (scope.width * WRAP_WIDTH.most) / 100 / full.width);
  const size = { width: full.width * scale, height: full.height * scale };
  const box = { ...scope, x: aligned(scope, side, size.width), width: size.width };
  const parts = vboxesOf(box, (own) => {
    pad(own, box, leading * TOP);
    add(own, box, { items: [{ ...item, ...size }], height: size.height });
    if (!caption) return;
    pad(own, box, captionSpace(box));
    addCaption(own, box, caption, 'center');
  });
  const content = fuse(stack(parts));
  const anchor = flow.vboxes.length;
  add(flow, scope, { ...content, height: 0, gridAt: onGrid(scope) ? 0 : undefined, followsFloats: true });
  hold(flow);
  const [depth, width] = [content.height + leading * BELOW, size.width + text.size * GAP];
  flow.wrap = { figure, anchor, first: flow.delays?.has(figure) ? anchor + 1 : anchor, depth, width, side };
}

/** What the next paragraph must leave free for the picture, if it reaches it. */
export function roomForPicture(flow: Flow, { leading, gridded }: FlowScope): ParagraphStyle['beside'] {
  const { wrap, vboxes } = flow;
  if (!wrap) return undefined;
  const anchor = vboxes[wrap.anchor];
  // The space before the first paragraph goes above the picture too, so that their tops are level.
  if (anchor && anchor === vboxes.at(-1)) {
    if (flow.space > anchor.space)
      Object.assign(anchor, { space: flow.space, stretch: gridded ? 0 : flow.stretch });
    flow.space = flow.stretch = 0;
  }
  const { width, side } = wrap;
  const depthFrom = (first: number) => depthOf(stack(vboxes.slice(first))) + flow.space;
  const waits = wrap.first >= vboxes.length;
  const left = wrap.depth - (waits ? 0 : depthFrom(wrap.first));
  const delay = waits ? (flow.delays?.get(wrap.figure) ?? 0) - depthFrom(wrap.anchor) : 0;
  // A paragraph's first line cannot end a page.
  const from = delay + EPSILON < 2 * leading ? 0 : Math.floor((delay + EPSILON) / leading);
  if (waits) wrap.first = vboxes.length + from;
  return left > 0 ? { from, lines: Math.ceil(left / leading - EPSILON), width, side } : undefined;
}

/** Keeps the picture and the lines beside it on one page, and brings whatever is set next below it. */
export function endWrap(flow: Flow, scope: FlowScope): void {
  const { wrap } = flow;
  if (!wrap) return;
  flow.wrap = undefined;
  const placed = stack(flow.vboxes.slice(lower(flow.vboxes, wrap)));
  const left = wrap.depth - depthOf(placed);
  const anchor = placed[0]?.vbox;
  // Notes stand in the order of their marks, so a caption that has one stays in its place.
  if (anchor) anchor.hangs = { figure: wrap.figure, spare: anchor.notes ? 0 : -left };
  for (const { vbox, top } of placed.slice(1)) {
    if (top - vbox.space >= wrap.depth - EPSILON) return;
    Object.assign(vbox, { penalty: PENALTY.keep, stretch: 0 });
  }
  if (left <= 0) return;
  flow.space = flow.stretch = 0;
  hold(flow);
  pad(flow, scope, left);
}

/** Moves a picture's vbox down to the first line beside it, and gives its index. Spaces and penalties stay where they are. */
function lower(vboxes: VBox[], { anchor, first }: Wrap): number {
  const [picture, next, line] = [vboxes[anchor], vboxes[anchor + 1], vboxes[first]];
  if (!picture || !next || first <= anchor + 1) return anchor;
  const above = ({ space, stretch, elastic, penalty, newPage }: VBox) => ({
    space,
    stretch,
    elastic,
    penalty,
    newPage,
  });
  const none = { space: 0, stretch: 0, elastic: 0, penalty: 0, newPage: false };
  Object.assign(next, above(picture));
  Object.assign(picture, line ? above(line) : none, { announced: false });
  if (line) Object.assign(line, none);
  const index = Math.min(first, vboxes.length) - 1;
  vboxes.splice(anchor, 1);
  vboxes.splice(index, 0, picture);
  return index;
}
