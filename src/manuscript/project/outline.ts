import { basename, dirname, join, relative, sep } from 'node:path';
import type { Stated } from '../../config/schema.js';
import type { KeyPath, StatedSettings } from '../../config/stated.js';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import { realPath } from '../../disk/real-path.js';
import type { Document, PartTitle } from '../draft.js';
import type { BookFiles } from './files.js';
import { CHAPTER_FILES, filesUnder, MARKDOWN_FILE, NOTEBOOK_FILE, WORD_FILE } from './folder.js';
import { LIMITS } from './limits.js';
import { fitsSteps } from './patterns.js';
import { isBookFolder, listedVolume } from './volumes.js';

/** A file that belongs to the book, not yet read. `at` is the line that names it. */
export interface FileEntry
  extends Pick<
    Document,
    'path' | 'title' | 'depth' | 'matter' | 'role' | 'unnumbered' | 'only' | 'outsideParts'
  > {
  kind: 'file';
  at?: Source;
}

export type Entry = FileEntry | PartTitle;

export function fileEntry(path: string, at?: Source): FileEntry {
  return { kind: 'file', path, depth: 0, at };
}

/** One string for all the names of a file: on Windows and macOS, `Ebb.md` and `ebb.md` are the same chapter. */
export function fileIdentity(path: string): Promise<string> {
  return realPath(path).catch(() => path);
}

/** The identity of each entry's file, by its path. A path outside the root is not looked at. */
export async function identities(entries: Entry[], files: BookFiles): Promise<Map<string, string>> {
  const paths = entries.flatMap((entry) => (entry.kind === 'file' ? entry.path : []));
  const identify = async (path: string) =>
    [path, files.holds(path) ? await fileIdentity(path) : path] as const;
  return new Map(await Promise.all(paths.map(identify)));
}

/** Whether a file is among the entries, under any of its names. */
export async function isListed(path: string, entries: Entry[], files: BookFiles): Promise<boolean> {
  const listed = await identities(entries, files);
  return listed.has(path) || [...listed.values()].includes(await fileIdentity(path));
}

/** Word files and notebooks beside Markdown are taken for notes or copies of it. */
function manuscriptsAmong(paths: string[]): string[] {
  const byKind = CHAPTER_FILES.map((kind) => paths.filter((path) => kind.test(path)));
  return byKind.find((some) => some.length > 0) ?? [];
}

async function folderOutline(folder: string, files: BookFiles, at?: Source): Promise<FileEntry[]> {
  const paths = await filesUnder(folder, files, at);
  const chapters = manuscriptsAmong(paths);
  if (chapters.every(isAboutRepository) && paths.some((path) => NOTEBOOK_FILE.test(path))) {
    const file = files.name(chapters[0] ?? folder);
    const message = `Beside ${file}, the folder's notebooks are not in the book.`;
    files.report(diagnostic('skipped-entry', message, at ?? { file }, 'List them under "chapters".'));
  }
  const entries = [];
  for (const path of chapters) {
    if (chapters.length > 1 && (await isBuiltFrom(folder, path, files))) files.markUnused(path);
    else entries.push(fileEntry(path, at));
  }
  return entries;
}

/** Whether a file is the `docx` that was built from the folder that it lies in. */
async function isBuiltFrom(folder: string, path: string, files: BookFiles): Promise<boolean> {
  if (!WORD_FILE.test(path) || !basename(path).startsWith(basename(folder))) return false;
  const found = await files.quiet().bytes(path, LIMITS.assetBytes);
  return typeof found !== 'string' && (await import('../docx/own-files.js')).isAsWritten(found.bytes);
}

/** What a repository says about itself, in the capitals that are the custom. */
const REPOSITORY_FILE =
  /^(README|LICEN[CS]E|CONTRIBUTING|CODE_OF_CONDUCT|CHANGELOG|(PULL_REQUEST|ISSUE)_TEMPLATE)\./;
const isAboutRepository = (path: string) => REPOSITORY_FILE.test(basename(path));

