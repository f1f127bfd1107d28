import type { Book } from './book/book.js';
import { openBuilder } from './build/builder.js';
import { INSTALLED } from './build/installed.js';
import type { BookOptions, BuilderOptions } from './build/options.js';
import type { BuildResult } from './build/result.js';
import type { Builder } from './build/submission.js';
import { Workshop } from './build/workshop.js';
import type { Diagnostic } from './diagnostics/diagnostic.js';
import type { ReadOptions } from './manuscript/manuscript.js';

export type { BuildEvent } from './build/events.js';
export type { FormatResult } from './build/result.js';
export type { Builder, Submission } from './build/submission.js';
export type { ErrorCode, FormatError } from './diagnostics/failure.js';
export type { Book, BookOptions, BuilderOptions, BuildResult, Diagnostic, ReadOptions };

export interface BuildOptions extends BookOptions, BuilderOptions {}

export interface LoadedBook {
  /** Absent when `diagnostics` has an error. */
  book?: Book;
  diagnostics: Diagnostic[];
}

/** Reads a Markdown file or a book's folder, and writes nothing. Bad input gives diagnostics, not a rejection. */
export async function loadBook(manuscript: string, options: ReadOptions = {}): Promise<LoadedBook> {
  const { loadManuscript } = await import('./manuscript/load.js');
  const { edition, diagnostics } = await loadManuscript(manuscript, options);
  return { ...(edition && { book: edition.book }), diagnostics };
}

/** Builds one book. It rejects only for an option that makes no sense: every other failure is in the result. */
export async function build(manuscript: string, options: BuildOptions = {}): Promise<BuildResult> {
  const builder = openBuilder(new Workshop(INSTALLED, { ...options, oneBook: true }));
  try {
    return await builder.submit(manuscript, options).result;
  } finally {
    await builder.close();
  }
}

/** For many books, or one book many times. Its workers stay warm until it is closed. */
export function createBuilder(options: BuilderOptions = {}): Builder {
  return openBuilder(new Workshop(INSTALLED, options));
}
