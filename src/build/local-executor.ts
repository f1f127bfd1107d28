import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Cache } from '../cache/cache.js';
import { renameWhenFree } from '../disk/rename.js';
import { discard, temporaryIn } from '../disk/temporary.js';
import type { Format } from '../formats/format.js';
import { artifactPath, cacheArtifact, restoreArtifact } from './artifacts.js';
import { Breaker } from './breaker.js';
import { faultOf } from './errors.js';
import { type BookJobs, type Executor, type Job, type JobResult, notStarted } from './job.js';
import { schedule } from './schedule.js';
import type { Supervisor } from './supervisor.js';
import type { Controls, Rendering, RenderTask, TaskResult, TaskRunner } from './task.js';
import { stopwatch } from './timing.js';

/** Runs jobs on this machine, through the cache and under supervision. */
export class LocalExecutor implements Executor {
  readonly #breaker = new Breaker();
  readonly #unfinished = new Set<Job>();

  constructor(
    private readonly formats: readonly Format[],
    private readonly cache: Cache,
    private readonly supervisor: Supervisor,
    private readonly runner: TaskRunner,
  ) {}

  execute(jobs: BookJobs): Promise<void> {
    return schedule(jobs, this.formats, (job) => this.run(job));
  }

  /** Makes one format, or restores it from the cache. It never rejects. */
  run(job: Job): Promise<JobResult> {
    this.#unfinished.add(job);
    return this.#restoreOrMake(job)
      .catch((thrown) => notStarted(faultOf(thrown).error))
      .finally(() => this.#unfinished.delete(job));
  }

  async #restoreOrMake(job: Job): Promise<JobResult> {
    const { format, route, buildInput, priority, signal, emit } = job;
    const { tool, via } = route;
    const elapsed = stopwatch();
    const restored = await restoreArtifact(this.cache, job);
    if (restored)
      return { status: 'built', ...restored, via, cached: true, attempts: 0, durationMs: elapsed() };

    const { attempts, durationMs, ...done } = await this.supervisor.run({
      priority,
      pdf: format.pdf,
      signal,
      emit,
      refusal: async () => (await job.refusal?.()) ?? (tool && this.#breaker.refusal(tool)),
      attempt: (controls) => this.#render(job, controls),
    });
    if (tool) this.#breaker.record(tool, buildInput.digest, 'error' in done ? done.error : undefined);
    if ('error' in done) return { status: 'failed', attempts, durationMs, error: done.error };
    const finished = await cacheArtifact(this.cache, job, done.value);
    return { status: 'built', ...finished, via, cached: false, attempts, durationMs };
  }

  async #render(job: Job, controls: Controls): Promise<TaskResult<Rendering>> {
    const { format, route, buildInput } = job;
    const scratch = temporaryIn(job.folder);
    const task: RenderTask = {
      type: 'render',
      format: format.name,
      buildInput,
      beside: [...this.#unfinished]
        .filter((other) => other !== job && other.buildInput === buildInput && other.format.likelyRequests)
        .map((other) => ({ format: other.format.name, options: other.route.options })),
      options: route.options,
      tool: route.tool,
      toolSettings: route.toolSettings,
      inputs: Object.fromEntries(
        Object.entries(job.inputs).map(([name, { rendered, path }]) => [name, { ...rendered, path }]),
      ),
      output: join(scratch, `book${format.suffix}`),
      scratch,
    };
    // Synchronous, so that the most urgent job reaches the pool first and gets the warm worker.
    mkdirSync(scratch);
    try {
      const result = await this.runner.run(task, controls);
      if ('value' in result) await renameWhenFree(task.output, artifactPath(job));
      return result;
    } finally {
      await discard(scratch);
    }
  }
}
