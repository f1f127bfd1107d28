import type { Book, Matter, PageStart, Section } from '../../book/book.js';
import { sectionsBeforeContents, startingSection } from '../../book/contents.js';
import type { AssetId, Id } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import { fragment, type MarkupContext, type Media, markupContext, type ReflowDesign } from '../context.js';
import { contentsMarkup, copyrightPageMarkup, titlePageMarkup } from '../front-matter.js';
import { sectionMarkup, sectionType } from '../section.js';
import { element, emptyElement } from '../xml.js';
import { type Landmark, navigationDocument, ncxDocument } from './navigation.js';
import { inReadingOrder, withPageMarkers } from './page-markers.js';
import { epubStyleSheet } from './style-sheet.js';
import { xhtmlDocument } from './xhtml.js';

/** The caller chooses the addresses of images and fonts, so it may make them before, or only when they are asked for. */
export interface DocumentsRequest extends Media {
  profile: 'epub' | 'kindle';
  design: ReflowDesign;
  /** The author's extra CSS, already cleaned. */
  css: string;
  cover: string;
  font(asset: AssetId): string;
  pageStarts?: PageStart[];
}

export interface SpineDocument {
  name: string;
  xhtml: string;
}

/** All the text of an EPUB but its package document. The files lie in one folder. */
export interface EpubDocuments {
  /** In reading order. */
  spine: SpineDocument[];
  /** `style.css` */
  css: string;
  /** `toc.xhtml` */
  nav: string;
  /** `toc.ncx` */
  ncx: string;
  landmarks: Landmark[];
  hasPageList: boolean;
}

const PARTITIONS: Record<Matter, string> = { front: 'frontmatter', body: 'bodymatter', back: 'backmatter' };

/** The back matter that a reader looks things up in, and so wants to jump to. */
const REFERENCE_ROLES = ['glossary', 'bibliography', 'index'];

export function epubDocuments(source: Book, request: DocumentsRequest): EpubDocuments {
  const { book, folios, opening } = withPageMarkers(source, request.pageStarts ?? []);
  const whole = markupContext(book, request.profile, request.design, request);
  const files = new Map(book.sections.map((section, index) => [section, fileName(index)]));
  const places = new Map(whole.places);
  for (const [section, ids] of opening) for (const id of ids) places.set(id, section);

  const hrefFrom = (from?: Section) => (id: Id) => {
    const section = places.get(id);
    if (!section || section === from) return fragment(id);
    return `${files.get(section)}${section.id === id ? '' : fragment(id)}`;
  };
  const outside: MarkupContext = { ...whole, folios, href: hrefFrom() };

  const sections = [...files].map(([section, name]) => {
    const body = sectionMarkup(section, { ...outside, href: hrefFrom(section) }, opening.get(section));
    const title = plainText(section.title).trim() || book.metadata.title;
    return { name, xhtml: xhtmlDocument(book.metadata, title, body, PARTITIONS[section.matter]) };
  });
  const { leading, contents } = generatedPages(outside, request.cover);
  const split = sectionsBeforeContents(book);
  const landmarks = [...leading, ...contents]
    .map(({ landmark }) => landmark)
    .concat(sectionLandmarks(outside));
  return {
    spine: [...leading, ...sections.slice(0, split), ...contents, ...sections.slice(split)],
    css: epubStyleSheet(book.metadata, request),
    nav: navigationDocument({ ...outside, folios: inReadingOrder(folios, sections) }, landmarks),
    ncx: ncxDocument(outside),
    landmarks,
    hasPageList: folios.size > 0,
  };
}

function fileName(index: number): string {
  return `section-${String(index + 1).padStart(3, '0')}.xhtml`;
}

function generatedPages(context: MarkupContext, cover: string) {
  const { words, profile } = context;
  const { metadata } = context.book;
  const page = (name: string, type: string, title: string, body: string | undefined) => {
    if (body === undefined) return [];
    const xhtml = xhtmlDocument(metadata, title, body, type === 'cover' ? type : PARTITIONS.front);
    return [{ name, xhtml, landmark: { type, title, href: name } }];
  };
  const art = emptyElement('img', {
    src: cover,
    alt: `${words.cover}: ${metadata.title}`,
    role: 'doc-cover',
  });
  // A Kindle shows the cover image by itself, so a page for it would show it twice.
  const coverPage = profile === 'kindle' ? undefined : element('div', { class: 'cover-page' }, art);
  return {
    leading: [
      ...page('cover.xhtml', 'cover', words.cover, coverPage),
      ...page('title-page.xhtml', 'titlepage', words.titlePage, titlePageMarkup(context)),
      ...page('copyright.xhtml', 'copyright-page', `© ${metadata.title}`, copyrightPageMarkup(context)),
    ],
    contents: page('contents.xhtml', 'toc', words.contents, contentsMarkup(context)),
  };
}

function sectionLandmarks({ book, words, href }: MarkupContext): Landmark[] {
  const start = startingSection(book);
  const landmarks = start ? [{ type: PARTITIONS.body, title: words.start, href: href(start.id) }] : [];
  for (const role of REFERENCE_ROLES) {
    const section = book.sections.find((candidate) => candidate.role === role);
    const type = section && sectionType(section);
    const title = section && plainText(section.title).trim();
    if (type && title) landmarks.push({ type, title, href: href(section.id) });
  }
  return landmarks;
}
