import type { Numbering } from '../book/nodes.js';
import type { TagId } from './items.js';

/** The standard structure types of PDF 1.7 that books need. */
export type TagRole =
  | 'Sect'
  | 'Div'
  | 'BlockQuote'
  | 'Caption'
  | 'TOC'
  | 'TOCI'
  | 'Index'
  | 'P'
  | 'H1'
  | 'H2'
  | 'H3'
  | 'H4'
  | 'H5'
  | 'H6'
  | 'L'
  | 'LI'
  | 'Lbl'
  | 'LBody'
  | 'Table'
  | 'THead'
  | 'TBody'
  | 'TR'
  | 'TH'
  | 'TD'
  | 'Span'
  | 'Ruby'
  | 'RB'
  | 'RT'
  | 'Note'
  | 'Reference'
  | 'Code'
  | 'Link'
  | 'Figure'
  | 'Formula';

/**
 * One element of a section's logical structure. Tags are listed in reading order, a parent first.
 * Where a tag has both text and child tags, they alternate in the order of the items on the pages.
 */
export interface Tag {
  role: TagRole;
  /** Absent at the top. */
  parent?: TagId;
  /** For `Figure` and `Formula`. */
  alt?: string;
  lang?: string;
  /** For `Note`: unique in the book. */
  id?: string;
  /** For `L`. */
  numbering?: Numbering | 'bullet';
  /** For `TH`. */
  scope?: 'Row' | 'Column';
  columnSpan?: number;
  rowSpan?: number;
}

export function addTag(tags: Tag[], tag: Tag): TagId {
  return tags.push(tag) - 1;
}
