import { stat } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { capitalized } from '../text/characters.js';
import { isInside } from './files.js';
import { TOOLS } from './tools/table.js';

export const SETTINGS_FILES = ['codexis.yaml', 'codexis.yml'];

/** Naming one of these is the same as naming its folder. */
const PROJECT_FILES = [...spellingsOf(SETTINGS_FILES), 'SUMMARY.md', ...TOOLS.flatMap(({ files }) => files)];

/** Names in the letter cases that people type, so that a book is the same on Linux as on Windows and macOS. */
export function spellingsOf(names: readonly string[]): string[] {
  const cased = names.flatMap((name) => {
    const { name: stem, ext } = parse(name);
    const stems = [stem, capitalized(stem), stem.toUpperCase()];
    return stems.flatMap((one) => [one + ext, one + ext.toUpperCase()]);
  });
  // Notepad adds .txt to a name, and Windows hides it.
  return [...cased, `${names[0]}.txt`];
}

export interface Location {
  /** Absolute. */
  folder: string;
  /** Absolute, when the manuscript is a lone file. It may not exist. */
  file?: string;
  name: string;
}

/** What a manuscript's path, as the user gave it, stands for. */
export async function locate(path: string, cwd: string): Promise<Location> {
  const given = resolve(cwd, path);
  const found = await stat(given).catch(() => undefined);
  if (!found?.isDirectory() && !(found && PROJECT_FILES.includes(basename(given)))) {
    return { folder: dirname(given), file: given, name: parse(given).name };
  }
  const folder = found.isDirectory() ? given : await projectOf(given);
  return { folder, name: basename(folder) || 'book' };
}

/** The folder outside which nothing of the book is read. `asked` is the `root` option. */
export function rootOf({ folder, file }: Location, cwd: string, asked?: string): string {
  return resolve(cwd, asked ?? (file && isInside(cwd, file) ? cwd : folder));
}

/** mdBook and Leanpub keep their lists of chapters one folder below the book's own. */
async function projectOf(file: string): Promise<string> {
  const folder = dirname(file);
  const above = dirname(folder);
  const isBelow =
    file === join(above, 'manuscript/Book.txt') ||
    (file === join(above, 'src/SUMMARY.md') && (await stat(join(above, 'book.toml')).catch(() => false)));
  return isBelow ? above : folder;
}

/** What a book's output files are called: the file's name without its extension, or the folder's name. */
export async function bookName(path: string, cwd: string): Promise<string> {
  return (await locate(path, cwd)).name;
}
