import type { FormatError } from '../diagnostics/failure.js';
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
export type BuildEvent = BookEvent & { id: number; manuscript: string };

export type Listener = (event: BuildEvent) => void;
