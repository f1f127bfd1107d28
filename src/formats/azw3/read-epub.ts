import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { unzipSync } from 'fflate';
import { childrenOf } from '../../book/parsed-xml.js';

export interface EpubFile {
  /** As the documents name it. */
  name: string;
  type: string;
  bytes: Buffer;
}

export interface MenuItem {
  title: string;
  href: string;
  children: MenuItem[];
}

/** A place that a Kindle's "Go to" offers. `type` is EPUB 2's name for it, such as `toc`. */
export interface Landmark {
  type: string;
  title: string;
  href: string;
}

export interface KindleEpub {
  /** In reading order. */
  documents: EpubFile[];
  styleSheets: EpubFile[];
  /** The cover is among them. */
  images: EpubFile[];
  cover: EpubFile;
  fonts: EpubFile[];
  menu: MenuItem[];
  landmarks: Landmark[];
}

const FOLDER = 'OEBPS';

/** Reads the EPUB that Codexis makes for Kindles, whose documents all lie in one folder. It is not for others. */
export function readKindleEpub(zip: Buffer): KindleEpub {
  const entries = unzipSync(zip);
  const read = (name: string): Buffer => {
    const entry = entries[`${FOLDER}/${name}`];
    if (!entry) throw new Error(`The Kindle EPUB has no ${name}.`);
    return Buffer.from(entry.buffer, entry.byteOffset, entry.length);
  };
  const rootOf = (name: string) => parseXml(read(name).toString()).root;

  const opf = rootOf('content.opf');
  const listed = (list: string, name: string) =>
    childrenOf(childrenOf(opf, list)[0], name).map(({ attributes }) => attributes);
  const items = listed('manifest', 'item');
  const files = new Map(
    items.map(({ id, href = '', 'media-type': type = '' }) => [id, { name: href, type, bytes: read(href) }]),
  );
  const fileOf = (id: string | undefined): EpubFile => {
    const file = files.get(id);
    if (!file) throw new Error(`The Kindle EPUB does not list ${id ?? 'a cover'}.`);
    return file;
  };
  const ofType = (start: string) => [...files.values()].filter(({ type }) => type.startsWith(start));
  return {
    documents: listed('spine', 'itemref').map(({ idref }) => fileOf(idref)),
    styleSheets: ofType('text/css'),
    images: ofType('image/'),
    cover: fileOf(items.find(({ properties }) => properties === 'cover-image')?.id),
    fonts: ofType('font/'),
    menu: menuIn(childrenOf(rootOf('toc.ncx'), 'navMap')[0]),
    landmarks: listed('guide', 'reference').map(({ type = '', title = '', href = '' }) => ({
      type,
      title,
      href,
    })),
  };
}

function menuIn(parent: XmlElement | undefined): MenuItem[] {
  return childrenOf(parent, 'navPoint').map((point) => ({
    title: childrenOf(point, 'navLabel')[0]?.text ?? '',
    href: childrenOf(point, 'content')[0]?.attributes.src ?? '',
    children: menuIn(point),
  }));
}
