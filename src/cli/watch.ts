import { resolve } from 'node:path';
import type { NamedBook } from '../build/batch.js';
import { prepareFolder } from '../build/destination.js';
import { type BookOptions, DEFAULTS } from '../build/options.js';
import type { Runtime } from '../build/runtime.js';
import type { Input } from '../manuscript/manuscript.js';
import { repeatOnChange } from '../preview/watch.js';
import { harmless, styled } from './text.js';

/** Builds, and again after each change, until the abort. A change cancels the build that it makes out of date. */
export async function watchBooks(
  books: readonly NamedBook[],
  runtime: Runtime,
  options: BookOptions & { signal: AbortSignal },
  build: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const { signal, out = DEFAULTS.out } = options;
  // Made later, and inside a book's folder, it would count as a change to that book.
  await prepareFolder({ cwd: process.cwd(), out, name: '' });
  await repeatOnChange({
    manuscripts: books.map(({ manuscript }) => resolve(manuscript)),
    // The build finds these readings in the cache.
    async read() {
      const inputs: Input[][] = [];
      for (const { manuscript: path } of books) {
        const reading = await runtime.reader.read({ path, options, signal });
        if ('error' in reading) return {};
        inputs.push(reading.inputs);
      }
      return { inputs: inputs.flat() };
    },
    async use(_, outdated) {
      await build(outdated);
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
  const reason = harmless(thrown instanceof Error ? thrown.message : String(thrown));
  process.stderr.write(`${styled('yellow', 'warning')}: Some changes will not be noticed: ${reason}\n`);
}
