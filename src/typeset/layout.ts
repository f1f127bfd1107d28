import type { PageStart } from '../book/book.js';
import type { Id } from '../book/nodes.js';
import type { Size } from '../config/settings.js';
import type { Box, Group, ImageItem, Item } from './items.js';
import type { Tag } from './tags.js';

/** A typeset book, from its title page on. The first page is a recto. */
export interface Layout {
  trim: Size;
  pages: Page[];
  outline: OutlineEntry[];
  pageStarts: PageStart[];
}

export interface Page {
  /** `display` pages, such as the title page and part pages, print no running head and no folio. */
  kind: 'blank' | 'display' | 'opener' | 'text';
  /** Counted from 1 in the front matter, and from 1 again in the body. */
  number: number;
  numbering: 'roman' | 'arabic';
  /** The text block, from the top left corner of the trim. */
  block: Box;
  /** What stands in the text block, placed at its corner. */
  body: Group;
  /** A picture that runs to the paper's edge, and the part of it that shows. Both are from the corner of the trim. */
  plate?: { picture: ImageItem; clip: Box };
  /** A picture behind all else, which covers the trim and any bleed. */
  background?: ImageItem;
  /** The running head and the folio, from the corner of the trim. */
  furniture: Item[];
  /** One array, shared by all the pages of a section. */
  tags: Tag[];
  /** The section that it belongs to; absent on the title page and the contents. */
  section?: Id;
}

export interface OutlineEntry {
  title: string;
  /** A destination on some page. */
  id: Id;
  children: OutlineEntry[];
}
