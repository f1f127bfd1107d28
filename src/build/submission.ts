import type { Listener } from './events.js';
import type { BookOptions } from './options.js';
import type { BuildResult } from './result.js';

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
