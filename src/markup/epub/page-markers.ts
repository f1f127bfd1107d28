import type { Book, PageStart, Section } from '../../book/book.js';
import type { Anchor, Id, Inline } from '../../book/nodes.js';
import { placesOf } from '../../book/places.js';
import { inlineRuns, plainText } from '../../book/walk.js';
import { unusedId } from '../context.js';

interface MarkedBook {
  book: Book;
  /** The folio of each marker, in page order. */
  folios: Map<Id, string>;
  /** The markers that stand before a section's heading, and so are not in the book. */
  opening: Map<Section, Id[]>;
}

const MARKER = /<span id="([^"]+)" epub:type="pagebreak"/g;

/** A copy of the book with an anchor wherever a printed page starts. */
export function withPageMarkers(source: Book, starts: readonly PageStart[]): MarkedBook {
  const folios = new Map<Id, string>();
  const opening = new Map<Section, Id[]>();
  if (starts.length === 0) return { book: source, folios, opening };

  const book = structuredClone(source);
  const places = placesOf(book);
  const taken = { has: (id: Id) => places.has(id) || folios.has(id) };
  const runs = book.sections.map((section) => inlineRuns(section.blocks));
  for (const { folio, section: index, place } of starts) {
    const section = book.sections[index];
    if (!section) continue;
    const id = unusedId(`page-${folio}`, taken);
    folios.set(id, folio);
    const run = place && runs[index]?.[place.run];
    if (run) insert({ kind: 'anchor', id }, run, place.offset);
    else opening.set(section, [...(opening.get(section) ?? []), id]);
  }
  return { book, folios, opening };
}

/** Puts the anchor just before the character at `offset`, and after any note reference or marker already there. */
function insert(anchor: Anchor, inlines: Inline[], offset: number): void {
  let rest = offset;
  for (const [index, inline] of inlines.entries()) {
    const { length } = plainText([inline]);
    if (rest >= length) {
      rest -= length;
      continue;
    }
    if (rest > 0 && 'children' in inline) insert(anchor, inline.children, rest);
    else if (rest > 0 && (inline.kind === 'text' || inline.kind === 'inline-code')) {
      const { kind, text } = inline;
      inlines.splice(index, 1, { kind, text: text.slice(0, rest) }, anchor, { kind, text: text.slice(rest) });
    } else inlines.splice(index, 0, anchor);
    return;
  }
  inlines.push(anchor);
}

/** A page list must follow the text, which print need not: a figure may float past a page's first words. */
export function inReadingOrder(folios: Map<Id, string>, documents: { xhtml: string }[]): Map<Id, string> {
  if (folios.size === 0) return folios;
  const markers = documents.flatMap(({ xhtml }) => [...xhtml.matchAll(MARKER)]);
  return new Map(markers.map(([, id = '']) => [id, folios.get(id) ?? '']));
}
