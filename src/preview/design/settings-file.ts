// The one file of the author's that the preview writes.
import { isUtf8 } from 'node:buffer';
import { lstat, open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../../book/digest.js';
import { realPath } from '../../disk/real-path.js';
import type { Input } from '../../manuscript/manuscript.js';
import { absentInput, fileInput } from '../../manuscript/project/inputs.js';
import { LIMITS } from '../../manuscript/project/limits.js';
import { SETTINGS_FILES, spellingsOf } from '../../manuscript/project/name.js';

export interface SettingsFile {
  path: string;
  /** Absent when there is no such file yet. */
  text?: string;
  /** Why it cannot be changed from the preview, as words that follow its name. */
  obstacle?: string;
  /** What was found, for the watcher. */
  input?: Input;
}

/** The file that the reader takes a book's settings from, or would if it were made. */
export async function readSettingsFile(folder: string): Promise<SettingsFile> {
  const paths = spellingsOf(SETTINGS_FILES).map((name) => join(folder, name));
  for (const path of paths) {
    const found = await lstat(path).catch(() => undefined);
    if (!found) continue;
    if (found.isSymbolicLink()) return { path, obstacle: 'is a link to another file' };
    try {
      if (!found.isFile() || found.size > LIMITS.settingsBytes) return { path, obstacle: 'cannot be read' };
      const bytes = await readFile(path);
      if (!isUtf8(bytes) || bytes.includes(0)) return { path, obstacle: 'is not saved as UTF-8' };
      return { path, text: bytes.toString(), input: fileInput(path, await realPath(path), digest(bytes)) };
    } catch {
      return { path, obstacle: 'cannot be read' };
    }
  }
  const [path = folder] = paths;
  return { path, input: absentInput(path) };
}

/**
 * Resolves to false, and writes nothing, unless the file is still as it was read. It is written in place, so that it
 * keeps its owner and permissions, and no other file is made.
 */
export async function writeSettingsFile(
  { path, text: before }: SettingsFile,
  text: string,
): Promise<boolean> {
  try {
    if (before === undefined) {
      await writeFile(path, text, { flag: 'wx' });
      return true;
    }
    const file = await open(path, 'r+');
    try {
      const isLink = (await lstat(path)).isSymbolicLink();
      if (isLink || (await file.readFile('utf8')) !== before) return false;
      await file.write(text, 0);
      await file.truncate(Buffer.byteLength(text));
      return true;
    } finally {
      await file.close();
    }
  } catch (thrown) {
    if (['EEXIST', 'ENOENT'].includes((thrown as NodeJS.ErrnoException).code ?? '')) return false;
    throw thrown;
  }
}
