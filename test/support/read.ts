import { loadManuscript } from '../../src/manuscript/load.js';
import { folderWith } from './folder.js';

/** Reads a manuscript given as Markdown, or as a map of files that make a folder. */
export function read(manuscript, options = {}) {
  const single = typeof manuscript === 'string';
  const cwd = folderWith(single ? { 'book.md': manuscript } : manuscript);
  return loadManuscript(single ? 'book.md' : '.', { cwd, ...options });
}

/** The same, for a manuscript that must have no error. */
export async function preparedBook(manuscript, options) {
  const { prepared, diagnostics } = await read(manuscript, options);
  if (!prepared) throw new Error(JSON.stringify(diagnostics, null, 2));
  return prepared;
}
