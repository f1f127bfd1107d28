import type { Builder } from './builder.js';
import type { NamedBook } from './names.js';
import type { BookOptions } from './options.js';
import type { BuildResult } from './result.js';

export interface Batch {
  books: readonly NamedBook[];
  options: Omit<BookOptions, 'name'>;
  /** The books being read, built or published at once. Memory grows with this, and not with the list. */
  inFlight: number;
  /** Called as each book finishes, with its place in the list. */
  onResult(result: BuildResult, index: number): void;
}

/** Takes each book from the list only when there is room for it. After an abort, no more are taken. */
export async function buildBatch(
  builder: Builder,
  { books, options, inFlight, onResult }: Batch,
): Promise<void> {
  const remaining = books.entries();
  const lane = async () => {
    for (const [index, { manuscript, name }] of remaining) {
      onResult(await builder.submit(manuscript, { ...options, name }).result, index);
      if (options.signal?.aborted) return;
    }
  };
  await Promise.all(Array.from({ length: Math.min(inFlight, books.length) }, lane));
}