/** The chapters of a folder that lists none. Only beside pandoc's metadata are some files about the repository. */
export async function unlistedOutline(
  folder: string,
  files: BookFiles,
  isPandocs: boolean,
): Promise<Entry[]> {
  const entries = await folderOutline(folder, files);
  const isAside = ({ path }: FileEntry) => isPandocs && dirname(path) === folder && isAboutRepository(path);
  if (entries.every(isAside)) return entries;
  for (const file of entries.filter(isAside).map(({ path }) => files.name(path))) {
    const message = `${file} is taken to be about the repository, and is not in the book.`;
    files.report(
      diagnostic('skipped-entry', message, { file }, 'List the files under "chapters" to choose.'),
    );
  }
  return entries.filter((entry) => !isAside(entry));
}

/** What `chapters` lists. A folder or a pattern stands for those of its files that are not listed by name. */
export async function listedOutline(
  chapters: NonNullable<Stated['chapters']>,
  { placeOf }: StatedSettings,
  files: BookFiles,
): Promise<Entry[]> {
  const found: (Entry | FileEntry[])[] = [];
  async function add(name: string, key: KeyPath, role?: FileEntry['role']): Promise<void> {
    const at = placeOf('chapters', ...key);
    const path = files.named(name, at);
    if (at && (await isBookFolder(path, files, at))) return void found.push(listedVolume(path, at));
    const matches = await filesMeant(path, files, at);
    if (matches === 'refused') return;
    if (matches?.length === 0)
      files.report(diagnostic('missing-file', `"${name}" matches no Markdown or Word file.`, at));
    found.push(matches ?? { ...fileEntry(path, at), role });
  }
  for (const [index, item] of chapters.entries()) {
    if (typeof item === 'string') {
      await add(item, [index]);
      continue;
    }
    const at = placeOf('chapters', index);
    if ('volume' in item) {
      if (at) found.push(listedVolume(files.named(item.volume, at), at, item.label));
      continue;
    }
    // A part that holds one whole book is that book, under the part's name.
    const [only = '', ...others] = item.chapters ?? [];
    if (at && others.length === 0 && (await isBookFolder(files.named(only, at), files, at))) {
      found.push(listedVolume(files.named(only, at), at, item.part));
      continue;
    }
    if (MARKDOWN_FILE.test(item.part) || WORD_FILE.test(item.part)) await add(item.part, [index], 'part');
    else if (at) found.push({ kind: 'part', title: item.part, at, depth: 0 });
    for (const [inner, name] of (item.chapters ?? []).entries()) await add(name, [index, 'chapters', inner]);
  }
  const identity = await identities(found.flat(), files);
  const byName = new Set(found.flatMap((one) => ('path' in one ? identity.get(one.path) : [])));
  const isUnnamed = ({ path }: FileEntry) => !byName.has(identity.get(path));
  return found.flatMap((one) => (Array.isArray(one) ? one.filter(isUnnamed) : one));
}

/** The files of a folder or of a pattern. Nothing, when the path is taken as it stands. */
async function filesMeant(
  path: string,
  files: BookFiles,
  at?: Source,
): Promise<FileEntry[] | 'refused' | undefined> {
  const steps = relative(files.root, path).split(sep);
  const first = steps.findIndex((step) => step.includes('*'));
  if (first < 0)
    return Array.isArray(await files.list(path, at)) ? folderOutline(path, files, at) : undefined;
  const folder = join(files.root, ...steps.slice(0, first));
  if ((await files.list(folder, at)) === 'refused') return 'refused';
  const namesKind = /\.[^*]+$/.test(basename(path));
  const fitting = (await filesUnder(folder, files.quiet())).filter((one) =>
    fitsSteps(relative(folder, one).split(sep), steps.slice(first)),
  );
  return (namesKind ? fitting : manuscriptsAmong(fitting)).map((one) => fileEntry(one, at));
}

/** A file that stood twice would give two chapters with the same ids. */
export async function withoutRepeats(entries: Entry[], files: BookFiles): Promise<Entry[]> {
  const identity = await identities(entries, files);
  const seen = new Set<string | undefined>();
  return entries.filter((entry) => {
    if (entry.kind === 'part') return true;
    if (!seen.has(identity.get(entry.path))) return seen.add(identity.get(entry.path));
    files.report(diagnostic('skipped-entry', `${files.name(entry.path)} is already in the book.`, entry.at));
    return false;
  });
}
