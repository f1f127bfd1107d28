import type { Book, Note } from '../../book/book.js';
import type { AssetId, Id, Numbering } from '../../book/nodes.js';
import { type Border, type Formatting, paragraphProperties, type StyleSheet } from './styles.js';
import { group, property, tag } from './xml.js';

/** All that differs between the editor's file and the agent's, apart from their opening pages. */
export interface Layout {
  /** In points. */
  page: { width: number; height: number; top: number; bottom: number; side: number; firstNumber?: number };
  /** What every style starts from. */
  text: Formatting;
  styles: StyleSheet;
  /** How the author's own classes are set, as paragraphs and as spans. */
  classStyle(name: string, type: 'paragraph' | 'character'): Formatting;
  /** The rules of tables. */
  rule: Border;
  sceneBreak: string;
  /** Whether the pictures of openers and scene breaks are shown. */
  decorated?: boolean;
}

/** What one part of the file refers to, in the order of their `r:id`s. */
export class Relationships {
  readonly all = new Map<string, { id: string; type: string; target: string }>();

  idOf(type: string, target: string): string {
    const key = `${type} ${target}`;
    const known = this.all.get(key) ?? { id: `rId${this.all.size + 1}`, type, target };
    this.all.set(key, known);
    return known.id;
  }
}

export type ListKind = Numbering | 'bullet' | 'unchecked' | 'checked';

/** What is known and gathered while a Book is written, in reading order. */
export interface Writer {
  book: Book;
  layout: Layout;
  /** The width of the text, in points. */
  measure: number;
  /** Each image's file in the package. */
  media: Map<AssetId, string>;
  /** The names of the places that something links to. */
  bookmarks: Map<Id, string>;
  /** The `XE` instruction of each index mark. */
  indexMarks: Map<Id, string>;
  /** The current section's notes, and the numbers of those that have been written. */
  notes: Map<Id, Note>;
  noteNumbers: Map<Id, number>;
  footnotes: string[];
  relationships: { document: Relationships; footnotes: Relationships };
  lists: { kind: ListKind; level: number; start: number }[];
  /** The last id that a bookmark or a drawing took. */
  lastId: number;
}

/** What the next paragraph of a body, a cell or a note must begin with. */
export interface Pending {
  content: string;
  format: Formatting;
}

/** Where in the document a node stands. */
export interface DocxScope {
  writer: Writer;
  part: keyof Writer['relationships'];
  pending: Pending;
  /** The style of plain paragraphs here. Without one they are the main text. */
  style?: string;
  /** How far their text is from the margin, and the width inside the margins, in points. */
  left: number;
  width: number;
  /** Inside a list or a quotation, every paragraph states its indent. */
  nested?: boolean;
  listLevel: number;
  /** How much deeper than their own levels the headings here lie. */
  headingShift: number;
  /** What the blocks around say of the text. */
  format: Pick<Formatting, 'align' | 'lang' | 'rightToLeft'>;
}

/** How far a paragraph of a style is from the margin here. */
export function leftOf(style: string, scope: DocxScope): number {
  return scope.left + (style === scope.style ? 0 : (scope.writer.layout.styles.get(style)?.left ?? 0));
}

/** A paragraph. `own` is what it states beyond its style. */
export function paragraph(style: string, content: string, scope: DocxScope, own: Formatting = {}): string {
  const { pending, writer, nested } = scope;
  const left = leftOf(style, scope);
  const statesIndent = nested || left !== (writer.layout.styles.get(style)?.left ?? 0);
  const format = { ...(statesIndent && { left }), ...scope.format, ...pending.format, ...own };
  const stated = Object.keys(format).length > 0 ? paragraphProperties(format) : '';
  const xml = `<w:p>${group('w:pPr', property('w:pStyle', style), stated)}${pending.content}${content}</w:p>`;
  Object.assign(pending, { content: '', format: {} });
  return xml;
}

export function namedBookmark(name: string, content: string, writer: Writer): string {
  const id = ++writer.lastId;
  return (
    tag('w:bookmarkStart', { 'w:id': id, 'w:name': name }) + content + tag('w:bookmarkEnd', { 'w:id': id })
  );
}

/** Content with a bookmark around it, if something links to `id`. */
export function bookmark(id: Id | undefined, content: string, writer: Writer): string {
  const name = id && writer.bookmarks.get(id);
  return name ? namedBookmark(name, content, writer) : content;
}

/** The id of the style for one of the author's classes, which is made when it is first used. */
export function styleForClass(
  className: string,
  type: 'paragraph' | 'character',
  { layout }: Writer,
): string {
  const id = `${type === 'paragraph' ? 'Block' : 'Span'}-${className}`;
  if (layout.styles.has(id)) return id;
  // No two styles have one name, whatever their types and their letter case.
  const taken = new Set([
    'normal',
    'table',
    ...Array.from(layout.styles.values(), ({ name }) => name.toLowerCase()),
  ]);
  const name = taken.has(className.toLowerCase()) ? `${className} (${layout.styles.size})` : className;
  layout.styles.set(id, {
    ...layout.classStyle(className, type),
    name,
    ...(type === 'character' && { type }),
  });
  return id;
}
