import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { digest } from '../../book/digest.js';
import type { Memo } from '../../book/resources.js';
import { realPath } from '../../disk/real-path.js';
import type { Input } from '../manuscript.js';
import { recallPicture, stampOf } from './known-pictures.js';
import { LIMITS } from './limits.js';

/** Bounds the open files, and the bytes held at once. */
export const FILES_AT_ONCE = 4;

const GENERATED_FOLDERS = new Set(['node_modules', 'dist', '_book', '_build', '_site']);
const BUILT_FILE = /\.(pdf|epub|html|mobi|azw3|kfx|submission\.docx|result\.json)$/;
/** Hidden files, and the one that Word keeps beside an open document. */
const HIDDEN_FILE = /^(?:\.|~\$)/;

/** The names in a folder that could belong to a book. A subfolder's name ends in a slash. */
export async function listFolder(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true });
  const names = entries
    .filter(({ name }) => !HIDDEN_FILE.test(name) && !GENERATED_FOLDERS.has(name) && !BUILT_FILE.test(name))
    .map(async (entry) => {
      const target = entry.isSymbolicLink() ? await stat(join(path, entry.name)).catch(() => entry) : entry;
      return target.isDirectory() ? `${entry.name}/` : entry.name;
    });
  return (await Promise.all(names)).sort();
}

export function fileInput(path: string, real: string, contentDigest: string): Input {
  return { path, kind: 'file', digest: digest(`${real}\n${contentDigest}`) };
}

export function folderInput(path: string, real: string, listing: string[]): Input {
  return { path, kind: 'folder', digest: digest(JSON.stringify([real, listing])) };
}

export function absentInput(path: string): Input {
  return { path, kind: 'absent', digest: '' };
}

export function isAbsence(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'].includes(
    (error as NodeJS.ErrnoException).code ?? '',
  );
}

/** Whether reading the manuscript again would find just what it found before. */
export async function inputsUnchanged(inputs: readonly Input[], memo?: Memo): Promise<boolean> {
  let unchanged = true;
  // Once a chapter is found to have changed, the pictures need not be read.
  await pLimit(FILES_AT_ONCE).map(inputs, async (input) => {
    if (unchanged && !(await isUnchanged(input, memo))) unchanged = false;
  });
  return unchanged;
}

async function isUnchanged({ path, kind, digest: before }: Input, memo?: Memo): Promise<boolean> {
  try {
    const real = await realPath(path);
    if (kind === 'absent') return false;
    if (kind === 'folder') return folderInput(path, real, await listFolder(real)).digest === before;
    const found = await stat(real);
    if (!found.isFile() || found.size > LIMITS.assetBytes) return false;
    const known = await recallPicture(memo, stampOf(real, found));
    return fileInput(path, real, known?.asset ?? digest(await readFile(real))).digest === before;
  } catch (error) {
    return kind === 'absent' && isAbsence(error);
  }
}
