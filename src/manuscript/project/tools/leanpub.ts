import { dirname } from 'node:path';
import type { BookFiles } from '../files.js';
import { fileEntry } from '../outline.js';
import type { ToolProject } from './tool-project.js';

/** A comment, or a line such as `mainmatter:`. */
const NO_FILE = /^$|^#|:$/;

/** `Book.txt` names a file on each line. One that does not is the author's own text, and no project. */
export function leanpub(text: string, path: string, files: BookFiles): ToolProject | undefined {
  const names = text.split('\n').filter((line) => !NO_FILE.test(line.trim()));
  if (names.filter((name) => /\S\.[a-z]{2,8}\s*$/i.test(name)).length < names.length / 2) return undefined;
  const entries = text.split('\n').flatMap((line, index) => {
    const at = { file: files.name(path), line: index + 1 };
    return NO_FILE.test(line.trim()) ? [] : fileEntry(files.named(line.trim(), at), at);
  });
  return { dialect: 'leanpub', source: dirname(path), outline: async () => entries };
}
