import type { Size } from '../config/settings.js';
import type { Box, Color, ImageItem, Item, Polygon } from '../typeset/items.js';
import type { Page } from '../typeset/layout.js';
import type { Tag } from '../typeset/tags.js';
import { decimal } from './decimal.js';

/** An ornament, which only covers have. It is filled, or else stroked so wide. */
export interface Shape {
  kind: 'shape';
  /** SVG path data. */
  path: string;
  color: Color;
  strokeWidth?: number;
}

/** Shows only what of its items lies inside the box. */
export interface Clip extends Box {
  kind: 'clip';
  items: Drawn[];
}

export type Drawn = Item | Shape | Clip;

/** One side of a leaf, or a cover, as painters take it. Items are placed from the corner of the trim. */
export interface Sheet {
  trim: Size;
  /** The paper beyond each edge of the trim. */
  bleed?: { top: number; right: number; bottom: number; left: number };
  items: Drawn[];
  tags: Tag[];
}

/** How far a face without an italic leans: the tangent of about 11 degrees. */
export const SLANT = 0.2;

export function sheetOf({ background, plate, body, furniture, tags }: Page, trim: Size): Sheet {
  const bleeding: Clip[] = plate ? [{ kind: 'clip', ...plate.clip, items: [plate.picture] }] : [];
  return { trim, items: [...(background ? [background] : []), ...bleeding, body, ...furniture], tags };
}

/** Where a polygon's corners lie when the corner of its box is at `x` and `y`. */
export function cornersAt({ corners, width, height }: Polygon, x: number, y: number): string[] {
  return corners.map(([across, down]) => `${decimal(x + across * width)} ${decimal(y + down * height)}`);
}

export function placedImages(sheets: Sheet[]): ImageItem[] {
  const images: ImageItem[] = [];
  const collect = (items: Drawn[]) => {
    for (const item of items) {
      if (item.kind === 'image') images.push(item);
      else if ('items' in item) collect(item.items);
    }
  };
  for (const { items } of sheets) collect(items);
  return images;
}
