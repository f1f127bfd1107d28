import { descendants, type Element, type TreeNode } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';

/** Takes away the notes that only left-out text refers to, so that they are neither read nor reported as unused, and gives them. */
export function dropLeftOutNotes(
  documents: ParsedDocument[],
  leftOut: (document: ParsedDocument) => TreeNode[],
): [ParsedDocument, Element][] {
  const shown = notesReached(documents, ({ nodes }) => nodes);
  const hidden = notesReached(documents, leftOut);
  const dropped: [ParsedDocument, Element][] = [];
  for (const document of documents) {
    for (const [label, note] of document.notes) {
      if (!hidden.has(note) || shown.has(note)) continue;
      document.notes.delete(label);
      dropped.push([document, note]);
    }
  }
  return dropped;
}

/** The notes that some text refers to, and those that they refer to. */
export function notesReached(
  documents: ParsedDocument[],
  start: (document: ParsedDocument) => TreeNode[],
): Set<Element> {
  const reached = new Set<Element>();
  // The list grows as it is read, but no note joins it twice.
  const passages = documents.map((document) => ({ document, nodes: start(document) }));
  for (const { document, nodes } of passages) {
    for (const { tag, attributes } of descendants(nodes)) {
      if (tag !== '#note-reference') continue;
      const label = attributes.label?.toLowerCase() ?? '';
      for (const holder of document.notes.has(label) ? [document] : documents) {
        const note = holder.notes.get(label);
        if (!note || reached.has(note)) continue;
        reached.add(note);
        passages.push({ document: holder, nodes: note.children });
      }
    }
  }
  return reached;
}
