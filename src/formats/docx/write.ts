import { writeFile } from 'node:fs/promises';
import type { Book, Section } from '../../book/book.js';
import type { AssetId, Id } from '../../book/nodes.js';
import { sectionInlines } from '../../book/walk.js';
import { storeImages } from '../../markup/media.js';
import type { RenderJob } from '../format.js';
import { type Content, packageOf } from './package.js';
import { indexInstructions, nameBookmarks } from './sections.js';
import { type Layout, Relationships, type Writer } from './writer.js';

interface Plan {
  book: Book;
  layout: Layout;
  /** The sections that the file has, and the places that its contents list. */
  sections: Section[];
  listed: Id[];
  compose(writer: Writer): Omit<Content, 'media'>;
}

/** The share of the work that images take, for progress. */
const IMAGES_SHARE = 0.7;

/** Writes a Word file of either format. */
export async function writeWordFile(
  job: RenderJob,
  { book, layout, sections, listed, compose }: Plan,
): Promise<void> {
  const shown = sections
    .flatMap(sectionInlines)
    .flatMap((inline) => (inline.kind === 'image' ? inline.asset : []));
  // Word, like a Kindle, is given only PNG and JPEG.
  const stored = await storeImages(shown, 'kindle', job, (done) =>
    job.progress(done * IMAGES_SHARE, 'images'),
  );
  const names = new Map<AssetId, string>();
  const media: Content['media'] = new Map();
  for (const [asset, file] of stored) {
    const name = `media/${file.name.replace(/jpg$/, 'jpeg')}`;
    names.set(asset, name);
    media.set(name, await file.read());
  }

  job.progress(IMAGES_SHARE, 'text');
  const writer: Writer = {
    book,
    layout,
    measure: layout.page.width - 2 * layout.page.side,
    media: names,
    bookmarks: nameBookmarks(sections, listed),
    indexMarks: indexInstructions(sections),
    notes: new Map(),
    noteNumbers: new Map(),
    footnotes: [],
    relationships: { document: new Relationships(), footnotes: new Relationships() },
    lists: [],
    lastId: 0,
  };
  await writeFile(job.output, packageOf(writer, { ...compose(writer), media }));
}
