import type { Note } from '../../book/book.js';
import type { Block, Inline } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import type { Element } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { blocksOf } from './blocks.js';
import { type NodeScope, type Reading, sourceOf } from './scope.js';

/** A label belongs to its file. Only where the file lacks it may it be the one such note that another file has. */
function definitionOf(
  reference: Element,
  { book, document }: NodeScope,
): [Element, ParsedDocument] | undefined {
  if (reference.tag === '#note') return [reference, document];
  const label = reference.attributes.label?.toLowerCase() ?? '';
  const holders = document.notes.has(label)
    ? [document]
    : book.documents.filter((other) => isSpare(label, other));
  const [holder] = holders;
  const definition = holders.length === 1 && holder?.notes.get(label);
  return definition && holder ? [definition, holder] : undefined;
}

/** Whether a file defines a note that it does not use itself, as a file of notes does. */
function isSpare(label: string, { notes, source }: ParsedDocument): boolean {
  return notes.has(label) && source.text.toLowerCase().split(`[^${label}]`).length === 2;
}

/** The mark in the text for a note, whose content is read at its first mark in each section. */
export function noteMark(reference: Element, scope: NodeScope): Inline[] | undefined {
  const { book, section } = scope;
  const found = definitionOf(reference, scope);
  if (!found) {
    const label = `[^${reference.attributes.label}]`;
    scope.document.warn(
      'undefined-note',
      `The note ${label} is not defined.`,
      reference.line,
      `Add a paragraph that starts with ${label}: to this file.`,
    );
    return undefined;
  }
  const [definition, document] = found;
  book.usedNotes.add(definition);
  const known = section.notes.get(definition);
  if (scope.inNote) {
    if (known) return [raised(known.label)];
    const mark = section.innerNotes.get(definition) ?? numeral(section.innerNotes.size + 1, 'lower-alpha');
    if (!section.innerNotes.has(definition)) scope.inNote.push({ definition, document, mark });
    section.innerNotes.set(definition, mark);
    return [raised(mark)];
  }
  const id = book.places.newId('note-reference');
  const note = known ?? readNote(definition, id, { ...scope, document });
  return [{ kind: 'note-reference', id, note: note.id, label: note.label }];
}

function raised(mark: string): Inline {
  return { kind: 'styled', style: 'superscript', children: [{ kind: 'text', text: mark }] };
}

function readNote(definition: Element, reference: string, outer: NodeScope): Note {
  const { book, section } = outer;
  const inNote: NonNullable<NodeScope['inNote']> = [];
  const scope = { ...outer, inNote, nested: true, speech: { unfinished: false } };
  const label = String(section.notes.size + 1);
  const note: Note = {
    at: sourceOf(definition, scope),
    id: book.places.newId('note'),
    label,
    reference,
    blocks: [],
  };
  section.notes.set(definition, note);
  note.blocks = blocksOf(definition.children, definition.line, scope);
  // A note's own notes follow it under letters. The list grows as it is read, but no note joins it twice.
  for (const { definition: inner, document, mark } of inNote) {
    const blocks = blocksOf(inner.children, inner.line, { ...scope, document });
    const marker: Block = {
      kind: 'paragraph',
      at: document.source.origin(inner.line),
      inlines: [raised(mark)],
    };
    const [first] = blocks;
    if (first?.kind === 'paragraph') first.inlines.unshift(raised(mark), { kind: 'text', text: '\u00A0' });
    else note.blocks.push(marker);
    for (const block of blocks) note.blocks.push(block);
  }
  return note;
}

export function reportUnusedNotes({ documents, usedNotes }: Reading): void {
  for (const { notes, warn } of documents) {
    for (const definition of notes.values()) {
      const label = `[^${definition.attributes.label}]`;
      if (!usedNotes.has(definition))
        warn(
          'unused-note',
          `Nothing refers to the note ${label}, so it was left out.`,
          definition.line,
          `Put ${label} where it belongs in the text.`,
        );
    }
  }
}
