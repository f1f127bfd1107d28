import type { Layer } from '../../config/stated.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { WordOptions } from '../docx/read.js';
import type { Document, PartTitle } from '../draft.js';
import type { BookFiles } from './files.js';
import { WORD_FILE } from './folder.js';
import { splitFrontMatter } from './front-matter.js';
import type { Includes } from './includes.js';
import { LIMITS, MEGABYTE } from './limits.js';
import type { Entry, FileEntry } from './outline.js';
import { readWordChapter, refusalByName } from './word-files.js';

export interface Chapter extends Document {
  frontMatter?: Layer;
}

export async function readEntries(
  entries: readonly Entry[],
  files: BookFiles,
  includes: Includes,
  word: WordOptions,
): Promise<(Chapter | PartTitle)[]> {
  const read: (Chapter | PartTitle)[] = [];
  let characters = 0;
  for (const entry of entries) {
    if (entry.kind === 'part') {
      read.push(entry);
      continue;
    }
    const chapter = WORD_FILE.test(entry.path)
      ? await readWordChapter(entry, files, read.length > 0 ? { ...word, place: 'later' } : word)
      : await readMarkdownChapter(entry, files, includes);
    if (!chapter) continue;
    characters += chapter.text.length;
    if (characters > LIMITS.textBytes) {
      const message = `The book has more than the limit of ${LIMITS.textBytes / MEGABYTE} MB of text.`;
      files.report(diagnostic('limit-exceeded', message, entry.at ?? { file: files.name(entry.path) }));
      break;
    }
    read.push(chapter);
  }
  return read;
}

async function readMarkdownChapter(
  { path, at, title, depth, matter, role }: FileEntry,
  files: BookFiles,
  includes: Includes,
): Promise<Chapter | undefined> {
  const file = files.name(path);
  const refusal = refusalByName(file, at);
  if (refusal) files.report(refusal);
  const whole = refusal ? undefined : await files.text(path, at);
  if (whole === undefined) return undefined;
  const { body, layer } = splitFrontMatter(whole, file, files.report);
  const expanded = await includes.expand(body, path);
  const { text = body, origin = (line: number) => ({ file, line: line + 1 }) } = expanded ?? {};
  return {
    kind: 'document',
    path,
    text,
    origin,
    title: title ?? expanded?.title,
    depth,
    matter,
    role,
    frontMatter: layer,
  };
}

export function hasText({ text }: Document): boolean {
  return /\S/.test(text);
}

/**
 * Which front matter speaks for the whole book: the first file's, and that of any file with nothing else in it.
 * Where files have titles of their own, as on a website, those name chapters and not the book.
 */
export function bookFrontMatter(chapters: readonly Chapter[]): Layer[] {
  const titled = chapters.flatMap(({ frontMatter }) =>
    frontMatter?.values.title ? [frontMatter.values] : [],
  );
  const titlesDiffer = new Set(titled.map(({ title }) => title)).size > 1;
  const signed = titled.filter(({ author }) => author);
  return chapters.flatMap((chapter, index) => {
    const layer = chapter.frontMatter;
    if (!layer || (index > 0 && hasText(chapter))) return [];
    const namesBook = !titlesDiffer || (signed.length === 1 && signed[0] === layer.values);
    if (namesBook) return layer;
    const { title, subtitle, description, ...values } = layer.values;
    return index === 0 ? { ...layer, values } : [];
  });
}
