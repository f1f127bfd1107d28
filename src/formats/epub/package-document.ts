import type { Book, Metadata } from '../../book/book.js';
import type { EpubDocuments } from '../../markup/epub/documents.js';
import type { StoredFile } from '../../markup/media.js';
import {
  container,
  emptyElement,
  lines,
  type Optional,
  textElement,
  XML_DECLARATION,
} from '../../markup/xml.js';
import { accessibilityMetadata } from './accessibility.js';

interface PackageContents {
  documents: EpubDocuments;
  /** Images and fonts, by their address. */
  files: ReadonlyMap<string, StoredFile>;
  /** The address of the cover image. */
  cover: string;
  extraCss: string;
  specifiedFonts?: boolean;
}

const APPLE_PREFIX = 'ibooks: http://vocabulary.itunes.apple.com/rdf/ibooks/vocabulary-extensions-1.0/';

const XHTML = 'application/xhtml+xml';

/** EPUB 2's names for the landmarks that its readers and Kindle converters look for. */
const GUIDE_TYPES: Record<string, string> = {
  cover: 'cover',
  titlepage: 'title-page',
  toc: 'toc',
  bodymatter: 'text',
};

const idOf = (address: string) => address.replace('/', '-');

/** Text is escaped, so these characters can only be the element. */
const hasMathml = (xhtml: string) => xhtml.includes('<math');

export function packageDocument(
  book: Book,
  { documents, files, cover, extraCss, specifiedFonts }: PackageContents,
): string {
  const { lang, direction } = book.metadata;
  const { spine, landmarks, hasPageList } = documents;
  const item = (href: string, type: string, properties?: string) =>
    emptyElement('item', { id: idOf(href), href, 'media-type': type, properties });
  const metadata = [
    ...bookMetadata(book.metadata),
    emptyElement('meta', { name: 'cover', content: idOf(cover) }),
    ...seriesMetadata(book.metadata),
    specifiedFonts && textElement('meta', { property: 'ibooks:specified-fonts' }, 'true'),
    ...(hasPageList ? paginationSource(book.metadata) : []),
    ...accessibilityMetadata(book, {
      mathml: spine.some(({ xhtml }) => hasMathml(xhtml)),
      pageList: hasPageList,
      svg: [...files.values()].some(({ type }) => type === 'image/svg+xml'),
      extraCss,
    }),
  ];
  const manifest = [
    item('toc.xhtml', XHTML, 'nav'),
    item('toc.ncx', 'application/x-dtbncx+xml'),
    item('style.css', 'text/css'),
    ...spine.map(({ name, xhtml }) => item(name, XHTML, hasMathml(xhtml) ? 'mathml' : undefined)),
    ...[...files].map(([name, { type }]) => item(name, type, name === cover ? 'cover-image' : undefined)),
  ];
  const order = spine.map(({ name }) => emptyElement('itemref', { idref: idOf(name) }));
  const guide = landmarks.map(
    ({ type, title, href }) =>
      GUIDE_TYPES[type] && emptyElement('reference', { type: GUIDE_TYPES[type], title, href }),
  );
  const root = {
    xmlns: 'http://www.idpf.org/2007/opf',
    version: '3.0',
    'unique-identifier': 'identifier',
    'xml:lang': lang,
    dir: direction,
    prefix: specifiedFonts ? APPLE_PREFIX : undefined,
  };
  return lines([
    XML_DECLARATION,
    container('package', root, [
      container('metadata', { 'xmlns:dc': 'http://purl.org/dc/elements/1.1/' }, metadata),
      container('manifest', {}, manifest),
      container('spine', { toc: idOf('toc.ncx'), 'page-progression-direction': direction }, order),
      container('guide', {}, guide),
    ]),
  ]);
}

const dc = (name: string, value: string | undefined, id?: string) =>
  value?.trim() && textElement(`dc:${name}`, { id }, value);

const refine = (id: string, property: string, value: string, scheme?: string) =>
  textElement('meta', { refines: `#${id}`, property, scheme }, value);

function bookMetadata(metadata: Metadata): Optional[] {
  const { identifier, title, subtitle, authors, subjects, isbn } = metadata;
  const isbnUrn = isbn && `urn:isbn:${isbn.replace(/[^\dX]/gi, '')}`;
  return [
    dc('identifier', identifier, 'identifier'),
    isbnUrn !== identifier && dc('identifier', isbnUrn),
    dc('title', title, 'title'),
    refine('title', 'title-type', 'main'),
    ...(subtitle ? [dc('title', subtitle, 'subtitle'), refine('subtitle', 'title-type', 'subtitle')] : []),
    ...authors.flatMap((author, index) => [
      dc('creator', author, `author-${index + 1}`),
      refine(`author-${index + 1}`, 'role', 'aut', 'marc:relators'),
    ]),
    dc('language', metadata.lang),
    dc('date', metadata.published),
    dc('publisher', metadata.publisher),
    dc('rights', metadata.rights),
    dc('description', metadata.description),
    ...subjects.map((subject) => dc('subject', subject)),
    textElement('meta', { property: 'dcterms:modified' }, metadata.modified),
  ];
}

/** In EPUB 3's terms, and in Calibre's, which many reading apps know better. */
function seriesMetadata({ series }: Metadata): Optional[] {
  if (!series) return [];
  const number = series.number?.toString();
  return [
    textElement('meta', { property: 'belongs-to-collection', id: 'series' }, series.name),
    refine('series', 'collection-type', 'series'),
    number && refine('series', 'group-position', number),
    emptyElement('meta', { name: 'calibre:series', content: series.name }),
    number && emptyElement('meta', { name: 'calibre:series_index', content: number }),
  ];
}

/** Names the edition whose pages are marked. EPUBCheck 4 refuses the newer `pageBreakSource`. */
function paginationSource({ title, publisher, date }: Metadata): Optional[] {
  const edition = [title, publisher, date, 'paperback'].filter(Boolean).join(', ');
  return [dc('source', edition, 'paperback'), refine('paperback', 'source-of', 'pagination')];
}
