import type { Figure } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { alignOf, type Style } from '../../config/theme/style.js';
import { imageSize } from '../inline/image-size.js';
import type { ImageItem, Item } from '../items.js';
import { addCaption, captionSpace } from './caption.js';
import { add, addFloat, type Flow, heldHeight, space, vboxesOf } from './flow.js';
import { aligned, type FlowScope, isInMainText, lengthIn, tagged } from './scope.js';
import { addDisplay, styleFor, withType } from './style.js';
import { depthOf, fuse, PENALTY, stack } from './vbox.js';

/** A picture gives up no more than this share of the page to its caption, or to a heading above it. */
const MOST_YIELDED = 0.5;

/** Under a picture of less than this share of the measure, a caption is centred in any design. */
const NARROW = 0.9;

/** The room, in lines, that a picture leaves for the notes of its caption to start in. */
const NOTE_ROOM = 4;

/** `loose` says that nothing above it needs it to stay in its place. */
export function addFigure(flow: Flow, outer: FlowScope, figure: Figure, loose: boolean): void {
  const style = styleFor(outer, figure.role ?? 'figure', figure);
  addDisplay(flow, outer, style, (box) =>
    addPicture(flow, withType(box, style), figure, style, loose && !figure.role),
  );
}

/** A figure's picture with its tag, before it has a size. */
export function pictureOf(scope: FlowScope, { image, caption }: Pick<Figure, 'image' | 'caption'>) {
  const { asset, at } = image;
  const info = scope.context.images[asset];
  if (!info) throw new Error(`The book lacks the image ${asset}.`);
  const alt = image.alt || (caption && (plainText(caption.inlines) || caption.label)) || info.name;
  const tag = image.decorative ? undefined : tagged(scope, 'Figure', { alt }).tag;
  const item: ImageItem = { kind: 'image', asset, at, x: 0, y: 0, width: 0, height: 0, tag };
  return { info, item };
}

function addPicture(
  flow: Flow,
  outer: FlowScope,
  { image, caption }: Figure,
  style: Style,
  loose: boolean,
): void {
  const { context, leading } = outer;
  const scope = tagged(outer, 'Div');
  const { info, item } = pictureOf(scope, { image, caption });
  const narrow =
    imageSize(image, info, scope.text.size, scope.width, context.maxHeight).width < scope.width * NARROW;
  const legend = caption
    ? vboxesOf(scope, (own) =>
        addCaption(own, scope, caption, narrow || outer.align === 'center' ? 'center' : undefined),
      )
    : [];
  const noted = legend.some(({ notes }) => notes?.length);
  const below = caption
    ? captionSpace(scope) + depthOf(stack(legend)) + (noted ? NOTE_ROOM * leading : 0)
    : 0;

  // Notes stand in the order of their marks, so a caption that has one stays in its place.
  const free = loose && !noted && isInMainText(scope);
  const roomy = below <= context.maxHeight * MOST_YIELDED;
  const floats = caption !== undefined && roomy && free;
  const above = floats ? 0 : heldHeight(flow) + leading;
  const maxHeight = context.maxHeight - Math.min(above + below, context.maxHeight * MOST_YIELDED);
  const size = imageSize(image, info, scope.text.size, scope.width, maxHeight);
  const x = aligned(scope, alignOf(style) ?? (scope.align === 'end' ? 'end' : 'center'), size.width);
  const picture: Item = { ...item, ...size };

  const fill = (into: Flow) => {
    add(into, scope, { items: [picture], x, height: size.height, followsFloats: true });
    legend.forEach((vbox, index) => {
      into.vboxes.push(index > 0 ? vbox : { ...vbox, space: captionSpace(scope), penalty: PENALTY.keep });
    });
  };
  if (floats) addFloat(flow, scope, fuse(stack(vboxesOf(scope, fill))), style);
  else {
    space(flow, lengthIn(scope, style.spaceAbove));
    fill(flow);
    space(flow, Math.max(caption ? leading : 0, lengthIn(scope, style.spaceBelow)));
  }
}
