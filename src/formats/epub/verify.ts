import { posix } from 'node:path';
import { crc32, inflateRawSync } from 'node:zlib';

/** Offsets in the zip's closing record, in a row of its directory, and in the header before each entry's bytes. */
const END = { size: 22, signature: 0x06054b50, count: 10, directory: 16 };
const ROW = { size: 46, method: 10, crc: 16, packed: 20, lengths: [28, 30, 32], header: 42 };
const HEADER = { size: 30, lengths: [26, 28] };

/** What a document cannot be shown without. The pattern needs a tag, so that code in the book's text is not taken for it. */
const SHOWN_FILE = /<(?:img|image|link)\b[^<>]*? (?:src|href|xlink:href)="([^"]+)"/g;

/** What is wrong with an EPUB, to follow "the file". */
export function flawInEpub(bytes: Buffer): string | undefined {
  let entries: Map<string, Buffer>;
  try {
    entries = unzip(bytes);
  } catch (error) {
    return `is not a whole zip file (${(error as Error).message})`;
  }
  const textOf = (name: string) => entries.get(name)?.toString() ?? '';
  const [first] = entries.keys();
  if (first !== 'mimetype' || textOf(first) !== 'application/epub+zip')
    return 'does not start with its mimetype';
  const packagePath = /full-path="([^"]+)"/.exec(textOf('META-INF/container.xml'))?.[1] ?? '';
  const opf = textOf(packagePath);
  const beside = (file: string, href: string) => posix.join(posix.dirname(file), href);

  const manifest = new Map<string, string>();
  for (const [item] of opf.matchAll(/<item [^>]*>/g)) {
    const path = beside(packagePath, attribute(item, 'href'));
    if (!entries.has(path)) return `lacks ${path}`;
    manifest.set(attribute(item, 'id'), path);
  }
  const spine = Array.from(opf.matchAll(/<itemref [^>]*>/g), ([item]) => attribute(item, 'idref'));
  if (spine.length === 0) return 'has no package document with a reading order';
  for (const id of spine) {
    const path = manifest.get(id);
    if (!path) return `lacks ${id} of its reading order`;
    const document = textOf(path);
    if (!document.trimEnd().endsWith('</html>')) return `has only part of ${path}`;
    for (const [, href = ''] of document.matchAll(SHOWN_FILE)) {
      if (!entries.get(beside(path, href))?.length) return `lacks ${href}, which ${path} needs`;
    }
  }
  return undefined;
}

function attribute(tag: string, name: string): string {
  return new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? '';
}

/** The entries in the directory's order. Unlike fflate, it checks their checksums, as reading systems do. */
function unzip(bytes: Buffer): Map<string, Buffer> {
  const end = bytes.length - END.size;
  if (end < 0 || bytes.readUInt32LE(end) !== END.signature) throw new Error('it is cut short');
  const after = (start: number, { size, lengths }: typeof HEADER) =>
    lengths.reduce((offset, field) => offset + bytes.readUInt16LE(start + field), start + size);
  const entries = new Map<string, Buffer>();
  let row = bytes.readUInt32LE(end + END.directory);
  for (let left = bytes.readUInt16LE(end + END.count); left > 0; left--) {
    const name = bytes.toString(
      'utf8',
      row + ROW.size,
      after(row, { ...ROW, lengths: ROW.lengths.slice(0, 1) }),
    );
    const start = after(bytes.readUInt32LE(row + ROW.header), HEADER);
    const packed = bytes.subarray(start, start + bytes.readUInt32LE(row + ROW.packed));
    const content = bytes.readUInt16LE(row + ROW.method) === 0 ? packed : inflateRawSync(packed);
    if (crc32(content) !== bytes.readUInt32LE(row + ROW.crc)) throw new Error(`${name} is damaged`);
    entries.set(name, content);
    row = after(row, ROW);
  }
  return entries;
}
