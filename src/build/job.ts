import type { KfxVia } from '../config/kfx-via.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format, Rendered, Route } from '../formats/format.js';
import type { PackedEdition } from './edition.js';
import type { JobEvent } from './events.js';
import type { FailedFormat, SkippedFormat } from './result.js';

/** A finished file that is not yet published. */
export interface Artifact {
  path: string;
  bytes: number;
  sha256: string;
  rendered: Rendered;
  /** What the keys of its dependents know it by. An outside tool's bytes vary from run to run, and this does not. */
  identity: string;
}

export interface Made {
  status: 'built';
  artifact: Artifact;
  diagnostics: Diagnostic[];
  via?: string;
  cached: boolean;
  attempts: number;
  durationMs: number;
}

export type Outcome = Made | FailedFormat | SkippedFormat;

/** Who goes first when several wait for a slot: the earlier book, and within it the longer chain. */
export interface Priority {
  book: number;
  /** Asked when a slot is free, since planning may have lengthened it meanwhile. */
  chain(): number;
}

/** One format of one edition, with its needs already made. */
export interface Job {
  format: Format;
  route: Route;
  edition: PackedEdition;
  inputs: Record<string, Artifact>;
  /** Where the artifact is left. The caller makes it and removes it. */
  folder: string;
  /** The caller keeps the file in a store of its own, so the cache need not. */
  uncached?: boolean;
  priority: Priority;
  signal: AbortSignal;
  emit(event: JobEvent): void;
}

/** The formats wanted of one edition. */
export interface Order {
  /** Rises with each book that a builder is given. */
  id: number;
  /** What its files will be called. */
  name: string;
  edition: PackedEdition;
  formats: readonly Format[];
  kfxVia: KfxVia;
  /** An empty folder for the artifacts, removed when they have been published. */
  folder: string;
  signal: AbortSignal;
  emit(format: string, event: JobEvent): void;
  /** To be called once for each of `formats`. It never rejects. */
  settle(format: Format, outcome: Outcome): Promise<void>;
}

/** Gets an order's jobs done, here or elsewhere. If it rejects, the formats still unsettled fail for that reason. */
export type Fulfil = (order: Order) => Promise<void>;

/** The outcome of a job that never started. */
export function refused(error: FormatError): FailedFormat {
  return { status: 'failed', attempts: 0, durationMs: 0, error };
}
