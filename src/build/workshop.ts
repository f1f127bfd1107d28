import { mkdirSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cache } from '../cache/cache.js';
import { cacheFolderOf } from '../cache/location.js';
import { discard, removeAbandoned, temporaryIn } from '../cache/temporary.js';
import { MEASURE_EVERY_MS, tidyCache } from '../cache/upkeep.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { artifactPath, keepArtifact, restoreArtifact } from './artifacts.js';
import { Breaker } from './breaker.js';
import { CANCELLED, faultOf } from './errors.js';
import type { FormatSet } from './format-set.js';
import { type Fulfil, type Job, type Outcome, refused } from './job.js';
import { type BuilderOptions, type Limits, limitsOf, MEGABYTE } from './options.js';
import { readOptionsOf, recallReading, rememberReading } from './readings.js';
import { schedule } from './schedule.js';
import { stopwatch } from './stopwatch.js';
import { Supervisor } from './supervisor.js';
import {
  type Answer,
  type Controls,
  type Equipment,
  perform,
  type Reading,
  type Rendering,
  type Task,
} from './task.js';
import { Pool } from './workers/pool.js';

interface WorkshopOptions extends BuilderOptions {
  /** It will be given one book and closed. No job needs watching while that book is read, so it is read here. */
  oneBook?: boolean;
}

interface ReadRequest {
  id: number;
  path: string;
  options: ReadOptions;
  /** What will be made here next, so that workers can get ready. */
  upcoming: readonly Format[];
  signal: AbortSignal;
}

/** Reads manuscripts and makes formats on this machine, through the cache and under supervision. */
export class Workshop {
  readonly limits: Limits;
  readonly #oneBook: boolean;
  readonly #cache: Cache;
  readonly #supervisor: Supervisor;
  readonly #equipment: Equipment;
  readonly #pool: Pool;
  readonly #breaker = new Breaker();
  #tidying: Promise<void>;
  #tidiedAt = performance.now();

  constructor(
    readonly set: FormatSet,
    options: WorkshopOptions,
  ) {
    this.limits = limitsOf(options);
    this.#oneBook = options.oneBook ?? false;
    this.#cache = new Cache(cacheFolderOf(options));
    this.#supervisor = new Supervisor(this.limits);
    this.#equipment = { formats: set.formats, memo: this.#cache.memo };
    this.#pool = new Pool({
      script: set.workerScript,
      maxBytes: this.limits.maxMemory * MEGABYTE,
      cacheFolder: this.#cache.folder,
      offline: this.#oneBook,
    });
    this.#tidying = removeAbandoned(tmpdir());
  }

  /** Gives `use` an empty private folder, and removes it afterwards. */
  async withFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = temporaryIn(tmpdir());
    await mkdir(folder, { mode: 0o700 });
    try {
      return await use(folder);
    } finally {
      await discard(folder);
      if (performance.now() - this.#tidiedAt > MEASURE_EVERY_MS) this.#tidyCache();
    }
  }

  async read({
    id,
    path,
    options,
    upcoming,
    signal,
  }: ReadRequest): Promise<Reading | { error: FormatError }> {
    const recalled = await recallReading(this.#cache, path, options);
    if (recalled) return recalled;
    const task = { type: 'read', path, options: readOptionsOf(options) } satisfies Task;
    if (this.#oneBook) this.#warm(upcoming);
    const done = await (this.#oneBook
      ? perform(task, this.#equipment, { signal, progress() {} })
      : this.#supervisor.run({
          priority: { book: id, chain: () => 0 },
          signal,
          emit() {},
          attempt: (controls) => this.#pool.run(task, controls),
        }));
    if (signal.aborted) return { error: CANCELLED };
    if ('error' in done) return { error: done.error };
    rememberReading(this.#cache, path, options, done.value);
    return done.value;
  }

  readonly fulfil: Fulfil = (order) => schedule(order, this.set.formats, (job) => this.run(job));

  /** Makes one format, or restores it from the cache. It never rejects. */
  run(job: Job): Promise<Outcome> {
    return this.#restoreOrMake(job).catch((thrown) => refused(faultOf(thrown).error));
  }

  /** Call it when nothing is running. */
  async close(): Promise<void> {
    await Promise.all([this.#pool.close(), this.#cache.flush()]);
    await this.#tidyCache();
  }

  async #restoreOrMake(job: Job): Promise<Outcome> {
    const { format, route, edition, priority, signal, emit } = job;
    const { tool, via } = route;
    const elapsed = stopwatch();
    const restored = await restoreArtifact(this.#cache, job);
    if (restored)
      return { status: 'built', ...restored, via, cached: true, attempts: 0, durationMs: elapsed() };

    const { attempts, durationMs, ...done } = await this.#supervisor.run({
      priority,
      pdf: format.pdf,
      signal,
      emit,
      refusal: () => tool && this.#breaker.refusal(tool),
      attempt: (controls) => this.#render(job, controls),
    });
    if (tool) this.#breaker.record(tool, edition.digest, 'error' in done ? done.error : undefined);
    if ('error' in done) return { status: 'failed', attempts, durationMs, error: done.error };
    const kept = await keepArtifact(this.#cache, job, done.value);
    return { status: 'built', ...kept, via, cached: false, attempts, durationMs };
  }

  async #render(job: Job, controls: Controls): Promise<Answer<Rendering>> {
    const { format, route, edition } = job;
    const scratch = temporaryIn(job.folder);
    const task = {
      type: 'render',
      format: format.name,
      edition,
      options: route.options,
      tool: route.tool,
      inputs: Object.fromEntries(
        Object.entries(job.inputs).map(([name, { rendered, path }]) => [name, { ...rendered, path }]),
      ),
      output: join(scratch, `book${format.suffix}`),
      scratch,
    } satisfies Task;
    // Synchronous, so that the most urgent job is the first at the pool, and gets the worker that is warm.
    mkdirSync(scratch);
    try {
      // A tool is a process of its own, so its renderer only waits.
      const answer = await (route.tool
        ? perform(task, this.#equipment, controls)
        : this.#pool.run(task, controls));
      if ('value' in answer) await rename(task.output, artifactPath(job));
      return answer;
    } finally {
      await discard(scratch);
    }
  }

  /** Workers load their renderers on the cores that reading leaves free. PDFs take longest, so they come first. */
  #warm(formats: readonly Format[]): void {
    const spare = Math.min(this.limits.jobs, availableParallelism() - 1);
    const first = formats.toSorted((a, b) => Number(b.pdf ?? false) - Number(a.pdf ?? false));
    this.#pool.warm(first.slice(0, spare).map(({ name }) => [name]));
  }

  #tidyCache(): Promise<void> {
    const { folder } = this.#cache;
    const limit = this.limits.cacheSize * MEGABYTE;
    this.#tidiedAt = performance.now();
    if (folder) this.#tidying = this.#tidying.then(() => tidyCache(folder, limit, !this.#oneBook));
    return this.#tidying;
  }
}
