import type { Book } from './book/book.js';
import { unpackBook } from './build/build-input.js';
import { openBuilder } from './build/builder.js';
import { INSTALLED } from './build/format-set.js';
import type { BookOptions, BuilderOptions } from './build/options.js';
import type { BuildResult } from './build/result.js';
import { openRuntime } from './build/runtime.js';
import type { Builder } from './build/submission.js';
import { type Diagnostic, diagnostic } from './diagnostics/diagnostic.js';
import { Failure } from './diagnostics/failure.js';
import type { Filter, ReadOptions } from './manuscript/manuscript.js';

export type { FormatResult } from './build/result.js';
export type { BuildEvent, Builder, Submission } from './build/submission.js';
export type { ErrorCode, FormatError } from './diagnostics/failure.js';
export type { Book, BookOptions, BuilderOptions, BuildResult, Diagnostic, Filter, ReadOptions };

export interface BuildOptions extends BookOptions, BuilderOptions {}

export interface LoadedBook {
  /** Absent when `diagnostics` has an error. */
  book?: Book;
  diagnostics: Diagnostic[];
}

/** Reads a Markdown file or a book's folder, and writes nothing. Bad input gives diagnostics, not a rejection. */
export async function loadBook(
  manuscript: string,
  options: ReadOptions & Pick<BuilderOptions, 'timeout' | 'maxMemory' | 'isolate'> = {},
): Promise<LoadedBook> {
  const { signal = new AbortController().signal } = options;
  const runtime = openRuntime(INSTALLED, { ...options, cache: false, oneBook: true });
  const reading = await runtime.reader.read({ path: manuscript, options, signal }).finally(runtime.close);
  signal.throwIfAborted();
  if (!('error' in reading)) {
    const { buildInput, diagnostics } = reading;
    return { ...(buildInput && { book: unpackBook(buildInput) }), diagnostics };
  }
  const { code, message, hint } = reading.error;
  if (code !== 'timeout' && code !== 'out-of-memory') throw new Failure(code, message, hint);
  return { diagnostics: [diagnostic('limit-exceeded', message, { file: manuscript }, hint)] };
}

/** Builds one book. It rejects only for an option that makes no sense: every other failure is in the result. */
export async function build(manuscript: string, options: BuildOptions = {}): Promise<BuildResult> {
  const builder = openBuilder(openRuntime(INSTALLED, { ...options, oneBook: true }));
  try {
    return await builder.submit(manuscript, options).result;
  } finally {
    await builder.close();
  }
}

/** For many books, or one book many times. Its workers stay warm until it is closed. */
export function createBuilder(options: BuilderOptions = {}): Builder {
  return openBuilder(openRuntime(INSTALLED, options));
}
