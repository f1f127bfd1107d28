import type { Book, GeneratedPage, Matter, PageStart, Section } from '../../book/book.js';
import { startingSection } from '../../book/contents.js';
import { withNotesPlaced } from '../../book/endnotes.js';
import type { AssetId, Id } from '../../book/nodes.js';
import { readingOrder } from '../../book/reading-order.js';
import { plainText } from '../../book/walk.js';
import { ensureRoles } from '../../manuscript/meaning/roles.js';
import { fragment, type MarkupContext, type Media, markupContext, type ReflowDesign } from '../context.js';
import { runsBothWays } from '../css/both-directions.js';
import { generatedPageMarkup } from '../front-matter.js';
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
  /** The address of the math font, in a book whose formulas are MathML. */
  mathFont?: string;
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
  const {
    book: marked,
    folios,
    opening: starts,
  } = withPageMarkers(ensureRoles(source), request.pageStarts ?? []);
  const book = withNotesPlaced(marked, request.design.notes);
  const opening = new Map([...starts].map(([{ id }, markers]) => [id, markers]));
  const whole = markupContext(book, request.profile, request.design, request);
  const files = new Map(book.sections.map((section, index) => [section, fileName(index)]));
  const places = new Map(whole.places);
  for (const section of book.sections)
    for (const id of opening.get(section.id) ?? []) places.set(id, section);

  const hrefFrom = (from?: Section) => (id: Id) => {
    const section = places.get(id);
    if (!section || section === from) return fragment(id);
    return `${files.get(section)}${section.id === id ? '' : fragment(id)}`;
  };
  const outside: MarkupContext = { ...whole, folios, href: hrefFrom() };

  const sectionDocument = (section: Section): Page => {
    const body = sectionMarkup(section, { ...outside, href: hrefFrom(section) }, opening.get(section.id));
    const title = plainText(section.title).trim() || book.metadata.title;
    const xhtml = xhtmlDocument(book.metadata, title, body, PARTITIONS[section.matter]);
    const name = files.get(section) ?? '';
    const landmark = { type: 'titlepage', title: outside.words.titlePage, href: name };
    return { name, xhtml, ...(section.page === 'title-page' && { landmark }) };
  };
  const spine: Page[] = [
    ...coverPage(outside, request.cover),
    ...readingOrder(book).flatMap((part) =>
      part.kind === 'section' ? sectionDocument(part.section) : generatedPage(part.kind, outside),
    ),
  ];
  const landmarks = spine.flatMap(({ landmark }) => landmark ?? []).concat(sectionLandmarks(outside));
  const texts = spine.map(({ xhtml }) => xhtml);
  return {
    spine,
    css: epubStyleSheet(book.metadata, request, runsBothWays(texts, book.metadata.direction)),
    nav: navigationDocument({ ...outside, folios: inReadingOrder(folios, spine) }, landmarks),
    ncx: ncxDocument(outside),
    landmarks,
    hasPageList: folios.size > 0,
  };
}

function fileName(index: number): string {
  return `section-${String(index + 1).padStart(3, '0')}.xhtml`;
}

interface Page extends SpineDocument {
  landmark?: Landmark;
}

/** A Kindle shows the cover image by itself, so a page for it would show it twice. */
function coverPage({ book: { metadata }, words, profile }: MarkupContext, src: string): Page[] {
  if (profile === 'kindle') return [];
  const art = emptyElement('img', { src, alt: `${words.cover}: ${metadata.title}`, role: 'doc-cover' });
  const xhtml = xhtmlDocument(metadata, words.cover, element('div', { class: 'cover-page' }, art), 'cover');
  const name = 'cover.xhtml';
  return [{ name, xhtml, landmark: { type: 'cover', title: words.cover, href: name } }];
}

function generatedPage(kind: GeneratedPage['kind'], context: MarkupContext): Page[] {
  const body = generatedPageMarkup(kind, context);
  if (body === undefined) return [];
  const {
    book: { metadata },
    words,
  } = context;
  const { type, title } = {
    'half-title': { type: undefined, title: metadata.title },
    'title-page': { type: 'titlepage', title: words.titlePage },
    copyright: { type: 'copyright-page', title: `© ${metadata.title}` },
    contents: { type: 'toc', title: words.contents },
  }[kind];
  const name = `${kind}.xhtml`;
  const xhtml = xhtmlDocument(metadata, title, body, PARTITIONS.front);
  return [{ name, xhtml, landmark: type ? { type, title, href: name } : undefined }];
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
