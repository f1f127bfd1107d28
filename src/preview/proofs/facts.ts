import { randomUUID } from 'node:crypto';
import type { Book, Section } from '../../book/book.js';
import { digest } from '../../book/digest.js';
import { inlineRuns, plainText, sectionBlocks } from '../../book/walk.js';
import type { Stated } from '../../config/schema.js';
import type { PreparedBook } from '../../manuscript/manuscript.js';
import { valuesInForce } from '../design/controls.js';
import type { BookFacts } from '../protocol.js';

/** More than any first page holds. */
const OPENING_BLOCKS = 40;

export function factsOf(
  { book, settings }: PreparedBook,
  { theme, ...stated }: Stated & { theme: string },
): BookFacts {
  const { title, authors, direction } = book.metadata;
  const opening = openingOf(book);
  const sources = book.sections.flatMap((section) => [section, ...sectionBlocks(section)]);
  // A theme rewrites the label of a heading, and all themes' thumbnails stand when another is chosen.
  const words =
    opening && [opening.opener?.title ?? opening.title, ...inlineRuns(opening.blocks)].map(plainText);
  return {
    revision: randomUUID(),
    title,
    authors,
    direction,
    firstChapter: opening?.id,
    notes: Object.fromEntries(
      book.sections.flatMap(({ notes }) => notes.map((note) => [note.reference, note.id])),
    ),
    files: [...new Set(sources.flatMap(({ at }) => at?.file ?? []))],
    design: valuesInForce(theme, stated, settings.design),
    thumbnails: digest(JSON.stringify([{ ...stated, editions: undefined }, words])),
  };
}

/** The start of the first chapter. */
export function openingOf({ sections }: Book): Section | undefined {
  const isChapter = ({ matter, role, page }: Section) => matter === 'body' && role === 'chapter' && !page;
  const first = sections.find(isChapter) ?? sections[0];
  return first && { ...first, blocks: first.blocks.slice(0, OPENING_BLOCKS) };
}
