import { basename, dirname, resolve } from 'node:path';
import { withEdition } from '../config/edition-names.js';
import { locate } from '../manuscript/project/name.js';
import { removeResultMap } from './destination.js';
import { type BookOptions, DEFAULTS } from './options.js';
import type { BuildResult } from './result.js';
import type { Builder } from './submission.js';

export interface NamedBook {
  manuscript: string;
  name: string;
  edition?: string;
}

export interface Batch {
  books: readonly NamedBook[];
  options: Omit<BookOptions, 'name' | 'edition'>;
  /** How many books may be in progress at once, which bounds the memory. The number may change as the batch runs. */
  inFlight(): number;
  /** Called as each book finishes, with its place in the list. */
  onResult(result: BuildResult, index: number): void;
}

/** Starts each book when there is room for it. After an abort, each book that is left gets a `cancelled` result. */
export async function buildBatch(
  builder: Builder,
  { books, options, inFlight, onResult }: Batch,
): Promise<void> {
  // If the batch is killed, an earlier build's map must not pass for the result of a book that it never reached.
  const { cwd = '.', out = DEFAULTS.out } = options;
  if (books.length > 1) for (const { name } of books) removeResultMap({ cwd, out, name });

  const running = new Set<Promise<void>>();
  for (const [index, { manuscript, name, edition }] of books.entries()) {
    const finished = builder.submit(manuscript, { ...options, name, edition }).result.then((result) => {
      running.delete(finished);
      onResult(result, index);
    });
    running.add(finished);
    while (running.size >= inFlight()) await Promise.race(running);
  }
  await Promise.all(running);
}

/**
 * Names the books of a batch so that no two write the same file. Those whose names clash take their folder's name in
 * front, and a number behind if that is not enough. A manuscript that is listed twice is built once. One that `editionsOf`
 * gives editions for is a book for each.
 */
export async function nameBooks(
  manuscripts: readonly string[],
  cwd: string,
  suffixes: readonly string[],
  editionsOf: (manuscript: string) => Promise<string[]> = async () => [],
): Promise<NamedBook[]> {
  const books: [path: string, NamedBook][] = [];
  const paths = new Set<string>();
  for (const manuscript of manuscripts) {
    const { file, folder, name } = await locate(manuscript, cwd);
    const path = resolve(file ?? folder);
    if (paths.has(path)) continue;
    paths.add(path);
    const editions = await editionsOf(manuscript);
    if (editions.length === 0) books.push([path, { manuscript, name }]);
    for (const edition of editions)
      books.push([path, { manuscript, name: withEdition(name, edition), edition }]);
  }

  // Some file systems ignore letter case and Unicode form, and `a.print` + `.pdf` is `a` + `.print.pdf`.
  const filesOf = (name: string) => suffixes.map((suffix) => (name + suffix).normalize().toLowerCase());
  const claims = new Map<string, number>();
  const claim = (name: string) => {
    for (const file of filesOf(name)) claims.set(file, (claims.get(file) ?? 0) + 1);
  };
  const mostClaims = (name: string) => Math.max(...filesOf(name).map((file) => claims.get(file) ?? 0));
  for (const [, { name }] of books) claim(name);

  return books.map(([path, book]) => {
    if (mostClaims(book.name) === 1) return book;
    const longer = [basename(dirname(path)), book.name].filter(Boolean).join('-');
    let name = longer;
    for (let number = 2; mostClaims(name) > 0; number++) name = `${longer}-${number}`;
    claim(name);
    return { ...book, name };
  });
}
