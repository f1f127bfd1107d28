// Decides once what the parts of a Book are, so that no format guesses for itself.

import type { Book, Section, SectionForm, SectionRole } from '../../book/book.js';
import type { Block } from '../../book/nodes.js';
import { inlineRuns, plainText } from '../../book/walk.js';
import { ASIDE, blocksWithRoles } from './blocks.js';
import { type Guesser, type GuessesMade, guesserFor, NO_GUESSES } from './guesses.js';
import { isDrama } from './plays.js';
import { isPoetry } from './poems.js';

/** The sections that are read from the top, as against those that are looked up or only displayed. */
const NARRATIVE_ROLES: readonly SectionRole[] = [
  'chapter',
  'foreword',
  'preface',
  'introduction',
  'prologue',
  'epilogue',
  'afterword',
];

/** Front matter without a heading, and of fewer characters than this, is set like a dedication. */
const LONGEST_INSCRIPTION = 400;

/**
 * A copy of the Book with its roles. A `role` or `form` that it states already is kept, and what follows from a
 * node's place is worked out again, so the result can be changed and passed through once more.
 */
export function withRoles(book: Book, made?: GuessesMade): Book {
  const guess = guesserFor(book.guesses, made);
  return { ...book, sections: withPlaces(book.sections.map((section) => sectionWithRoles(section, guess))) };
}

/** The Book itself when the reader has given it roles. One from an older job, or composed by hand, gets them here. */
export function ensureRoles(book: Book): Book {
  return book.sections.every(({ form }) => form) ? book : withRoles(book);
}

function sectionWithRoles(section: Section, ofBook: Guesser): Section {
  const guess = section.classes?.includes('prose') ? NO_GUESSES : ofBook;
  const form = section.form ?? formOf(section, guess);
  const narrative = NARRATIVE_ROLES.includes(section.role) && !section.page;
  const around = { form, guess, mainText: section.role !== 'copyright' && !section.page };
  const blocks = blocksWithRoles(section.blocks, around, { awaitsFirstWords: narrative });
  const titled = narrative && section.showTitle && section.title.length > 0;
  const [first] = section.blocks;
  const stated = first?.kind === 'paragraph' && first.role;
  return {
    ...section,
    form: !section.form && form === 'prose' && around.mainText && isPoetry(blocks) ? 'poetry' : form,
    blocks: titled && !stated ? withSubtitle(blocks) : blocks,
    notes: section.notes.map((note) => ({ ...note, blocks: blocksWithRoles(note.blocks, ASIDE) })),
  };
}

function formOf({ at, role, matter, page, classes, blocks }: Section, guess: Guesser): SectionForm {
  if (role === 'copyright' || page) return 'prose';
  if (role === 'dedication' || role === 'epigraph') return 'inscription';
  const untitled = role === 'preamble' && matter === 'front';
  if (untitled && plainText(inlineRuns(blocks).flat()).length < LONGEST_INSCRIPTION) return 'inscription';
  if (classes?.includes('play') || (isDrama(blocks) && guess('plays', at))) return 'drama';
  if (role === 'bibliography' || role === 'glossary') return 'entries';
  return 'prose';
}

/** A subhead straight under the title is its subtitle, unless it is the first of several. */
function withSubtitle(blocks: Block[]): Block[] {
  const [first, ...rest] = blocks;
  if (first?.kind !== 'paragraph' || first.role !== 'subhead') return blocks;
  if (rest.some((block) => block.kind === 'paragraph' && block.role === 'subhead')) return blocks;
  return [{ ...first, role: 'chapter-subtitle' }, ...rest];
}

/** Marks the sections that belong to a chapter, and those that need no right-hand page. */
function withPlaces(sections: Section[]): Section[] {
  const chapters = sections.filter(({ role }) => role === 'chapter');
  const poems = chapters.filter(({ form }) => form === 'poetry');
  // Half of a collection would be blank if every poem waited for a right-hand page.
  const collected = new Set<Section | undefined>(poems.length > chapters.length / 2 ? poems : []);
  const open: Section[] = [];
  return sections.map((original, index) => {
    const { minor: _minor, runsOn: _runsOn, ...section } = original;
    open[section.depth] = section;
    const parent = open[section.depth - 1];
    const minor = parent !== undefined && parent.role !== 'part';
    const runsOn = minor || (collected.has(original) && collected.has(sections[index - 1]));
    return { ...section, ...(minor && { minor }), ...(runsOn && { runsOn }) };
  });
}
