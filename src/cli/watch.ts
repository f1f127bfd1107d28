import { resolve } from 'node:path';
import type { NamedBook } from '../build/batch.js';
import { prepareFolder } from '../build/destination.js';
import { formatsOfEdition } from '../build/editions.js';
import { reasonOf } from '../build/errors.js';
import { type BookOptions, DEFAULTS } from '../build/options.js';
import { readFormats } from '../build/readings.js';
import type { Runtime } from '../build/runtime.js';
import type { Input } from '../manuscript/manuscript.js';
import { repeatOnChange } from '../preview/watch.js';
import { harmless, styled } from './text.js';

/** Builds, and again after each change, until the abort. A change cancels the build that it makes out of date. */
export async function watchBooks(
  manuscripts: readonly string[],
  /** Asked in each round, since a change may add an edition or remove one. */
  booksNow: () => Promise<readonly NamedBook[]>,
  runtime: Runtime,
  options: BookOptions & { signal: AbortSignal },
  build: (books: readonly NamedBook[], signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const { signal, out = DEFAULTS.out } = options;
  // Made later, and inside a book's folder, it would count as a change to that book.
  await prepareFolder({ cwd: process.cwd(), out, name: '' });
  let books: readonly NamedBook[] = [];
  await repeatOnChange({
    manuscripts: manuscripts.map((manuscript) => resolve(manuscript)),
    // The build finds these readings in the cache.
    async read() {
      const inputs: Input[][] = [];
      books = await booksNow();
      for (const { manuscript: path, edition } of books) {
        const request = { path, options: { ...options, edition }, signal };
        const { formats } = await formatsOfEdition(runtime, request, options.formats);
        const readings = await readFormats(runtime.reader, request, formats);
        if ('error' in readings) return {};
        inputs.push(...readings.all.map((reading) => reading.inputs));
      }
      return { inputs: inputs.flat() };
    },
    async use(_, outdated) {
      await build(books, outdated);
      if (signal.aborted) return;
      const next = outdated.aborted
        ? 'A file changed, so the build starts again.'
        : 'Waiting for a change, or Ctrl-C.';
      process.stderr.write(`${styled('dim', next)}\n\n`);
    },
    onTrouble: warnUnwatched,
    signal,
  });
}

export function warnUnwatched(thrown: unknown): void {
  const reason = harmless(reasonOf(thrown));
  process.stderr.write(`${styled('yellow', 'warning')}: Some changes will not be noticed: ${reason}\n`);
}
