import { availableParallelism } from 'node:os';
import type { RouteChoices } from '../formats/choices.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import type { Listener } from './submission.js';

/** What all the books of one builder share. */
export interface BuilderOptions {
  /** Jobs at once. The number of cores by default. */
  jobs?: number;
  /** PDF jobs at once. */
  pdfJobs?: number;
  /** Seconds for each attempt. */
  timeout?: number;
  /** Further attempts after a crash or a passing fault. */
  retries?: number;
  /** Resident megabytes for each worker. */
  maxMemory?: number;
  /** False neither reads nor writes the cache. */
  cache?: boolean;
  cacheDir?: string;
  /** Megabytes that the cache is trimmed to. */
  cacheSize?: number;
  /** Runs reading and each job in a container of its own. It needs Linux and bubblewrap. */
  isolate?: boolean;
}

/** What to make of one book. */
export interface BookOptions extends Omit<ReadOptions, 'format'>, RouteChoices {
  /** Names in any letter case, or `all`. They take the place of an edition's own. */
  formats?: readonly string[];
  /** The output folder. */
  out?: string;
  /** What the files are called before their suffixes. By default the manuscript's name, and then the edition's. */
  name?: string;
  /** A warning fails the build, and no output is replaced. */
  strict?: boolean;
  onEvent?: Listener;
}

export const MEGABYTE = 1024 * 1024;

export const DEFAULTS = {
  out: 'dist',
  pdfJobs: 2,
  timeout: 900,
  retries: 1,
  maxMemory: 2048,
  cacheSize: 1024,
  queueWait: 20,
} as const;

export type Limits = Required<Omit<BuilderOptions, 'cache' | 'cacheDir' | 'isolate'>>;

const wholeFrom = (least: number) => ({
  wanted: `a whole number, ${least} or more`,
  holds: (value: number) => Number.isSafeInteger(value) && value >= least,
});
const POSITIVE = { wanted: 'a number above 0', holds: (value: number) => value > 0 };

export const QUEUE_WAIT_RULE = wholeFrom(0);

export const LIMIT_RULES = {
  jobs: wholeFrom(1),
  pdfJobs: wholeFrom(1),
  timeout: POSITIVE,
  retries: wholeFrom(0),
  maxMemory: POSITIVE,
  cacheSize: POSITIVE,
} satisfies Record<keyof Limits, unknown>;

/** Applies the defaults. Throws a RangeError for a value that makes no sense. */
export function limitsOf(options: BuilderOptions): Limits {
  const checked = (name: keyof Limits, fallback: number) => {
    const value = options[name] ?? fallback;
    const { wanted, holds } = LIMIT_RULES[name];
    if (!holds(value)) throw new RangeError(`The option ${name} must be ${wanted}.`);
    return value;
  };
  return {
    jobs: checked('jobs', availableParallelism()),
    pdfJobs: checked('pdfJobs', DEFAULTS.pdfJobs),
    timeout: checked('timeout', DEFAULTS.timeout),
    retries: checked('retries', DEFAULTS.retries),
    maxMemory: checked('maxMemory', DEFAULTS.maxMemory),
    cacheSize: checked('cacheSize', DEFAULTS.cacheSize),
  };
}
