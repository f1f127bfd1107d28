import { basename, join } from 'node:path';
import type { BookFiles } from '../files.js';
import { LIMITS } from '../limits.js';
import { bookdown } from './bookdown.js';
import { gitBook } from './gitbook.js';
import { leanpub } from './leanpub.js';
import { mdBook } from './mdbook.js';
import { quarto } from './quarto.js';
import type { ToolProject } from './tool-project.js';

type Reader = (
  text: string,
  path: string,
  files: BookFiles,
) => Promise<ToolProject | undefined> | ToolProject | undefined;

/** The file by which each tool's project is known. The first that exists decides. */
const TOOL_FILES: Record<string, Reader> = {
  'book.toml': mdBook,
  'book.json': gitBook,
  '.gitbook.yaml': gitBook,
  '_quarto.yml': quarto,
  '_quarto.yaml': quarto,
  '_bookdown.yml': bookdown,
  'Book.txt': leanpub,
  'manuscript/Book.txt': leanpub,
};

export async function findToolProject(folder: string, files: BookFiles): Promise<ToolProject | undefined> {
  const read = (name: string) => files.optionalText(join(folder, name), LIMITS.settingsBytes);
  const exists = async (name: string) =>
    (await files.bytes(join(folder, name), LIMITS.textBytes)) !== 'absent';
  for (const [name, reader] of Object.entries(TOOL_FILES)) {
    const text = await read(name);
    if (text !== undefined) return reader(text, join(folder, name), files);
  }
  const toml = join(folder, 'book.toml');
  if (await exists('src/SUMMARY.md')) return mdBook('', toml, files);
  // Both tools read a bare summary, but GitBook demands a README. A summary without links is a chapter.
  if (!(await read('SUMMARY.md'))?.includes('](')) return undefined;
  const isGitBook = basename(folder) !== 'src' && (await exists('README.md'));
  return isGitBook ? gitBook('', join(folder, 'SUMMARY.md'), files) : mdBook('book.src = "."', toml, files);
}
