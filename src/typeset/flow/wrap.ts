// A picture at one side of the measure, with the paragraphs after it running around it.
import type { Figure } from '../../book/nodes.js';
import { WRAP_WIDTH } from '../../book/placements.js';
import { imageSize } from '../inline/image-size.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addCaption, captionSpace } from './caption.js';
import { pictureOf } from './figure.js';
import { add, type Flow, heldHeight, hold, pad, vboxesOf } from './flow.js';
import { aligned, type FlowScope, onGrid, tagged } from './scope.js';
import { depthOf, EPSILON, fuse, PENALTY, stack } from './vbox.js';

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
  const first = flow.vboxes.length;
  add(flow, scope, { ...content, height: 0, gridAt: onGrid(scope) ? 0 : undefined, followsFloats: true });
  hold(flow);
  flow.wrap = { first, depth: content.height + leading * BELOW, width: size.width + text.size * GAP, side };
}

/** What the next paragraph must leave free for the picture, if it starts beside one. */
export function roomForPicture(
  { wrap, vboxes, space }: Flow,
  { leading }: FlowScope,
): ParagraphStyle['beside'] {
  if (!wrap) return undefined;
  const left = wrap.depth - depthOf(stack(vboxes.slice(wrap.first))) - space;
  return left > 0
    ? { lines: Math.ceil(left / leading - EPSILON), width: wrap.width, side: wrap.side }
    : undefined;
}

/** Keeps the picture and the lines beside it on one page, and brings whatever is set next below it. */
export function endWrap(flow: Flow, scope: FlowScope): void {
  const { wrap } = flow;
  if (!wrap) return;
  flow.wrap = undefined;
  const placed = stack(flow.vboxes.slice(wrap.first));
  for (const { vbox, top } of placed.slice(1)) {
    if (top - vbox.space >= wrap.depth - EPSILON) return;
    Object.assign(vbox, { penalty: PENALTY.keep, stretch: 0 });
  }
  const left = wrap.depth - depthOf(placed);
  if (left <= 0) return;
  flow.space = flow.stretch = 0;
  hold(flow);
  pad(flow, scope, left);
}
