import type { Book, GeneratedPage, Section } from '../../book/book.js';
import { type ContentsEntry, contents, listsOnlyNumbers } from '../../book/contents.js';
import { endnotesPlace, type NoteGroup, noteGroups } from '../../book/endnotes.js';
import type { Block, Id } from '../../book/nodes.js';
import { facesTitle, ownContentsTitle, readingOrder } from '../../book/reading-order.js';
import { type TitleFacts, titleFacts, volumeFacts } from '../../book/title-page.js';
import { plainText } from '../../book/walk.js';
import { wordsFor } from '../../book/words.js';
import { ensureRoles } from '../../manuscript/meaning/roles.js';
import { asInlines } from '../flow/lines.js';
import type { HouseStyle } from '../house-style.js';
import { type ContentsLine, contentsLines } from './contents.js';
import { copyrightBlocks } from './title-page.js';
import { spellOutUrls } from './url-notes.js';

/** What starts a page and is set on its own: a section of the Book, or one that the typesetter makes. Plain data. */
export interface Unit {
  section: Section;
  /** The label of its part, when it has only a label itself and so cannot be found without that. */
  part?: string;
  /** The heading of its part, for a running head that names it. */
  partTitle?: string;
  /** The volume of a box set that it lies in, whose title and authors its running heads have. */
  volume?: Pick<TitleFacts, 'title' | 'authors'>;
  /** It starts on a right-hand page, after a blank one if need be. */
  recto: boolean;
  /** It starts on a left-hand page in the same way. */
  verso?: boolean;
  generated?:
    | { kind: 'half-title'; title: string }
    | { kind: 'title-page'; facts: TitleFacts }
    | { kind: 'contents'; lines: ContentsLine[] }
    | { kind: 'endnotes'; groups: NoteGroup[] };
}

/** No id of the Book's has a colon. */
export const CONTENTS_ID = 'page:contents';
const ENDNOTES_ID = 'page:notes';

/** The units of a book in their order, and the entries of its outline. */
export function planBook(source: Book, house: HouseStyle): { units: Unit[]; entries: ContentsEntry[] } {
  const book = ensureRoles(source);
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
    title: title ? asInlines(title) : [],
    showTitle: title !== '',
    listed: false,
    blocks,
    notes: [],
    ...details,
  });

  const own = ownUnits(book, house, (groups) => ({
    section: made(ENDNOTES_ID, words.notes, { matter: 'back', listed: true }),
    generated: { kind: 'endnotes', groups },
    recto,
  }));
  // Taken from the Book's own sections, whose titles have no marks for addresses.
  const originals = new Map(book.sections.map((section) => [section.id, section]));
  const whole = { ...book, sections: own.map(({ section }) => originals.get(section.id) ?? section) };
  const lines = contentsLines(printedEntries(whole, design));
  const { title } = metadata;
  const generatedUnits = (kind: GeneratedPage['kind']): Unit[] => {
    switch (kind) {
      case 'half-title':
        return [{ section: made('page:half-title', ''), generated: { kind, title }, recto: true }];
      case 'title-page': {
        const facts = titleFacts(book);
        return [{ section: made('page:title', ''), generated: { kind, facts }, recto: true }];
      }
      case 'copyright':
        return [
          { section: made('page:copyright', '', { role: kind }, copyrightBlocks(book, at)), recto: false },
        ];
      case 'contents':
        return lines.length > 1
          ? [
              {
                section: made(CONTENTS_ID, ownContentsTitle(book) ?? words.contents),
                generated: { kind, lines },
                recto,
              },
            ]
          : [];
    }
  };

  const byId = new Map(own.map((unit) => [unit.section.id, unit]));
  const units = readingOrder(book).flatMap((part) =>
    part.kind === 'section' ? (byId.get(part.section.id) ?? []) : generatedUnits(part.kind),
  );
  const notes = byId.get(ENDNOTES_ID);
  if (notes) {
    const next = own[own.indexOf(notes) + 1];
    units.splice(next ? units.indexOf(next) : units.length, 0, notes);
  }
  return { units: withFacingPages(units), entries: contents(whole, Math.max(3, design.contentsDepth)) };
}

function printedEntries(
  book: Book,
  { contentsDepth, printedContents }: HouseStyle['design'],
): ContentsEntry[] {
  const entries = contentsDepth > 0 && printedContents !== 'never' ? contents(book, contentsDepth) : [];
  if (printedContents !== 'auto' || !listsOnlyNumbers(entries)) return entries;
  // A reader of a box set still has to find each book.
  return entries.filter(({ section }) => section.volume).map((entry) => ({ ...entry, children: [] }));
}

/** A title page is a recto in any medium. A frontispiece is a verso, and so is an also-by page that can face the title. */
function withFacingPages(units: Unit[]): Unit[] {
  const isTitle = (unit?: Unit) => (unit?.generated?.kind ?? unit?.section.page) === 'title-page';
  return units.map((unit, index) => {
    const { page } = unit.section;
    if (page === 'title-page' || page === 'half-title') return { ...unit, recto: true };
    const verso =
      page === 'frontispiece' || (index > 0 && facesTitle(unit.section) && isTitle(units[index + 1]));
    return verso ? { ...unit, recto: false, verso } : unit;
  });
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
  const units = spelt.map(({ section, added }): Unit => {
    open[section.depth] = section;
    const parent = open[section.depth - 1];
    const notes = atEnd ? added : [...section.notes, ...added];
    const part =
      parent?.role === 'part' && section.opener?.title.length === 0 ? parent.opener?.label : undefined;
    const recto =
      house.medium === 'print' &&
      section.role !== 'copyright' &&
      !section.runsOn &&
      !startsAnywhere(section, house);
    const ofPart =
      house.design.runningHeadTexts && open.slice(0, section.depth + 1).find(({ role }) => role === 'part');
    const partTitle = ofPart && plainText(ofPart.title);
    const volume = open[0]?.volume && volumeFacts(open[0].volume, book);
    if (volume && section.volume && !section.page)
      return {
        section: { ...section, showTitle: false },
        volume,
        recto: true,
        generated: { kind: 'title-page', facts: volume },
      };
    return { section: { ...section, notes }, part, partTitle, recto, ...(volume && { volume }) };
  });
  const groups = atEnd ? noteGroups(spelt.map(({ section }) => section)) : [];
  if (groups.length > 0) {
    units.splice(endnotesPlace(book), 0, endnotes(groups));
  }
  return units;
}

/** Parts and front matter keep their right-hand pages in any book. */
function startsAnywhere({ matter, role }: Section, { design }: HouseStyle): boolean {
  return design.chapterStart === 'any' && matter !== 'front' && role !== 'part';
}
