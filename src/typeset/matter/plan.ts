import type { Book, Section } from '../../book/book.js';
import { type ContentsEntry, contents, sectionsBeforeContents } from '../../book/contents.js';
import type { Block, Id } from '../../book/nodes.js';
import { wordsFor } from '../../book/words.js';
import { textOf } from '../flow/lines.js';
import { isPoetry } from '../flow/poems.js';
import type { HouseStyle } from '../house-style.js';
import { type ContentsLine, contentsLines } from './contents.js';
import { endnotesPlace, type NoteGroup, noteGroups } from './endnotes.js';
import { copyrightBlocks, type TitleFacts } from './title-page.js';
import { spellOutUrls } from './url-notes.js';

/** What starts a page and is set on its own: a section of the Book, or one that the typesetter makes. Plain data. */
export interface Unit {
  section: Section;
  /** It belongs to a chapter, as the nested files of an mdBook do. */
  minor?: boolean;
  /** The label of its part, when it has only a label itself and so cannot be found without that. */
  part?: string;
  /** It starts on a right-hand page, after a blank one if need be. */
  recto: boolean;
  generated?:
    | { kind: 'title-page'; facts: TitleFacts }
    | { kind: 'contents'; lines: ContentsLine[] }
    | { kind: 'endnotes'; groups: NoteGroup[] };
}

/** No id of the Book's has a colon. */
export const CONTENTS_ID = 'page:contents';
const ENDNOTES_ID = 'page:notes';

/** The units of a book in their order, with its title page first, and the entries of its outline. */
export function planBook(book: Book, house: HouseStyle): { units: Unit[]; entries: ContentsEntry[] } {
  const { metadata } = book;
  const { design } = house;
  const recto = house.medium === 'print';
  const words = wordsFor(metadata.lang);
  const at = { file: book.sections[0]?.at.file ?? '', line: 1 };
  const made = (id: Id, title: string, details?: Partial<Section>, blocks: Block[] = []): Section => ({
    at,
    id,
    matter: 'front',
    role: 'chapter',
    depth: 0,
    title: title ? textOf(title) : [],
    showTitle: title !== '',
    listed: false,
    blocks,
    notes: [],
    ...details,
  });

  const units = ownUnits(book, house, (groups) => ({
    section: made(ENDNOTES_ID, words.notes, { matter: 'back', listed: true }),
    generated: { kind: 'endnotes', groups },
    recto,
  }));
  // Taken from the Book's own sections, whose titles have no marks for addresses.
  const originals = new Map(book.sections.map((section) => [section.id, section]));
  const whole = { ...book, sections: units.map(({ section }) => originals.get(section.id) ?? section) };
  const lines = design.contentsDepth > 0 ? contentsLines(contents(whole, design.contentsDepth)) : [];
  if (lines.length > 1) {
    const section = made(CONTENTS_ID, words.contents);
    units.splice(sectionsBeforeContents(book), 0, { section, generated: { kind: 'contents', lines }, recto });
  }

  // The copyright page backs the title page, wherever in the front matter the author put it.
  const own = units.findIndex(({ section }) => section.role === 'copyright');
  const notice = copyrightBlocks(book, at);
  if (notice.length > 0)
    units.unshift({ section: made('page:copyright', '', { role: 'copyright' }, notice), recto: false });
  else if (own > 0 && own < sectionsBeforeContents(book)) units.unshift(...units.splice(own, 1));

  const { title, subtitle, authors, publisher } = metadata;
  const facts = { title, subtitle, authors, publisher };
  units.unshift({ section: made('page:title', ''), generated: { kind: 'title-page', facts }, recto: true });
  return { units, entries: contents(whole, Math.max(3, design.contentsDepth)) };
}

/** The Book's sections, with their notes where the design and the medium want them. */
function ownUnits(book: Book, house: HouseStyle, endnotes: (groups: NoteGroup[]) => Unit): Unit[] {
  // Addresses are lettered beside the author's notes, whose numbers must be the same in every format.
  const numbering = book.sections.some(({ notes }) => notes.length > 0) ? 'lower-alpha' : 'decimal';
  const spelt = book.sections.map((section) =>
    house.medium === 'print' ? spellOutUrls(section, numbering) : { section, added: [] },
  );
  const atEnd = house.design.notes === 'endnotes';
  const open: Section[] = [];
  const poems = house.medium === 'print' ? poemsOfCollection(book) : new Set<Id>();
  const units = spelt.map(({ section, added }, index): Unit => {
    open[section.depth] = section;
    const parent = open[section.depth - 1];
    const notes = atEnd ? added : [...section.notes, ...added];
    const minor = parent !== undefined && parent.role !== 'part';
    const part =
      parent?.role === 'part' && section.opener?.title.length === 0 ? parent.opener?.label : undefined;
    // Half of a book would be blank if all these waited for a recto.
    const runsOn = minor || (poems.has(section.id) && poems.has(book.sections[index - 1]?.id ?? ''));
    const recto = house.medium === 'print' && section.role !== 'copyright' && !runsOn;
    return { section: { ...section, notes }, minor, part, recto };
  });
  const groups = atEnd ? noteGroups(spelt.map(({ section }) => section)) : [];
  if (groups.length > 0) {
    units.splice(Math.max(endnotesPlace(book.sections), sectionsBeforeContents(book)), 0, endnotes(groups));
  }
  return units;
}

/** The ids of the chapters that are poems, if most are. */
function poemsOfCollection({ sections }: Book): Set<Id> {
  const chapters = sections.filter(({ role }) => role === 'chapter');
  const poems = chapters.filter(({ blocks }) => isPoetry(blocks));
  return new Set(poems.length > chapters.length / 2 ? poems.map(({ id }) => id) : []);
}
