// The pages that are made from the metadata and the headings.

import type { GeneratedPage } from '../book/book.js';
import { type ContentsEntry, contentsPageEntries } from '../book/contents.js';
import { copyrightLines } from '../book/copyright.js';
import type { Id } from '../book/nodes.js';
import { ownContentsTitle } from '../book/reading-order.js';
import { titleFacts } from '../book/title-page.js';
import { escapeXml } from '../book/xml.js';
import { contentsRoles } from '../config/theme/roles.js';
import { numberMarkup } from './blocks.js';
import { type MarkupContext, semantics } from './context.js';
import { inlinesMarkup } from './inlines.js';
import { titleMarkup } from './section.js';
import { paragraph, titleLines } from './title-page.js';
import { container, element, names, textElement } from './xml.js';

/** Nothing for contents that would list too little. `contentsId` is for links to them. */
export function generatedPageMarkup(
  kind: GeneratedPage['kind'],
  context: MarkupContext,
  contentsId?: Id,
): string | undefined {
  switch (kind) {
    case 'half-title':
      return container('section', { class: kind, ...semantics(context, 'halftitlepage') }, [
        textElement('p', {}, context.book.metadata.title),
      ]);
    case 'title-page':
      return titlePageMarkup(context);
    case 'copyright':
      return copyrightPageMarkup(context);
    case 'contents':
      return contentsMarkup(context, contentsId);
  }
}

function titlePageMarkup(context: MarkupContext): string {
  const { book } = context;
  return container('section', { class: 'title-page', ...semantics(context, 'titlepage') }, [
    ...titleLines(titleFacts(book), context),
    copyrightLines(book).length === 0 && paragraph('imprint', book.metadata.date),
  ]);
}

function copyrightPageMarkup(context: MarkupContext): string {
  const statements = copyrightLines(context.book);
  return container(
    'section',
    { class: 'copyright', ...semantics(context, 'copyright-page') },
    statements.map((text) => textElement('p', {}, text)),
  );
}

function contentsMarkup(context: MarkupContext, id?: Id): string | undefined {
  const { book, design, words, profile } = context;
  const entries = contentsPageEntries(book, design.contentsDepth);
  if (entries.length === 0) return undefined;
  // Calibre numbers the items of any list when it writes MOBI.
  const [list, item] = profile === 'kindle' ? ['div', 'div'] : ['ol', 'li'];
  const rolesOf = contentsRoles(entries);
  const listMarkup = (siblings: ContentsEntry[]): string =>
    container(list, { class: 'contents-list' }, siblings.map(entryMarkup));
  const entryMarkup = (entry: ContentsEntry): string => {
    const { id, number, title, children } = entry;
    const link = element(
      'a',
      { href: context.href(id) },
      numberMarkup(number) + inlinesMarkup(title, context),
    );
    const below = children.length > 0 ? listMarkup(children) : '';
    return element(
      item,
      { class: names(...rolesOf(entry).filter((role) => role !== 'contents-entry')) },
      link + below,
    );
  };
  const attributes = { id, class: 'contents', role: 'doc-toc', 'aria-label': words.contents };
  const heading = titleMarkup(escapeXml(ownContentsTitle(book) ?? words.contents), 'matter-title', context);
  return container('nav', attributes, [
    element('h1', { class: 'matter-title' }, heading),
    listMarkup(entries),
  ]);
}
