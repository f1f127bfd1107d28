// Pictures that have one or two pages to themselves. They float, so that the text fills the page before them.
import type { Figure } from '../../book/nodes.js';
import { imageSize } from '../inline/image-size.js';
import type { Item } from '../items.js';
import { addCaption, captionSpace } from './caption.js';
import { pictureOf } from './figure.js';
import { addFloat, type Flow, vboxesOf } from './flow.js';
import { aligned, type FlowScope, tagged } from './scope.js';
import { depthOf, fuse, type Placed, type Plate, stack } from './vbox.js';

const WHOLE = { value: 100, unit: '%' } as const;

/** A picture gives up no more than this share of its page to its caption. */
const MOST_YIELDED = 0.5;

export function addPlate(flow: Flow, outer: FlowScope, figure: Figure): void {
  const { image, caption, placement } = figure;
  const { height } = outer.house;
  const scope = tagged(outer, 'Div');
  const { info, item } = pictureOf(scope, figure);
  const legend = stack(caption ? vboxesOf(scope, (own) => addCaption(own, scope, caption, 'center')) : []);
  const gap = caption ? 2 * captionSpace(scope) : 0;
  const below = Math.min(gap + depthOf(legend), height * MOST_YIELDED);
  const addPage = (items: Item[], lines: Placed[], top: number, plate: Plate) => {
    const text = fuse(lines.map((line) => ({ ...line, top: line.top + top })));
    addFloat(flow, scope, {
      ...text,
      items: [...items, ...text.items],
      height: Math.max(height, text.height),
    });
    Object.assign(flow.vboxes.at(-1) ?? {}, { plate });
  };

  if (placement === 'full-page') {
    const asked = image.width || image.height ? image : { width: WHOLE };
    const size = imageSize(asked, info, scope.text.size, scope.width, height - below);
    const y = (height - below - size.height) / 2;
    const picture = { ...item, x: aligned(scope, 'center', size.width), y, ...size };
    addPage([picture], legend, y + size.height + gap, {});
    return;
  }
  const bleed = { picture: item, ...(caption && { depth: height - below }) };
  const captionTop = height - below + gap;
  if (placement === 'bleed') addPage([], legend, captionTop, { bleed });
  else {
    addPage([], legend, captionTop, { bleed, half: 'verso' });
    addPage([], [], 0, { bleed: { ...bleed, picture: { ...item, tag: undefined } }, half: 'recto' });
  }
}
