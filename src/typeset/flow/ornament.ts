// Drawings and pictures that belong to the design. They are decoration, and have no tags.

import type { Image } from '../../book/nodes.js';
import type { Size } from '../../config/settings.js';
import { drawingOf, UNITS_PER_EM } from '../../config/theme/drawings.js';
import type { DrawingName } from '../../config/theme/ornaments.js';
import { imageSize } from '../inline/image-size.js';
import type { Color, Item } from '../items.js';
import type { FlowScope } from './scope.js';

/** What stands in a box of this size, from its top left corner. */
export interface Decoration extends Size {
  items: Item[];
}

/** At an em of `size` points, or smaller if it would be wider than `room`. */
export function drawnOrnament(name: DrawingName, size: number, room: number, color?: Color): Decoration {
  const { outlines, width, height } = drawingOf(name);
  const scale = Math.min(size / UNITS_PER_EM, room / width);
  const box = { width: width * scale, height: height * scale };
  const items = outlines.map((outline): Item => {
    const corners = outline.map(([x, y]): [number, number] => [x / width, y / height]);
    return { kind: 'polygon', x: 0, y: 0, ...box, corners, color };
  });
  return { items, ...box };
}

/** A decoration's items, moved down. */
export function lowered({ items }: Decoration, y: number): Item[] {
  return [{ kind: 'group', x: 0, y, items }];
}

export function decorativeImage(
  { context, text, width }: FlowScope,
  image: Image,
  maxHeight: number,
): Decoration {
  const info = context.images[image.asset];
  if (!info) throw new Error(`The book lacks the image ${image.asset}.`);
  const size = imageSize(image, info, text.size, width, maxHeight);
  return { items: [{ kind: 'image', asset: image.asset, at: image.at, x: 0, y: 0, ...size }], ...size };
}
