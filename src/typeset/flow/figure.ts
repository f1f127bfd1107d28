import type { Equation, Figure } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { setFormula } from '../inline/formula.js';
import { imageSize } from '../inline/image-size.js';
import { setLabel } from '../inline/label.js';
import type { Item } from '../items.js';
import { addCaption, captionSpace } from './caption.js';
import { add, type Flow, heldHeight, hold, space, stripsOf } from './flow.js';
import { BASELINE, paragraphStyle } from './lines.js';
import { aligned, displaySpace, inset, type Scope, tagged } from './scope.js';
import { depthOf, fuse, PENALTY, stack } from './strip.js';

/** A picture gives up no more than this share of the page to its caption, or to a heading above it. */
const MOST_YIELDED = 0.5;

/** Under a picture of less than this share of the measure, a caption is centred in any design. */
const NARROW = 0.9;

/** The room, in lines, that a picture leaves for the notes of its caption to start in. */
const NOTE_ROOM = 4;

export function addFigure(flow: Flow, outer: Scope, { image, caption }: Figure): void {
  const { context, leading } = outer;
  const info = context.images[image.asset];
  if (!info) throw new Error(`The book lacks the image ${image.asset}.`);
  const scope = tagged(outer, 'Div');
  const alt = image.alt || (caption && (plainText(caption.inlines) || caption.label)) || info.name;
  const tag = image.decorative ? undefined : tagged(scope, 'Figure', { alt }).tag;
  const narrow =
    imageSize(image, info, scope.text.size, scope.width, context.maxHeight).width < scope.width * NARROW;
  const legend = caption
    ? stripsOf(scope, (own) => addCaption(own, scope, caption, narrow ? 'center' : undefined))
    : [];
  const noted = legend.some(({ notes }) => notes?.length);
  const below = caption
    ? captionSpace(scope) + depthOf(stack(legend)) + (noted ? NOTE_ROOM * leading : 0)
    : 0;

  // Notes stand in the order of their marks, so a caption that has one stays in its place, as does all under a heading.
  const free = !noted && flow.penalty < PENALTY.keep && !scope.enclosed && scope.listDepth === 0;
  const roomy = below <= context.maxHeight * MOST_YIELDED;
  const floats = caption !== undefined && roomy && free;
  const above = floats ? 0 : heldHeight(flow) + leading;
  const maxHeight = context.maxHeight - Math.min(above + below, context.maxHeight * MOST_YIELDED);
  const size = imageSize(image, info, scope.text.size, scope.width, maxHeight);
  const x = aligned(scope, scope.align === 'end' ? 'end' : 'center', size.width);
  const picture: Item = { kind: 'image', asset: image.asset, at: image.at, x: 0, y: 0, ...size, tag };

  const fill = (into: Flow) => {
    add(into, scope, { items: [picture], x, height: size.height, followsFloats: true });
    legend.forEach((strip, index) => {
      into.strips.push(index > 0 ? strip : { ...strip, space: captionSpace(scope), penalty: PENALTY.keep });
    });
  };
  if (floats) {
    // The page gives a float its space, and what was asked for here is left for the text that follows.
    const waiting = { space: flow.space, stretch: flow.stretch };
    add(flow, scope, { ...fuse(stack(stripsOf(scope, fill))), floats, followsFloats: false });
    Object.assign(flow, waiting);
  } else {
    space(flow, displaySpace(scope));
    fill(flow);
    space(flow, caption ? leading : displaySpace(scope));
  }
}

export function addEquation(flow: Flow, outer: Scope, equation: Equation): void {
  const scope = tagged(outer, 'P');
  const { context, text, leading } = scope;
  const label = equation.number ? `(${equation.number})` : '';
  const numberStyle = { ...text, direction: 'ltr', numerals: 'lining' } as const;
  const reserved = label ? setLabel(label, numberStyle, context).right + text.size : 0;
  const room = inset(scope, reserved, reserved);
  const line = setFormula(equation, paragraphStyle(room, { align: 'center' }), scope.at, context);
  const items: Item[] = [{ kind: 'group', x: room.x, y: 0, items: line.items }];
  if (label) {
    const number = setLabel(label, numberStyle, context, scope.tag);
    items.push({ kind: 'group', x: aligned(scope, 'end', number.right), y: 0, items: number.items });
  }
  const baseline = Math.max(line.ascent, leading * BASELINE);
  space(flow, displaySpace(scope));
  hold(flow, PENALTY.awkward);
  add(flow, scope, {
    items,
    x: 0,
    baseline,
    height: baseline + Math.max(line.descent, leading * (1 - BASELINE)),
  });
  space(flow, displaySpace(scope));
}
