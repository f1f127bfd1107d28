import { basename, dirname, resolve } from 'node:path';
import { locate } from '../manuscript/project/name.js';

export interface NamedBook {
  manuscript: string;
  name: string;
}

/**
 * Names the books of a batch so that no two write the same file. Those whose names clash take their folder's name in
 * front, and a number behind if that is not enough. A manuscript that is listed twice is built once.
 */
export async function nameBooks(
  manuscripts: readonly string[],
  cwd: string,
  suffixes: readonly string[],
): Promise<NamedBook[]> {
  const books = new Map<string, NamedBook>();
  for (const manuscript of manuscripts) {
    const { file, folder, name } = await locate(manuscript, cwd);
    const path = resolve(file ?? folder);
    if (!books.has(path)) books.set(path, { manuscript, name });
  }

  // Some file systems ignore letter case and Unicode form, and `a.print` + `.pdf` is `a` + `.print.pdf`.
  const filesOf = (name: string) => suffixes.map((suffix) => (name + suffix).normalize().toLowerCase());
  const claims = new Map<string, number>();
  const claim = (name: string) => {
    for (const file of filesOf(name)) claims.set(file, (claims.get(file) ?? 0) + 1);
  };
  const mostClaims = (name: string) => Math.max(...filesOf(name).map((file) => claims.get(file) ?? 0));
  for (const { name } of books.values()) claim(name);

  return [...books].map(([path, book]) => {
    if (mostClaims(book.name) === 1) return book;
    const longer = [basename(dirname(path)), book.name].filter(Boolean).join('-');
    let name = longer;
    for (let number = 2; mostClaims(name) > 0; number++) name = `${longer}-${number}`;
    claim(name);
    return { ...book, name };
  });
}
