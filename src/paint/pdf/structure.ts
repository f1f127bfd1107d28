import type { TagId } from '../../typeset/items.js';
import type { Tag, TagRole } from '../../typeset/tags.js';
import { type Dictionary, type Document, put, type Ref, text } from './pdfkit.js';

const LIST_NUMBERING: Record<NonNullable<Tag['numbering']>, string> = {
  bullet: 'Disc',
  decimal: 'Decimal',
  'lower-alpha': 'LowerAlpha',
  'upper-alpha': 'UpperAlpha',
  'lower-roman': 'LowerRoman',
  'upper-roman': 'UpperRoman',
};

/** These stay even when empty, so that a table's rows keep their width. */
const TABLE_PARTS: ReadonlySet<TagRole> = new Set(['THead', 'TBody', 'TR', 'TH', 'TD']);

/** Marked content or an annotation. */
interface Leaf {
  page: Ref;
  content: number | Ref;
}

interface Element {
  tag: Tag;
  parent?: Element;
  /** Its child tags in reading order, of which the first `placed` are among `kids`. */
  children: Element[];
  placed: number;
  /** Its place among its parent's `children`. */
  rank: number;
  kids: (Element | Leaf)[];
  /** Present once it or something inside it has content. */
  ref?: Ref;
}

/** The structure tree of a tagged PDF. A section is written and forgotten after its last page. */
export class StructureTree {
  private readonly root: Ref;
  private readonly top: Ref;
  private readonly topKids: Ref[] = [];
  private readonly sections = new Map<Tag[], Element[]>();
  /** Keys and values of the tree that leads from content back to its element. */
  private readonly parents: (number | Ref)[] = [];
  private readonly ids = new Map<string, Ref>();
  /** The author's levels of the headings that are open. */
  private readonly headings: number[] = [];
  private marked: Ref[] = [];

  constructor(private readonly document: Document) {
    this.root = document.ref({ Type: 'StructTreeRoot' });
    this.top = document.ref({ S: 'Document', P: this.root, K: this.topKids });
  }

  /** Adds the next stretch of a page's marked content to a tag. */
  mark(tags: Tag[], id: TagId, page: Ref): void {
    this.marked.push(this.add(tags, id, { page, content: this.marked.length }));
  }

  annotate(tags: Tag[], id: TagId, page: Ref, annotation: Ref): void {
    annotation.data.StructParent = this.addParent(this.add(tags, id, { page, content: annotation }));
  }

  endPage(page: Ref): void {
    page.data.Tabs = 'S';
    if (this.marked.length > 0) page.data.StructParents = this.addParent(put(this.document, this.marked));
    this.marked = [];
  }

  endSection(tags: Tag[]): void {
    for (const element of this.sections.get(tags) ?? []) {
      if (!element.parent && element.ref) this.topKids.push(this.write(element, this.top));
    }
    this.sections.delete(tags);
  }

  end(): void {
    const { document, root, top, parents } = this;
    const ids = [...this.ids].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([id, ref]) => [text(id), ref]);
    Object.assign(root.data, {
      K: top,
      ParentTree: put(document, { Nums: parents }),
      ParentTreeNextKey: parents.length / 2,
      IDTree: ids.length > 0 ? put(document, { Names: ids }) : undefined,
    });
    top.end();
    // pdfkit ends these two with the document.
    Object.assign(document._root.data, { StructTreeRoot: root, MarkInfo: document.ref({ Marked: true }) });
  }

  private addParent(parent: Ref): number {
    const key = this.parents.length / 2;
    this.parents.push(key, parent);
    return key;
  }

  private add(tags: Tag[], id: TagId, leaf: Leaf): Ref {
    const elements = this.sections.get(tags) ?? elementsOf(tags);
    this.sections.set(tags, elements);
    const element = elements[id];
    if (!element) throw new RangeError(`An item has tag ${id}, which its page lacks.`);
    element.kids.push(leaf);
    return this.open(element);
  }

  /** An element takes its place amid its parent's text when its own content starts, after its elder siblings. */
  private open(element: Element): Ref {
    if (!element.ref) {
      element.ref = this.document.ref();
      if (element.parent) {
        this.open(element.parent);
        placeChildren(element.parent, element.rank + 1);
      }
    }
    return element.ref;
  }

  private write(element: Element, parent: Ref): Ref {
    const { tag, ref = this.document.ref() } = element;
    const role = this.roleOf(tag);
    placeChildren(element, element.children.length);
    const home = element.kids.find((kid) => 'page' in kid)?.page;
    const kids: unknown[] = [];
    for (const kid of element.kids) {
      if ('page' in kid) kids.push(leafEntry(kid, home));
      else if (kid.ref || TABLE_PARTS.has(kid.tag.role)) kids.push(this.write(kid, ref));
    }
    const id = tag.id && encodeURIComponent(tag.id);
    if (id) this.ids.set(id, ref);
    ref.data = {
      S: role,
      P: parent,
      Pg: home,
      K: kids,
      A: attributesOf(tag),
      ID: id ? text(id) : undefined,
      Alt: tag.alt ? text(tag.alt) : undefined,
      Lang: tag.lang ? text(tag.lang) : undefined,
    };
    ref.end();
    return ref;
  }

  /** PDF/UA lets no heading level be skipped, so a heading is tagged by how deep it really lies. */
  private roleOf({ role }: Tag): string {
    if (role[0] !== 'H') return role;
    const level = Number(role[1]);
    while ((this.headings.at(-1) ?? 0) >= level) this.headings.pop();
    return `H${this.headings.push(level)}`;
  }
}

function elementsOf(tags: Tag[]): Element[] {
  const elements: Element[] = [];
  for (const tag of tags) {
    const parent = tag.parent === undefined ? undefined : elements[tag.parent];
    const element = { tag, parent, children: [], placed: 0, rank: parent?.children.length ?? 0, kids: [] };
    parent?.children.push(element);
    elements.push(element);
  }
  return elements;
}

function placeChildren(element: Element, count: number): void {
  while (element.placed < count) element.kids.push(element.children[element.placed++] as Element);
}

function leafEntry({ page, content }: Leaf, home: Ref | undefined): unknown {
  if (typeof content !== 'number') return { Type: 'OBJR', Pg: page, Obj: content };
  return page === home ? content : { Type: 'MCR', Pg: page, MCID: content };
}

function attributesOf({ numbering, scope, columnSpan, rowSpan }: Tag): Dictionary | undefined {
  if (numbering) return { O: 'List', ListNumbering: LIST_NUMBERING[numbering] };
  if (scope || columnSpan || rowSpan)
    return { O: 'Table', Scope: scope, ColSpan: columnSpan, RowSpan: rowSpan };
  return undefined;
}
