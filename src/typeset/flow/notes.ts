import type { Note } from '../../book/book.js';
import { setLabel } from '../inline/label.js';
import { addBlocks } from './blocks.js';
import type { Flow } from './flow.js';
import { attachLabel } from './lines.js';
import { type FlowScope, fromStart, inset, tagged } from './scope.js';
import { styleFor, withType } from './style.js';

/** In ems, between a note's label and its text. */
const LABEL_GAP = 0.5;

/** The type of notes, with room at the start for the widest of their labels. */
export function noteScope(
  page: FlowScope,
  notes: readonly Note[],
  role: 'footnote' | 'endnote',
): { scope: FlowScope; indent: number } {
  const scope: FlowScope = { ...withType(page, styleFor(page, role)), enclosed: true };
  const { size } = scope.text;
  const longest = notes.reduce((most, { label }) => Math.max(most, label.length), 1);
  const widest = setLabel(`${'0'.repeat(longest)}.`, scope.text, scope.context).right;
  return { scope, indent: widest + size * LABEL_GAP };
}

/** A note with its label hanging before it, at full size and linked back to its mark. */
export function addNote(flow: Flow, outer: FlowScope, note: Note, indent: number): void {
  const scope = tagged({ ...outer, at: note.at }, 'Note', { id: note.id });
  const { context, text } = scope;
  const labelled = tagged(scope, 'Lbl');
  const { tag } = context.links ? tagged(labelled, 'Link') : labelled;
  const label = setLabel(`${note.label}.`, text, context, tag);
  const { ascent, descent, right: width } = label;
  const area = { x: 0, y: -ascent, width, height: ascent + descent };
  const items = context.links
    ? [
        ...label.items,
        { kind: 'link' as const, ...area, target: { id: note.reference }, text: note.label, tag },
      ]
    : label.items;
  const first = flow.vboxes.length;
  flow.ids.push(note.id);
  addBlocks(flow, inset(scope, indent), note.blocks);
  const offset = Math.max(0, indent - text.size * LABEL_GAP - width);
  attachLabel(flow, scope, first, { ...label, items }, fromStart(scope, offset, width));
}
