// The one order of a book's sections and generated pages, which every format follows.

import type { Book, GeneratedPage, Section } from './book.js';
import { sectionsBeforeContents } from './contents.js';
import { copyrightLines } from './copyright.js';

export type BookPart = { kind: GeneratedPage['kind'] } | { kind: 'section'; section: Section };

/** The title page and the copyright page lead, and the contents follow any dedication and epigraph. */
export function usualGeneratedPages(book: Book): GeneratedPage[] {
  const before = book.sections[0]?.id;
  return [
    { kind: 'title-page', before },
    { kind: 'copyright', before },
    { kind: 'contents', before: book.sections[sectionsBeforeContents(book)]?.id },
  ];
}

/** Every section and generated page. A format leaves out the contents when its design lists too little. */
export function readingOrder(book: Book): BookPart[] {
  const parts: BookPart[] = book.sections.map((section) => ({ kind: 'section', section }));
  for (const { kind, before } of book.generatedPages ?? usualGeneratedPages(book)) {
    if (kind === 'copyright' && copyrightLines(book).length === 0) continue;
    const place = parts.findIndex((part) => part.kind === 'section' && part.section.id === before);
    parts.splice(place < 0 ? parts.length : place, 0, { kind });
  }

  // The author's copyright page backs the title page, wherever in the leading front matter it was written.
  const own = book.sections.slice(0, sectionsBeforeContents(book)).find(({ role }) => role === 'copyright');
  if (!own || !parts.some(({ kind }) => kind === 'title-page')) return parts;
  const others = parts.filter((part) => part.kind !== 'section' || part.section !== own);
  const title = others.findIndex(({ kind }) => kind === 'title-page');
  return others.toSpliced(title + 1, 0, { kind: 'section', section: own });
}
