// The menus of a reading system: EPUB 3's navigation document, and the NCX that older readers use.
import { type ContentsEntry, menuEntries } from '../../book/contents.js';
import type { MarkupContext } from '../context.js';
import { container, element, emptyElement, lines, textElement, XML_DECLARATION } from '../xml.js';
import { xhtmlDocument } from './xhtml.js';

export interface Landmark {
  type: string;
  title: string;
  href: string;
}

interface MenuEntry {
  title: string;
  href: string;
  type?: string;
  children?: MenuEntry[];
}

function menu({ book, design, href }: MarkupContext): MenuEntry[] {
  const entryFor = ({ id, text, children }: ContentsEntry): MenuEntry => ({
    title: text,
    href: href(id),
    children: children.map(entryFor),
  });
  const entries = menuEntries(book, design.contentsDepth).map(entryFor);
  // A menu may not be empty.
  return entries.length > 0
    ? entries
    : book.sections.slice(0, 1).map(({ id }) => ({ title: book.metadata.title, href: href(id) }));
}

function listMarkup(entries: MenuEntry[] = []): string {
  if (entries.length === 0) return '';
  const items = entries.map(({ title, href, type, children }) =>
    element('li', {}, textElement('a', { href, 'epub:type': type }, title) + listMarkup(children)),
  );
  return container('ol', {}, items);
}

export function navigationDocument(context: MarkupContext, landmarks: Landmark[]): string {
  const { book, words, folios = new Map() } = context;
  const pages = [...folios].map(([id, folio]) => ({ title: folio, href: context.href(id) }));
  const pageList = {
    'epub:type': 'page-list',
    role: 'doc-pagelist',
    'aria-label': words.page,
    hidden: 'hidden',
  };
  const body = lines([
    container('nav', { 'epub:type': 'toc', role: 'doc-toc', id: 'toc', 'aria-label': words.contents }, [
      textElement('h1', {}, words.contents),
      listMarkup(menu(context)),
    ]),
    container('nav', { 'epub:type': 'landmarks', hidden: 'hidden' }, [listMarkup(landmarks)]),
    pages.length > 0 && container('nav', pageList, [listMarkup(pages)]),
  ]);
  return xhtmlDocument(book.metadata, words.contents, body);
}

export function ncxDocument(context: MarkupContext): string {
  const { identifier, title, lang } = context.book.metadata;
  const label = (name: string, text: string) => element(name, {}, textElement('text', {}, text));
  let order = 0;
  let deepest = 1;
  const pointMarkup = ({ title, href, children = [] }: MenuEntry, depth: number): string => {
    order++;
    deepest = Math.max(deepest, depth);
    return container('navPoint', { id: `point-${order}`, playOrder: order }, [
      label('navLabel', title),
      emptyElement('content', { src: href }),
      ...children.map((child) => pointMarkup(child, depth + 1)),
    ]);
  };
  const points = menu(context).map((entry) => pointMarkup(entry, 1));
  const head = Object.entries({ uid: identifier, depth: deepest, totalPageCount: 0, maxPageNumber: 0 }).map(
    ([name, content]) => emptyElement('meta', { name: `dtb:${name}`, content }),
  );
  return lines([
    XML_DECLARATION,
    container('ncx', { xmlns: 'http://www.daisy.org/z3986/2005/ncx/', version: '2005-1', 'xml:lang': lang }, [
      container('head', {}, head),
      label('docTitle', title),
      container('navMap', {}, points),
    ]),
  ]);
}
