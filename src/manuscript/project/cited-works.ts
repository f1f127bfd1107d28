import type { Memo } from '../../book/resources.js';
import type { Bibliography } from '../citations/bibliography.js';
import type { BookFiles } from './files.js';
import type { Project } from './project.js';

/** Nothing, and nothing is loaded, for a book whose settings name no works. */
export async function citedWorks(
  { stated, entries }: Project,
  files: BookFiles,
  folder: string,
  memo: Memo | undefined,
): Promise<Bibliography | undefined> {
  if (!stated.values.bibliography && !stated.values.references) return undefined;
  const { readBibliography } = await import('../citations/bibliography.js');
  const texts = entries.flatMap((entry) => (entry.kind === 'document' ? entry.text : []));
  return readBibliography({ stated, files, folder }, texts, memo);
}
