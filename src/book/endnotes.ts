// Notes that are gathered at the end of the book, under the names of their chapters.
import type { Book, Note, Section } from './book.js';
import { repeatable, sectionsBeforeContents } from './contents.js';
import type { Inline } from './nodes.js';
import { placesOf } from './places.js';
import { wordsFor } from './words.js';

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
export function endnotesPlace(book: Book): number {
  const earlier = ['appendix', 'afterword', 'epilogue'];
  const last = book.sections.findLastIndex(({ matter, role }) => matter !== 'back' || earlier.includes(role));
  return Math.max(last + 1, sectionsBeforeContents(book));
}

/** The section that holds the notes of all the others. */
export interface EndnotesSection extends Section {
  groups: NoteGroup[];
}

export function isEndnotes(section: Section): section is EndnotesSection {
  return 'groups' in section;
}

/** The Book as a format without pages shows it, with its notes where the design wants them. */
export function withNotesPlaced(book: Book, place: 'footnotes' | 'endnotes'): Book {
  const groups = place === 'endnotes' ? noteGroups(book.sections) : [];
  const notes = groups.flatMap((group) => group.notes);
  if (!notes[0]) return book;
  const taken = placesOf(book);
  let id = 'endnotes';
  while (taken.has(id)) id += '_';
  const gathered: EndnotesSection = {
    at: notes[0].at,
    id,
    matter: 'back',
    role: 'chapter',
    form: 'prose',
    depth: 0,
    title: [{ kind: 'text', text: wordsFor(book.metadata.lang).notes }],
    showTitle: true,
    listed: true,
    blocks: [],
    notes,
    groups,
  };
  const sections = book.sections.map((section): Section => ({ ...section, notes: [] }));
  return { ...book, sections: sections.toSpliced(endnotesPlace(book), 0, gathered) };
}
