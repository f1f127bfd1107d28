import { resolve } from 'node:path';
import type { Book } from './book/book.js';
import { buildBatch, nameBooks } from './build/batch.js';
import { unpackBook } from './build/build-input.js';
import { openBuilder } from './build/builder.js';
import { RESULT_SUFFIX } from './build/destination.js';
import { checkEditionNames, editionsAskedFor } from './build/editions.js';
import { INSTALLED } from './build/format-set.js';
import type { BookOptions, BuilderOptions } from './build/options.js';
import { checkReadOptions } from './build/reader.js';
import type { BuildResult } from './build/result.js';
import { openRuntime } from './build/runtime.js';
import type { Builder } from './build/submission.js';
import type { Reading } from './build/task.js';
import { type Diagnostic, diagnostic } from './diagnostics/diagnostic.js';
import { Failure } from './diagnostics/failure.js';
import type { EditionSummary, Filter, ReadOptions } from './manuscript/manuscript.js';

export type { FormatResult } from './build/result.js';
export type { BuildEvent, Builder, Submission } from './build/submission.js';
export type { ErrorCode, FormatError } from './diagnostics/failure.js';
export type {
  Book,
  BookOptions,
  BuilderOptions,
  BuildResult,
  Diagnostic,
  EditionSummary,
  Filter,
  ReadOptions,
};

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
  const { buildInput, diagnostics } = await readOnce(manuscript, options, 'read');
  return { ...(buildInput && { book: unpackBook(buildInput) }), diagnostics };
}

async function readOnce(
  manuscript: string,
  options: ReadOptions & BuilderOptions,
  way: 'read' | 'listEditions',
): Promise<Pick<Reading, 'buildInput' | 'editions' | 'diagnostics'>> {
  const { signal = new AbortController().signal, isolate } = options;
  // Without a network a download only fails, with a warning.
  checkReadOptions({ filters: options.filters }, isolate);
  const runtime = openRuntime(INSTALLED, { ...options, cache: false, oneBook: true });
  const reading = await runtime.reader[way]({ path: manuscript, options, signal }).finally(runtime.close);
  signal.throwIfAborted();
  if (!('error' in reading)) return reading;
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

export interface EditionsOptions extends Omit<BuildOptions, 'edition' | 'name'> {
  /** Names, or `all`, which is the default. */
  editions?: readonly string[];
}

export interface ListedEditions {
  /** In the order in which they are written. None when `diagnostics` has an error. */
  editions: EditionSummary[];
  diagnostics: Diagnostic[];
}

/** A book's editions. It reads the settings, and parses no text. Bad input gives diagnostics, not a rejection. */
export async function listEditions(
  manuscript: string,
  options: Parameters<typeof loadBook>[1] = {},
): Promise<ListedEditions> {
  const { editions, diagnostics } = await readOnce(manuscript, options, 'listEditions');
  return { editions: editions?.editions.map(({ stated: _, ...summary }) => summary) ?? [], diagnostics };
}

/**
 * Builds a book's editions as one batch, and gives their result maps in order. It rejects for an edition that the book
 * does not have. A book whose settings cannot be read has one result, which says why.
 */
export async function buildEditions(
  manuscript: string,
  options: EditionsOptions = {},
): Promise<BuildResult[]> {
  const { editions: asked = ['all'], signal = new AbortController().signal } = options;
  checkEditionNames(asked);
  const runtime = openRuntime(INSTALLED, options);
  const builder = openBuilder(runtime);
  try {
    const editionsOf = (path: string) =>
      editionsAskedFor(runtime.reader, { path, options, signal }, asked, true);
    const books = await nameBooks([manuscript], resolve(options.cwd ?? '.'), [RESULT_SUFFIX], editionsOf);
    const results: BuildResult[] = [];
    const onResult = (result: BuildResult, index: number) => {
      results[index] = result;
    };
    await buildBatch(builder, { books, options, inFlight: () => books.length, onResult });
    return results;
  } finally {
    await builder.close();
  }
}

/** For many books, or one book many times. Its workers stay warm until it is closed. */
export function createBuilder(options: BuilderOptions = {}): Builder {
  return openBuilder(openRuntime(INSTALLED, options));
}
