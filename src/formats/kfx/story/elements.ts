import type { Direction, Id, Numbering, Target } from '../../../book/nodes.js';
import type { Rendition } from '../../../images/rendition.js';

/** A book as KFX sees it: trees of elements with resolved styles, in which nothing is numbered or named yet. */
export interface Story {
  cover: Rendition;
  /** Each begins on a new page, and has at least one element. The cover is not among them. */
  chapters: Element[][];
  menu: MenuEntry[];
  contentsPage?: MenuEntry;
  /** Where a Kindle opens a new book. */
  start: MenuEntry;
}

export interface MenuEntry {
  label: string;
  id: Id;
  children: MenuEntry[];
}

export type Element = TextElement | ImageElement | Container;

/** A place that links and menus can aim at. */
export interface Mark {
  id: Id;
  offset: number;
}

interface ElementBase {
  style: Style;
  marks: Mark[];
  /** A Kindle shows such an element in a pop-up. */
  note?: 'footnote' | 'endnote';
}

/** Offsets and lengths count code points, and an image as one. */
export interface TextElement extends ElementBase {
  /** An `item` is a list item with nothing but text. */
  kind: 'text' | 'item';
  /** No string is empty or follows another. */
  pieces: (string | ImageElement)[];
  length: number;
  /** In order, and never overlapping. */
  ranges: Range[];
  headingLevel?: number;
}

export interface Range {
  offset: number;
  length: number;
  style: Style;
  link?: Target;
  noteReference?: boolean;
}

export interface ImageElement extends ElementBase {
  kind: 'image';
  picture: Rendition;
  alt: string;
  link?: Target;
}

export interface Container extends ElementBase {
  /** A `group` may hold only text and images; a `box` holds anything, and is the only kind whose border is drawn. */
  kind: 'box' | 'group' | 'list' | 'long-item' | 'table' | 'table-head' | 'table-body' | 'row' | 'rule';
  children: Element[];
  marker?: Marker;
  firstNumber?: number;
}

export type Marker = Numbering | 'disc' | 'circle' | 'square' | 'none';

export interface Width {
  value: number;
  unit: 'em' | '%';
}

/** Lengths are in ems. Borders have no colour, since any would be wrong in dark mode or in light. */
export interface Style {
  lang?: string;
  direction?: Direction;
  family?: 'monospace' | 'sans-serif' | 'serif';
  /** `#rrggbb`. */
  color?: string;
  /** The text itself is changed, so the file has no such property. */
  letters?: 'upper' | 'lower';
  italic?: boolean;
  bold?: boolean;
  /** Relative to the reader's own choice, not to the parent. */
  size?: number;
  underline?: true;
  strike?: true;
  highlight?: true;
  shift?: 'superscript' | 'subscript';
  raise?: number;
  smallCaps?: true;
  align?: 'left' | 'center' | 'right';
  indent?: number;
  hyphenate?: boolean;
  marginTop?: number;
  marginBottom?: number;
  marginLeft?: number;
  marginRight?: number;
  padding?: number;
  border?: 'all' | 'left' | 'right';
  width?: Width;
  maxWidth?: Width;
  centered?: true;
  float?: 'left' | 'right';
  keepTogether?: true;
  keepWithNext?: true;
  newPage?: true;
  role?: 'heading' | 'figure' | 'caption';
  columnSpan?: number;
  rowSpan?: number;
  cellAlign?: 'top' | 'bottom';
  dropCap?: { characters: number; lines: number };
}

export function isText(element: Element): element is TextElement {
  return element.kind === 'text' || element.kind === 'item';
}
