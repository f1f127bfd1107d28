// The whole book is read before a sample is cut from it. What is said of the rest must not give that away.
import type { Book, Section } from '../../book/book.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { SectionPlan } from '../structure/plan.js';
import { type Element, isElement, type TreeNode } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { placeKey } from './absent-lines.js';
import { notesReached } from './left-out-notes.js';
import { lineSpan } from './prune.js';

/** What a book's sections were made from. */
export interface Origins {
  documents: ParsedDocument[];
  plans: ReadonlyMap<Section, SectionPlan | undefined>;
}

/** The lines of the sections that a sample lacks, and of the notes that it does not refer to. */
export function linesOutside(sample: Book, { documents, plans }: Origins): Source[] {
  const ids = new Set(sample.sections.map(({ id }) => id));
  const tops = new Map(documents.map((document) => [document, new Map<TreeNode, boolean>()]));
  for (const [{ id }, plan] of plans) {
    if (!plan) continue;
    if (!plan.outside) tops.get(plan.document)?.set(plan.heading, ids.has(id));
    for (const { document, node } of plan.items) tops.get(document)?.set(node, ids.has(id));
  }
  const heldIn = (document: ParsedDocument) =>
    [...(tops.get(document) ?? [])].flatMap(([node, isHeld]) => (isHeld ? [node] : []));
  const heldNotes = notesReached(documents, heldIn);

  const inside = new Set<string>();
  const outside: Source[] = [];
  for (const document of documents) {
    const { text, word, origin } = document.source;
    const lines = text.split('\n');
    const starts = new Map<number, boolean>();
    for (const [node, isHeld] of tops.get(document) ?? [])
      if (isElement(node)) starts.set(node.line, isHeld || starts.get(node.line) === true);
    let running = true;
    const held = Array.from({ length: Math.max(lines.length, word ? lastOf(starts) + 1 : 0) }, (_, line) => {
      running = starts.get(line) ?? running;
      return running;
    });
    // A note may be defined far from its mark. In a Word file it has its mark's line.
    for (const note of word ? [] : [...document.notes.values()].toSorted((a, b) => a.line - b.line))
      held.fill(heldNotes.has(note), note.line, endOf(note, lines));
    for (const [line, isHeld] of held.entries()) {
      if (isHeld) inside.add(placeKey(origin(line)));
      else if (word || lines[line]?.trim()) outside.push(origin(line));
    }
  }
  // A file may be included on both sides of the cut.
  return outside.filter((place) => !inside.has(placeKey(place)));
}

const lastOf = (starts: Map<number, boolean>) => [...starts.keys()].reduce((a, b) => Math.max(a, b), 0);

/** The line after a note's definition, which runs on for as long as its lines are indented. */
function endOf(note: Element, lines: string[]): number {
  let [, end] = lineSpan(note);
  while (end < lines.length && /^(\s|$)/.test(lines[end] ?? '')) end++;
  return end;
}
