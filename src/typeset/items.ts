import type { AssetId, Id, Target } from '../book/nodes.js';
import type { FaceUse } from '../config/theme/style.js';
import type { Source } from '../diagnostics/diagnostic.js';
import type { Shaped } from '../fonts/face.js';

/** What a page holds: plain data, in points, with y downwards. Items are in reading order. */
export type Item = Group | TextItem | Rectangle | Polygon | ImageItem | LinkArea | Destination | FolioSlot;

/** `#rrggbb`. Where it is absent, black. */
export type Color = string;

/** An index into the `tags` of the page. An item without one is decoration. */
export type TagId = number;

interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are the top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

/** Moves the origin of its items to `x` and `y`, and then turns them clockwise about it. */
export interface Group extends Point {
  kind: 'group';
  turn?: 90 | -90;
  items: Item[];
}

/** Words of one face on one baseline, left to right. */
export interface TextItem extends Point {
  kind: 'text';
  size: number;
  color?: Color;
  /** A `Phrase` among them may be several words. */
  words: Shaped[];
  /** The distance after each word. */
  gaps: number[];
  /** Whether each gap above 0, the last included, is a word space for search and copying. */
  spaced: boolean;
  /** Leans a face that has no italic. */
  slanted?: boolean;
  tag?: TagId;
}

/** Rules, fills and underlines. */
export interface Rectangle extends Box {
  kind: 'rectangle';
  /** The radius of each corner, clockwise from the top left. */
  corners?: number[];
  color?: Color;
}

/** A filled shape with straight edges, such as a stroke through a term. */
export interface Polygon extends Box {
  kind: 'polygon';
  /** As shares of the box's width and height. */
  corners: [across: number, down: number][];
  color?: Color;
}

export interface ImageItem extends Box {
  kind: 'image';
  asset: AssetId;
  at?: Source;
  tag?: TagId;
}

export interface LinkArea extends Box {
  kind: 'link';
  target: Target;
  /** What the link says, for screen readers. */
  text: string;
  /** A `Link` tag. */
  tag?: TagId;
}

/** The top of what has this id. */
export interface Destination extends Point {
  kind: 'destination';
  id: Id;
}

/** Room on a baseline for the folio of `target`. Assembly turns each into text, so painters meet none. */
export interface FolioSlot extends Point {
  kind: 'folio-slot';
  width: number;
  /** `center` is amid a line's words, which close up to the folio. */
  align: 'left' | 'center' | 'right';
  /** Its line need not reach the margin, so its spaces take none of the room that the folio leaves. */
  ragged?: boolean;
  target: Id;
  /** The targets of the list of pages that it stands in, with its own. */
  list?: Id[];
  size: number;
  family: FaceUse;
  bold?: boolean;
  italic?: boolean;
  color?: Color;
  tag?: TagId;
}
