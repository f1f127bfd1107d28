import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';

/** The result map: what became of one book. It is also written to `<out>/<name>.result.json`. */
export interface BuildResult {
  version: 1;
  /** As it was given. */
  manuscript: string;
  /** Present when one of the book's editions was built. */
  edition?: string;
  status: 'built' | 'partial' | 'failed';
  durationMs: number;
  /** Every requested format, in the order asked for. */
  formats: Record<string, FormatResult>;
  diagnostics: Diagnostic[];
  /** Present only when the map itself could not be written. */
  error?: FormatError;
}

export type FormatResult = BuiltFormat | FailedFormat | SkippedFormat;

export interface BuiltFormat {
  status: 'built';
  /** Relative to the result map. */
  path: string;
  bytes: number;
  sha256: string;
  pages?: number;
  /** The route that made a Kindle file. */
  via?: string;
  cached: boolean;
  attempts: number;
  durationMs: number;
}

export interface FailedFormat {
  status: 'failed';
  attempts: number;
  durationMs: number;
  error: FormatError;
}

/** Not tried, because a format that it is made from was not built. */
export interface SkippedFormat {
  status: 'skipped';
  error: FormatError;
}

/** Of a book from its formats, or of a batch from its books. */
export function overallStatus(parts: readonly { status: string }[]): BuildResult['status'] {
  if (parts.every(({ status }) => status === 'built')) return 'built';
  return parts.some(({ status }) => status === 'built' || status === 'partial') ? 'partial' : 'failed';
}
