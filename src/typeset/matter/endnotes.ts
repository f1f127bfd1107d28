import type { NoteGroup } from '../../book/endnotes.js';
import { type Flow, space } from '../flow/flow.js';
import { addHeading } from '../flow/heading.js';
import { addNote, noteScope } from '../flow/notes.js';
import type { FlowScope } from '../flow/scope.js';

export function addEndnotes(flow: Flow, page: FlowScope, groups: readonly NoteGroup[]): void {
  for (const { number, title, notes } of groups) {
    if (title.length > 0) addHeading(flow, page, { level: 3, number, inlines: title });
    const { scope, indent } = noteScope(page, notes, 'endnote');
    for (const note of notes) {
      space(flow, scope.leading * 0.2);
      addNote(flow, scope, note, indent);
    }
  }
}
