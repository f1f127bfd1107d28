import {
  type Controls,
  formatLineage,
  lineageOf,
  perform,
  type ReadTask,
  type Task,
  type TaskContext,
  type TaskResult,
  type TaskRunner,
  type TaskValue,
} from '../task.js';
import { startChild } from './child.js';
import type { WorkerSetup } from './serve.js';
import { type WorkerOptions, WorkerProcess } from './worker-process.js';

/** A worker is replaced past this share of its limit, so that no job fails for the memory that earlier ones left. */
const RETIRE_AT = 0.5;
/** A worker that grows past this size is replaced, however high its memory limit. */
const RETIRE_BYTES = 600 * 1024 * 1024;

interface PoolOptions extends WorkerOptions {
  cacheFolder?: string;
  /** No task will download anything. */
  offline: boolean;
}

/** Worker processes, started when none is idle and kept warm. The caller bounds how many tasks run at once. */
export class Pool implements TaskRunner {
  /** With the code that each has loaded: the names of formats, and `read` for the reader. */
  readonly #all = new Map<WorkerProcess, Set<string>>();
  /** The one used last is at the end. */
  readonly #idle = new Set<WorkerProcess>();

  constructor(
    private readonly options: PoolOptions,
    private readonly context: TaskContext,
  ) {}

  warm(formats: string[], reading: ReadTask): void {
    const { cacheFolder } = this.options;
    for (const format of formats) {
      if (![...this.#all.values()].some((loaded) => loaded.has(format)))
        this.#idle.add(
          this.#start({ format, cacheFolder, lineage: formatLineage(lineageOf(reading), format) }),
        );
    }
  }

  async run<Of extends Task>(task: Of, controls: Controls): Promise<TaskResult<TaskValue<Of>>> {
    controls.signal.throwIfAborted();
    // A tool is a process of its own, and its renderer only waits for it, so that needs no worker.
    if (task.type === 'render' && task.tool) return perform(task, this.context, controls);

    const code = task.type === 'render' ? task.format : task.type;
    const idle = [...this.#idle].filter(({ alive }) => alive);
    const worker = idle.find((one) => this.#all.get(one)?.has(code)) ?? idle.at(-1) ?? this.#start();
    this.#idle.delete(worker);
    this.#all.get(worker)?.add(code);
    const result = await worker.run(task, controls, this.options.cacheFolder);
    const large = worker.residentBytes > Math.min(RETIRE_BYTES, this.options.maxBytes * RETIRE_AT);
    // A bug may have left the worker in any state.
    const crashed = 'error' in result && result.error.code === 'crash';
    if (large || crashed) worker.finish();
    else if (worker.alive) this.#idle.add(worker);
    return result;
  }

  async close(): Promise<void> {
    this.#idle.clear();
    await Promise.all([...this.#all.keys()].map((worker) => worker.finish()));
  }

  #start(preload?: WorkerSetup['preload']): WorkerProcess {
    const { script, maxBytes, offline } = this.options;
    const setup: WorkerSetup = { preload };
    const worker = new WorkerProcess(maxBytes, (onBloat) => {
      const child = startChild(script, setup, { maxBytes, onBloat, stderr: 'pipe', offline });
      return { child, kill: () => child.kill('SIGKILL') };
    });
    this.#all.set(worker, new Set(preload ? [preload.format] : []));
    worker.ended.then(() => {
      this.#all.delete(worker);
      this.#idle.delete(worker);
    });
    return worker;
  }
}
