import type { Book } from '../../../book/book.js';
import {
  type ContentsEntry,
  contentsPageEntries,
  menuEntries,
  startingSection,
} from '../../../book/contents.js';
import { withNotesPlaced } from '../../../book/endnotes.js';
import { type BookPart, readingOrder } from '../../../book/reading-order.js';
import { wordsFor } from '../../../book/words.js';
import type { Design } from '../../../config/settings.js';
import { ensureRoles } from '../../../manuscript/meaning/roles.js';
import type { Pictures } from '../pictures.js';
import { collapseMargins } from './boxes.js';
import type { Element, MenuEntry, Story } from './elements.js';
import { contentsPage, copyrightPage, halfTitle, titlePage } from './front-matter.js';
import { type StoryScope, startSide, takeMarks } from './scope.js';
import { sectionElements } from './sections.js';
import { blank } from './text.js';
import { styleFor, withType } from './theme.js';

/** The Book's ids are valid in XML, so none has a space. */
const TITLE_PAGE = 'title page';
const CONTENTS_PAGE = 'contents page';

export function tellStory(source: Book, design: Design, pictures: Pictures): Story {
  const book = withNotesPlaced(ensureRoles(source), design.notes);
  const scope = bookScope(book, design, pictures);
  const page = (id: string, set: () => Element[]): Element[] => {
    scope.waiting.push(id);
    const elements = set();
    return elements.length > 0 ? elements : blank(takeMarks(scope));
  };

  const order = readingOrder(book);
  const listed = contentsPageEntries(book, design.contentsDepth);
  const hasContents = listed.length > 0 && order.some(({ kind }) => kind === 'contents');
  const elementsOf = (part: BookPart): Element[] => {
    switch (part.kind) {
      case 'section':
        return sectionElements(part.section, scope);
      case 'half-title':
        return halfTitle(scope);
      case 'title-page':
        return page(TITLE_PAGE, () => titlePage(scope));
      case 'copyright':
        return copyrightPage(scope);
      case 'contents':
        return hasContents ? page(CONTENTS_PAGE, () => contentsPage(listed, scope)) : [];
    }
  };
  const chapters = order.map(elementsOf).filter((elements) => elements.length > 0);
  for (const elements of chapters) settleMargins(elements);

  const start = { label: scope.words.start, id: startingSection(book)?.id ?? TITLE_PAGE, children: [] };
  const menu = menuEntries(book, design.contentsDepth).map(menuEntry);
  return {
    cover: pictures.cover,
    chapters,
    menu: menu.length > 0 ? menu : [{ ...start, label: book.metadata.title }],
    contentsPage: hasContents ? { label: scope.words.contents, id: CONTENTS_PAGE, children: [] } : undefined,
    start,
  };
}

function bookScope(book: Book, design: Design, pictures: Pictures): StoryScope {
  const { lang, direction } = book.metadata;
  const { paragraphs } = design;
  const words = wordsFor(lang);
  const scope: StoryScope = {
    book,
    design,
    words,
    pictures,
    waiting: [],
    text: {},
    direction,
    paragraphs,
    indent: 0,
    listDepth: 0,
  };
  // A Kindle justifies and hyphenates unless told not to, and saying so would take the choice from the reader.
  const text = {
    lang,
    indent: 0,
    ...(design.ebookScale !== 1 && { size: design.ebookScale }),
    ...(!design.justify && { align: startSide(scope) }),
    ...(!design.hyphenate && { hyphenate: false }),
  };
  return withType({ ...scope, text }, { ...styleFor(scope, 'text'), size: undefined });
}

function settleMargins(elements: Element[]): void {
  const { top } = collapseMargins(elements);
  const [first] = elements;
  if (first) first.style = { ...first.style, marginTop: top };
}

function menuEntry({ text, id, children }: ContentsEntry): MenuEntry {
  return { label: text, id, children: children.map(menuEntry) };
}
