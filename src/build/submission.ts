// The library's builder and its events. These types are public, so they name none of Node's.
import type { FormatError } from '../diagnostics/failure.js';
import type { BookOptions } from './options.js';
import type { BuildResult, FormatResult } from './result.js';

/** What happens to a job while it runs. */
export type JobEvent =
  | { type: 'attempt'; attempt: number }
  /** `fraction` runs from 0 to 1. */
  | { type: 'progress'; fraction: number; stage: string }
  /** An attempt failed. `stack` is there when the cause was a bug. */
  | { type: 'fault'; error: FormatError; retrying: boolean; stack?: string };

export type BookEvent =
  | { type: 'started'; formats: string[] }
  | (JobEvent & { format: string })
  /** Once for each requested format. */
  | { type: 'settled'; format: string; result: FormatResult }
  /** Always the last. */
  | { type: 'finished'; result: BuildResult };

/** `id` tells one build of a manuscript from another. */
export type BuildEvent = BookEvent & { id: number; manuscript: string; edition?: string };

export type Listener = (event: BuildEvent) => void;

export interface Submission {
  /** As in its events. */
  id: number;
  /** Resolves whatever becomes of the book. */
  result: Promise<BuildResult>;
  /** Stops its jobs. The formats that were not finished fail as `cancelled`. */
  cancel(): void;
}

/** Builds books on demand, with warm workers and one set of limits for them all. */
export interface Builder {
  /** Throws a RangeError for an unknown format, or another option that makes no sense. */
  submit(manuscript: string, options?: BookOptions): Submission;
  /** Hears the events of every book, until the function that it returns is called. */
  subscribe(listener: Listener): () => void;
  /** Cancels what is still being built, and ends the workers. */
  close(): Promise<void>;
}
