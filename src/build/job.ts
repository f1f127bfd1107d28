import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { RouteChoices } from '../formats/choices.js';
import type { Format, Rendered, Route } from '../formats/format.js';
import type { BuildInput } from './build-input.js';
import type { FailedFormat, SkippedFormat } from './result.js';
import type { JobEvent } from './submission.js';

/** The making of one format of one book, once the formats that it needs are made. */
export interface Job {
  format: Format;
  route: Route;
  buildInput: BuildInput;
  /** The file of each format that it needs. */
  inputs: Record<string, Artifact>;
  /** Where the artifact is left. The caller makes this folder and removes it. */
  folder: string;
  /** The caller keeps the file elsewhere, so the cache need not. */
  uncached?: boolean;
  /** Asked once the job has a slot: why it should not start after all. */
  refusal?(): Promise<FormatError | undefined>;
  priority: Priority;
  signal: AbortSignal;
  emit(event: JobEvent): void;
}

/** Which job gets a free slot: that of the earlier book, and within a book the one that starts the longer chain. */
export interface Priority {
  book: number;
  /** A function, since the chain can grow while other formats are still being planned. */
  chain(): number;
}

/** A finished file that is not yet in the output folder. */
export interface Artifact {
  path: string;
  bytes: number;
  sha256: string;
  rendered: Rendered;
  /** Stands for the file in the cache keys of its dependents. Unlike a converter's bytes, it is the same each run. */
  identity: string;
}

export interface BuiltJob {
  status: 'built';
  artifact: Artifact;
  diagnostics: Diagnostic[];
  via?: string;
  cached: boolean;
  attempts: number;
  durationMs: number;
}

export type JobResult = BuiltJob | FailedFormat | SkippedFormat;

/** The formats wanted of one book that has been read. */
export interface BookJobs {
  /** Rises with each book that a builder is given. */
  id: number;
  /** What its files will be called. */
  name: string;
  formats: readonly Format[];
  /** Also asked for the formats that `formats` need. Formats that share an input get the same object. */
  inputFor(format: Format): BuildInput;
  choices: RouteChoices;
  /** An empty folder for the artifacts, removed when they have been published. */
  folder: string;
  signal: AbortSignal;
  emit(format: string, event: JobEvent): void;
  /** To be called once for each of `formats`. It never rejects. */
  settle(format: Format, result: JobResult): Promise<void>;
}

/** Gets a book's jobs done, on this machine or on a queue. */
export interface Executor {
  /** If it rejects, the formats that are still unsettled fail for that reason. */
  execute(jobs: BookJobs): Promise<void>;
}

export function notStarted(error: FormatError): FailedFormat {
  return { status: 'failed', attempts: 0, durationMs: 0, error };
}
