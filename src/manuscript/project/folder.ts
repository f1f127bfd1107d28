import { join } from 'node:path';
import { diagnostic, type Source } from '../../diagnostics/diagnostic.js';
import { realPath } from '../../disk/real-path.js';
import type { BookFiles } from './files.js';
import { LIMITS } from './limits.js';

export const MARKDOWN_FILE = /\.(md|markdown|mdown|mkd|qmd|rmd)$/i;
export const NOTEBOOK_FILE = /\.ipynb$/i;
export const WORD_FILE = /\.doc[xm]$/i;
/** A folder's chapters are of the first of these kinds that it has. */
export const CHAPTER_FILES = [MARKDOWN_FILE, WORD_FILE, NOTEBOOK_FILE];

/** Opens its folder, as on a website. */
const OPENING_FILE = /^(readme|_?index)\.[a-z]+$/i;

/** `2.md` before `10.md`, whatever the letter case; a chapter's file before the folder of the same name. */
function inNaturalOrder(names: readonly string[]): string[] {
  const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'accent' });
  const stem = (name: string) =>
    CHAPTER_FILES.reduce((rest, kind) => rest.replace(kind, ''), name).replace(/\/$/, '');
  const first = (test: (name: string) => boolean, a: string, b: string) => Number(test(b)) - Number(test(a));
  return names.toSorted(
    (a, b) =>
      first((name) => OPENING_FILE.test(name), a, b) ||
      compare(stem(a), stem(b)) ||
      first((name) => !name.endsWith('/'), a, b),
  );
}

/** Every file at any depth, in natural order. Each folder is searched once, however many links lead to it. */
export async function filesUnder(folder: string, files: BookFiles, at?: Source): Promise<string[]> {
  const found: string[] = [];
  const searched = new Set<string>();
  let met = 0;
  async function search(path: string): Promise<void> {
    const listing = await (path === folder ? files : files.quiet()).list(path, at);
    if (listing === 'refused' && path !== folder) {
      const message = `The folder ${files.name(path)} is left out: it leads outside the root, or cannot be read.`;
      files.report(diagnostic('skipped-entry', message, at ?? { file: files.name(path) }));
    }
    const real = await realPath(path).catch(() => path);
    if (typeof listing === 'string' || searched.has(real)) return;
    searched.add(real);
    met += listing.length;
    for (const name of inNaturalOrder(listing)) {
      if (met > LIMITS.folderEntries) return;
      if (name.endsWith('/')) await search(join(path, name.slice(0, -1)));
      else found.push(join(path, name));
    }
  }
  await search(folder);
  if (met <= LIMITS.folderEntries) return found;
  const file = files.name(folder);
  const message = `${file} holds more than the limit of ${LIMITS.folderEntries} files to search.`;
  files.report(diagnostic('limit-exceeded', message, at ?? { file }));
  return [];
}
