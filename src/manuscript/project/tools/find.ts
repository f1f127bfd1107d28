import { basename, dirname, join } from 'node:path';
import type { BookFiles } from '../files.js';
import { LIMITS } from '../limits.js';
import { isSynopsis } from '../summary.js';
import { gitBook } from './gitbook.js';
import { mdBook } from './mdbook.js';
import { TOOLS } from './table.js';
import type { ToolProject } from './tool-project.js';

/** Names that an author's own file may have in another letter case, which Windows and macOS would not tell apart. */
const ORDINARY_NAMES = ['SUMMARY.md', 'Book.txt', 'index.Rmd'];

export async function findToolProject(folder: string, files: BookFiles): Promise<ToolProject | undefined> {
  async function read(name: string): Promise<string | undefined> {
    const path = join(folder, name);
    if (ORDINARY_NAMES.includes(basename(path))) {
      const listing = await files.quiet().list(dirname(path));
      if (Array.isArray(listing) && !listing.includes(basename(path))) return undefined;
      return files.optionalText(path);
    }
    return files.optionalText(path, LIMITS.settingsBytes);
  }
  for (const { files: names, signs = [], load } of TOOLS) {
    for (const name of [...names, ...signs]) {
      const text = await read(name);
      const project = text === undefined ? undefined : await (await load())(text, join(folder, name), files);
      if (project) return project;
    }
  }
  const toml = join(folder, 'book.toml');
  const inSource = await read('src/SUMMARY.md');
  if (inSource !== undefined && !isSynopsis(inSource)) return mdBook('', toml, files);
  // Both tools read a bare summary, but GitBook demands a README. A summary without links is a chapter.
  const summary = await read('SUMMARY.md');
  if (!summary?.includes('](') || isSynopsis(summary)) return undefined;
  const isGitBook =
    basename(folder) !== 'src' &&
    (await files.bytes(join(folder, 'README.md'), LIMITS.textBytes)) !== 'absent';
  return isGitBook ? gitBook('', join(folder, 'SUMMARY.md'), files) : mdBook('book.src = "."', toml, files);
}
