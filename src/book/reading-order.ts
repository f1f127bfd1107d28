// The one order of a book's sections and generated pages, which every format follows.

import type { Book, GeneratedPage, Section } from './book.js';
import { sectionsBeforeContents } from './contents.js';
import { copyrightLines } from './copyright.js';
import { ownSections } from './volumes.js';

export type BookPart = { kind: GeneratedPage['kind'] } | { kind: 'section'; section: Section };

/** Whether it belongs on a left-hand page, where it faces the title. */
export function facesTitle({ page }: Section): boolean {
  return page === 'also-by' || page === 'frontispiece';
}

/**
 * The title page follows any leading praise, also-by page and frontispiece, and the contents any dedication and
 * epigraph. Unless `halfTitle` says otherwise, there is a half title where a page that faces the title needs a front.
 */
export function usualGeneratedPages(book: Book, halfTitle?: boolean): GeneratedPage[] {
  const { sections } = book;
  const firstThat = (test: (section: Section) => boolean) =>
    sections.find((section) => section.matter !== 'front' || test(section));
  const afterTitle = firstThat(({ page }) => !page || page === 'title-page');
  const afterHalfTitle = firstThat(({ page }) => page !== 'praise');
  const isFaced = afterHalfTitle?.matter === 'front' && facesTitle(afterHalfTitle);
  const first: GeneratedPage[] =
    (halfTitle ?? isFaced) ? [{ kind: 'half-title', before: afterHalfTitle?.id }] : [];
  return [
    ...first,
    { kind: 'title-page', before: afterTitle?.id },
    { kind: 'copyright', before: afterTitle?.id },
    { kind: 'contents', before: sections[sectionsBeforeContents(book)]?.id },
  ];
}

/** Every section and generated page. A format leaves out the contents when its design lists too little. */
export function readingOrder(book: Book): BookPart[] {
  const parts: BookPart[] = book.sections.map((section) => ({ kind: 'section', section }));
  const own = ownSections(book);
  for (const { kind, before } of book.generatedPages ?? usualGeneratedPages(book)) {
    if (kind === 'copyright' && copyrightLines(book).length === 0) continue;
    if (own.some(({ page }) => page === kind)) continue;
    const place = parts.findIndex((part) => part.kind === 'section' && part.section.id === before);
    parts.splice(place < 0 ? parts.length : place, 0, { kind });
  }

  // The copyright page backs the title page, wherever in the front matter either was put.
  const copyright = parts.find(
    (part) => isCopyrightPage(part) && (part.kind !== 'section' || own.includes(part.section)),
  );
  const others = parts.filter((part) => part !== copyright);
  const title = others.findIndex(isTitlePage);
  return copyright && title >= 0 ? others.toSpliced(title + 1, 0, copyright) : parts;
}

function isTitlePage(part: BookPart): boolean {
  return (part.kind === 'section' ? part.section.page : part.kind) === 'title-page';
}

function isCopyrightPage(part: BookPart): boolean {
  if (part.kind !== 'section') return part.kind === 'copyright';
  return part.section.role === 'copyright' && part.section.matter === 'front';
}

/** The heading that the author gave to the contents, if any. */
export function ownContentsTitle({ generatedPages }: Book): string | undefined {
  return generatedPages?.find(({ kind }) => kind === 'contents')?.title;
}
