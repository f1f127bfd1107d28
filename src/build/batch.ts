import type { NamedBook } from './names.js';
import type { BookOptions } from './options.js';
import type { BuildResult } from './result.js';
import type { Builder } from './submission.js';

export interface Batch {
  books: readonly NamedBook[];
  options: Omit<BookOptions, 'name'>;
  /** The books being read, built or published at once. Memory grows with this, and not with the list. It may change. */
  inFlight(): number;
  /** Called as each book finishes, with its place in the list. */
  onResult(result: BuildResult, index: number): void;
}

/** Takes each book from the list only when there is room for it. After an abort, no more are taken. */
export async function buildBatch(
  builder: Builder,
  { books, options, inFlight, onResult }: Batch,
): Promise<void> {
  const running = new Set<Promise<void>>();
  for (const [index, { manuscript, name }] of books.entries()) {
    const finished = builder.submit(manuscript, { ...options, name }).result.then((result) => {
      running.delete(finished);
      onResult(result, index);
    });
    running.add(finished);
    while (running.size >= inFlight()) await Promise.race(running);
    if (options.signal?.aborted) break;
  }
  await Promise.all(running);
}
