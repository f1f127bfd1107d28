import type { Note, Section } from '../../book/book.js';
import { repeatable } from '../../book/contents.js';
import type { Inline } from '../../book/nodes.js';
import { type Flow, space } from '../flow/flow.js';
import { addHeading } from '../flow/heading.js';
import { addNote, noteScope } from '../flow/notes.js';
import type { Scope } from '../flow/scope.js';

/** The notes of one section, under its name. */
export interface NoteGroup {
  number?: string;
  title: Inline[];
  notes: Note[];
}

export function noteGroups(sections: readonly Section[]): NoteGroup[] {
  return sections
    .filter(({ notes }) => notes.length > 0)
    .map(({ number, title, notes }) => ({ number, title: repeatable(title), notes }));
}

/** Where the notes go: after the appendices, and before the glossary, the bibliography and the index. */
export function endnotesPlace(sections: readonly Section[]): number {
  const earlier = ['appendix', 'afterword', 'epilogue'];
  return sections.findLastIndex(({ matter, role }) => matter !== 'back' || earlier.includes(role)) + 1;
}

export function addEndnotes(flow: Flow, page: Scope, groups: readonly NoteGroup[]): void {
  for (const { number, title, notes } of groups) {
    if (title.length > 0) addHeading(flow, page, { level: 3, number, inlines: title });
    const { scope, indent } = noteScope(page, notes, 'endnote');
    for (const note of notes) {
      space(flow, scope.leading * 0.2);
      addNote(flow, scope, note, indent);
    }
  }
}
