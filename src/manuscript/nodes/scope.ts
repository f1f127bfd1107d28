import type { Book, ImageInfo, Note } from '../../book/book.js';
import type { Code, Id } from '../../book/nodes.js';
import type { Words } from '../../book/words.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Draft } from '../draft.js';
import type { Numbers } from '../structure/numbers.js';
import type { PunctuationStyle } from '../text/punctuation.js';
import type { Speech } from '../text/quotes.js';
import type { Element } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import type { ListedCaption } from './caption-lists.js';
import type { PendingCitation } from './citations.js';
import type { Formulas } from './formulas.js';
import type { TermUse } from './glossary.js';
import type { IndexMark } from './index-entries.js';
import type { Links } from './links.js';
import type { Place, Places } from './places.js';

/** What is known and gathered while a book's tree becomes its nodes, in one pass in reading order. */
export interface Reading {
  draft: Draft;
  documents: ParsedDocument[];
  words: Words;
  /** Absent when punctuation stays as typed. */
  punctuation?: PunctuationStyle;
  /** Absent in a book without formulas. */
  formulas?: Formulas;
  foundImages: Map<Element, ImageInfo | undefined>;
  usedImages: Book['images'];
  usedNotes: Set<Element>;
  places: Places;
  links: Links;
  numbers: Numbers;
  indexMarks: IndexMark[];
  citations: PendingCitation[];
  /** Present in a book that lists its figures or tables. */
  captions?: ListedCaption[];
  terms: TermUse[];
  /** Code that names a language, to be highlighted at the end. */
  listings: Code[];
}

export interface SectionState {
  /** The level, as written, of the section's own heading. */
  level: number;
  /** The level, as written, of the latest heading. */
  lastLevel: number;
  notes: Map<Element, Note>;
  /** The marks of the notes that other notes refer to. */
  innerNotes: Map<Element, string>;
  /** Works that earlier sections cite are cited in full again. */
  resetsCitations?: boolean;
}

/** The document, section and language in which a node is converted. */
export interface NodeScope {
  book: Reading;
  document: ParsedDocument;
  section: SectionState;
  lang: string;
  speech: Speech;
  /** Inside a list, a quotation, a table or the like, where a heading is not one of the book's. */
  nested: boolean;
  /** Inside a figure whose panels are lettered: its label, and how many have their letters. */
  whole?: { label?: string; panels: number };
  /** Inside `subequations`: their number, and how many have their letters. */
  subequations?: { number: string; count: number };
  /** Inside a note: the notes that it refers to in turn, which will be set after it. */
  inNote?: { definition: Element; document: ParsedDocument; mark: string }[];
}

export function sourceOf({ line }: Element, scope: NodeScope): Source {
  return scope.document.source.origin(line);
}

/** The id for an element that the author named, under which links find it. */
export function idOf(node: Element, scope: NodeScope, label?: Omit<Place, 'id'>): Id | undefined {
  const name = node.attributes.id || (node.tag === 'a' && node.attributes.name);
  if (!name) return undefined;
  const id = scope.book.places.newId(name);
  scope.book.places.name(scope.document, name, node, { id, ...label });
  return id;
}
