import { basename, dirname, join } from 'node:path';
import type { Stated } from '../../config/schema.js';
import type { KeyPath, StatedSettings } from '../../config/stated.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import type { Document, PartTitle } from '../draft.js';
import type { BookFiles } from './files.js';
import { filesUnder, inNaturalOrder, MARKDOWN_FILE } from './folder.js';

/** A file that belongs to the book, not yet read. `at` is the line that names it. */
interface FileEntry extends Pick<Document, 'path' | 'title' | 'depth' | 'matter'> {
  kind: 'file';
  at?: Source;
}

export type Entry = FileEntry | PartTitle;

export function fileEntry(path: string, at?: Source): FileEntry {
  return { kind: 'file', path, depth: 0, at };
}

export async function folderOutline(folder: string, files: BookFiles, at?: Source): Promise<FileEntry[]> {
  const paths = await filesUnder(folder, files, at);
  return paths.filter((path) => MARKDOWN_FILE.test(path)).map((path) => fileEntry(path, at));
}

/** What `chapters` lists. A folder or a pattern stands for those of its files that are not listed by name. */
export async function listedOutline(
  chapters: NonNullable<Stated['chapters']>,
  { placeOf }: StatedSettings,
  files: BookFiles,
): Promise<Entry[]> {
  const found: (Entry | FileEntry[])[] = [];
  async function add(name: string, ...key: KeyPath): Promise<void> {
    const at = placeOf('chapters', ...key);
    const path = files.named(name, at);
    const matches = await filesMeant(path, files, at);
    if (matches === 'refused') return;
    if (matches?.length === 0)
      files.report(diagnostic('missing-file', `"${name}" matches no Markdown file.`, at));
    found.push(matches ?? fileEntry(path, at));
  }
  for (const [index, item] of chapters.entries()) {
    if (typeof item === 'string') {
      await add(item, index);
      continue;
    }
    const at = placeOf('chapters', index);
    if (MARKDOWN_FILE.test(item.part)) await add(item.part, index);
    else if (at) found.push({ kind: 'part', title: item.part, at, depth: 0 });
    for (const [inner, name] of (item.chapters ?? []).entries()) await add(name, index, 'chapters', inner);
  }
  const byName = new Set(found.flatMap((one) => ('path' in one ? one.path : [])));
  return found.flatMap((one) => (Array.isArray(one) ? one.filter(({ path }) => !byName.has(path)) : one));
}

/** The files of a folder, or of a name with a `*` in it. Nothing, when the path is taken as it stands. */
async function filesMeant(
  path: string,
  files: BookFiles,
  at?: Source,
): Promise<FileEntry[] | 'refused' | undefined> {
  const [before = '', after, ...more] = basename(path).split('*');
  if (after === undefined || more.length > 0) {
    return Array.isArray(await files.list(path, at)) ? folderOutline(path, files, at) : undefined;
  }
  const listing = await files.list(dirname(path), at);
  if (listing === 'refused') return listing;
  return inNaturalOrder(typeof listing === 'string' ? [] : listing)
    .filter((name) => name.startsWith(before) && name.endsWith(after))
    .filter((name) => MARKDOWN_FILE.test(name) || after.includes('.'))
    .map((name) => fileEntry(join(dirname(path), name), at));
}

/** A file that stood twice would give two chapters with the same ids. */
export function withoutRepeats(entries: Entry[], files: BookFiles): Entry[] {
  const seen = new Set<string>();
  return entries.filter((entry) => {
    if (entry.kind === 'part') return true;
    if (!seen.has(entry.path)) return seen.add(entry.path);
    files.report(diagnostic('skipped-entry', `${files.name(entry.path)} is already in the book.`, entry.at));
    return false;
  });
}
