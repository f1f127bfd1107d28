import type { Answer, Controls, Product, Task } from '../task.js';
import { subjectOf, type WorkerOptions, WorkerProcess } from './worker-process.js';

/** A worker past this share of its limit is retired, so that no job fails for what earlier ones left behind. */
const RETIRE_AT = 0.5;
/** Nor is a larger one than this worth keeping, however high the limit. */
const RETIRE_BYTES = 600 * 1024 * 1024;

/** Worker processes, started when none is idle and kept warm. The caller bounds how many tasks run at once. */
export class Pool {
  readonly #all = new Set<WorkerProcess>();
  readonly #idle = new Set<WorkerProcess>();

  constructor(private readonly options: WorkerOptions) {}

  /** Starts workers ahead of their tasks, one for each list of formats, unless that many are there already. */
  warm(preloads: string[][]): void {
    for (const preload of preloads.slice(this.#all.size)) this.#idle.add(this.#start(preload));
  }

  async run<Of extends Task>(task: Of, controls: Controls): Promise<Answer<Product<Of>>> {
    controls.signal.throwIfAborted();
    const idle = [...this.#idle].filter(({ alive }) => alive);
    const worker = idle.find(({ knows }) => knows.has(subjectOf(task))) ?? idle[0] ?? this.#start([]);
    this.#idle.delete(worker);
    const answer = await worker.run(task, controls);
    const large = worker.residentBytes > Math.min(RETIRE_BYTES, this.options.maxBytes * RETIRE_AT);
    // After a bug, nothing is known of the state that it was left in.
    const crashed = 'error' in answer && answer.error.code === 'crash';
    if (large || crashed) worker.finish();
    else if (worker.alive) this.#idle.add(worker);
    return answer;
  }

  /** Call it when no task is running. */
  async close(): Promise<void> {
    this.#idle.clear();
    await Promise.all([...this.#all].map((worker) => worker.finish()));
  }

  #start(preload: string[]): WorkerProcess {
    const worker = new WorkerProcess(this.options, preload);
    this.#all.add(worker);
    worker.ended.then(() => {
      this.#all.delete(worker);
      this.#idle.delete(worker);
    });
    return worker;
  }
}
