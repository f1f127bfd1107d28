import { tmpdir } from 'node:os';
import { Cache } from '../cache/cache.js';
import { cacheFolderOf } from '../cache/location.js';
import { CacheUpkeep } from '../cache/upkeep.js';
import { removeAbandoned } from '../disk/temporary.js';
import type { FormatSet } from './format-set.js';
import { LocalExecutor } from './local-executor.js';
import { type BuilderOptions, type Limits, limitsOf, MEGABYTE } from './options.js';
import { ManuscriptReader } from './reader.js';
import { Supervisor } from './supervisor.js';
import type { TaskRunner } from './task.js';
import { Containers } from './workers/containers.js';
import { Pool } from './workers/pool.js';

interface RuntimeOptions extends BuilderOptions {
  /** It will be given one book and closed. */
  oneBook?: boolean;
  /** Of that one book. */
  allowRemote?: boolean;
  filters?: readonly unknown[];
}

/** What reads manuscripts and runs jobs on this machine. Both share one set of limits, workers and cache. */
export interface Runtime {
  set: FormatSet;
  limits: Limits;
  oneBook: boolean;
  isolate: boolean;
  cache: Cache;
  upkeep: CacheUpkeep;
  reader: ManuscriptReader;
  executor: LocalExecutor;
  /** Rejects with a Failure when no task could run here, as with `isolate` on a machine without containers. */
  check(): Promise<void>;
  /** Call it when nothing is running. */
  close(): Promise<void>;
}

/** Throws a RangeError for a limit that makes no sense. */
export function openRuntime(set: FormatSet, options: RuntimeOptions): Runtime {
  const { oneBook = false, isolate = false, allowRemote, filters } = options;
  const limits = limitsOf(options);
  const cache = new Cache(cacheFolderOf(options));
  const upkeep = new CacheUpkeep(cache.folder, limits.cacheSize * MEGABYTE, !oneBook);
  const supervisor = new Supervisor(limits);
  const worker = { script: set.workerScript, maxBytes: limits.maxMemory * MEGABYTE };
  const runner: TaskRunner = isolate
    ? new Containers(worker)
    : new Pool(
        { ...worker, cacheFolder: cache.folder, offline: oneBook && !allowRemote && !filters },
        { formats: set.formats, memo: cache.memo },
      );
  const sweeping = removeAbandoned(tmpdir());
  return {
    set,
    limits,
    oneBook,
    isolate,
    cache,
    upkeep,
    reader: new ManuscriptReader(cache, supervisor, runner),
    executor: new LocalExecutor(set.formats, cache, supervisor, runner),
    check: async () => runner.check?.(),
    async close() {
      await Promise.all([runner.close?.(), cache.flush(), sweeping]);
      await upkeep.tidy();
    },
  };
}
