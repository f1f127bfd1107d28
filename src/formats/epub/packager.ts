// epub-gen-memory as the packager only. Its own way with content drops MathML's attributes, fetches images and
// dates the file by the clock, so it is given finished documents.
import { createWriteStream } from 'node:fs';
import { createRequire } from 'node:module';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { crc32, deflateRawSync } from 'node:zlib';
import type { Options } from 'epub-gen-memory';
import type { EpubDocuments } from '../../markup/epub/documents.js';
import type { StoredFile } from '../../markup/media.js';

// Required, since to import CommonJS Node first starts a parser that looks for its exports.
const load = createRequire(import.meta.url);
const { EPub }: typeof import('epub-gen-memory') = load('epub-gen-memory');
const CompressedObject: typeof import('jszip/lib/compressedObject.js').default = load(
  'jszip/lib/compressedObject.js',
);
const compressions: typeof import('jszip/lib/compressions.js').default = load('jszip/lib/compressions.js');

interface Contents extends EpubDocuments {
  opf: string;
  files: ReadonlyMap<string, StoredFile>;
  specifiedFonts?: boolean;
}

/** Templates are programs, so a book's text is only ever their data. */
const TEMPLATES = {
  chapterXHTML: '<%- xhtml %>',
  contentOPF: '<%- opf %>',
  tocXHTML: '<%- nav %>',
  tocNCX: '<%- ncx %>',
};

/** The earliest that a zip file can say. JSZip writes it as UTC, so it is the same in any time zone. */
const ENTRY_DATE = new Date('1980-01-01T00:00:00Z');

const ALREADY_COMPRESSED = /^image\/(jpeg|png)$|^font\/woff/;

/** What older versions of Apple Books read in place of `ibooks:specified-fonts`. */
const APPLE_OPTIONS = `<?xml version="1.0" encoding="UTF-8"?>
<display_options><platform name="*"><option name="specified-fonts">true</option></platform></display_options>
`;

const DOCUMENT = /\.(xhtml|css|opf|ncx|xml)$/;

class Packager extends EPub {
  readonly #files: Contents['files'];
  #output?: Writable;

  constructor({ spine, css, opf, nav, ncx, files, specifiedFonts }: Contents) {
    // Keys that the library does not know reach the templates.
    const options: Options = { title: '', css, ...TEMPLATES, ...{ opf, nav, ncx } };
    super(
      options,
      spine.map(({ name, xhtml }) => ({ filename: name, content: '', xhtml })),
    );
    this.#files = files;
    if (specifiedFonts) this.zip.file('META-INF/com.apple.ibooks.display-options.xml', APPLE_OPTIONS);
  }

  /** A photograph is read only when the zip reaches it. */
  protected override async downloadAllImages(): Promise<void> {
    for (const [name, file] of [...this.#files].sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (!ALREADY_COMPRESSED.test(file.type)) {
        this.zip.file(`OEBPS/${name}`, deflated(await file.read()));
        continue;
      }
      // JSZip overlooks an error that comes while it is paused, and would wait for ever.
      const content = Readable.from(contentOf(file)).on('error', (error) => this.#output?.destroy(error));
      this.zip.file(`OEBPS/${name}`, content, { compression: 'STORE' });
    }
  }

  async write(path: string): Promise<void> {
    await this.render();
    for (const [name, entry] of Object.entries(this.zip.files)) {
      if (entry.dir) delete this.zip.files[name];
      else if (DOCUMENT.test(name))
        this.zip.file(name, deflated(Buffer.from(await entry.async('string'))), { createFolders: false });
    }
    for (const entry of Object.values(this.zip.files)) entry.date = ENTRY_DATE;
    this.#output = createWriteStream(path);
    await pipeline(this.zip.generateNodeStream({ compression: 'DEFLATE' }), this.#output);
  }
}

/**
 * JSZip deflates in JavaScript, many times slower than zlib, but passes on unchanged what it takes to have read
 * from another zip. Its declared types know only of plain bytes.
 */
function deflated(bytes: Buffer): Uint8Array {
  const packed = deflateRawSync(bytes);
  return new CompressedObject(
    packed.length,
    bytes.length,
    crc32(bytes),
    compressions.DEFLATE,
    packed,
  ) as Uint8Array;
}

async function* contentOf(file: StoredFile): AsyncGenerator<Buffer> {
  yield await file.read();
}

export function writeEpub(path: string, contents: Contents): Promise<void> {
  return new Packager(contents).write(path);
}
