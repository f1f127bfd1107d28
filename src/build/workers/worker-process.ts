import type { ChildProcess } from 'node:child_process';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { FormatError } from '../../diagnostics/failure.js';
import { type Fault, faultOf } from '../errors.js';
import { MEGABYTE } from '../options.js';
import type { Controls, Task, TaskResult, TaskValue } from '../task.js';
import { OUT_OF_MEMORY } from './guard.js';
import type { ParentCalls, WorkerCalls } from './serve.js';

const STDERR_KEPT = 8192;
/** The time that a worker has to complete its writes to the cache. */
const FINISH_WITHIN_MS = 5000;

export interface WorkerOptions {
  /** It calls `serve`. */
  script: string;
  maxBytes: number;
}

/** A started worker, and how to end it at once. Its stderr is a pipe. */
export interface Launched {
  child: ChildProcess;
  kill(): void;
}

/** One child process, which does one task at a time. */
export class WorkerProcess {
  /** Resolves when the process is gone, to the fault of any task that it was doing. */
  readonly ended: Promise<Fault>;
  /** After its last task. It is 0 until it has finished one. */
  residentBytes = 0;
  alive = true;
  readonly #launched: Launched;
  readonly #rpc: BirpcReturn<WorkerCalls, ParentCalls>;
  #stderr = '';
  #bloated = false;
  #progress: Controls['progress'] | undefined;

  /** `launch` starts the process, and calls `onBloat` if that passes `maxBytes`. */
  constructor(
    private readonly maxBytes: number,
    launch: (onBloat: () => void) => Launched,
  ) {
    this.#launched = launch(() => {
      this.#bloated = true;
      this.kill();
    });
    const { child } = this.#launched;
    child.stderr?.on('data', (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    this.#rpc = createBirpc<WorkerCalls, ParentCalls>(
      { progress: (fraction, stage) => this.#progress?.(fraction, stage) },
      {
        // A worker that cannot be reached or understood is killed, and its end is what gets reported.
        post: (message) => child.connected && child.send(message, (error) => error && this.kill()),
        on: (hear) =>
          child.on('message', (message) => Promise.resolve(hear(message)).catch(() => this.kill())),
        eventNames: ['finish'],
        // birpc's time limit is off, because the supervisor has its own.
        timeout: -1,
      },
    );
    this.ended = new Promise<Fault>((resolve) => {
      child.on('error', (error) => resolve(faultOf(error)));
      child.on('close', (code, signal) => resolve(this.#death(signal ?? `exit code ${code}`)));
    }).finally(() => {
      this.alive = false;
      this.#rpc.$close();
    });
  }

  /** Kills the process when the signal aborts, and then resolves only once it is gone. It never rejects. */
  async run<Of extends Task>(
    task: Of,
    { progress, signal }: Controls,
    cacheFolder?: string,
  ): Promise<TaskResult<TaskValue<Of>>> {
    const kill = () => this.kill();
    signal.addEventListener('abort', kill);
    this.#stderr = '';
    this.#progress = progress;
    try {
      const { result, residentBytes } = await this.#rpc.perform(task, cacheFolder);
      this.residentBytes = residentBytes;
      // The guard samples the size, so it can miss the end of a task.
      return residentBytes > this.maxBytes ? this.#outOfMemory() : (result as TaskResult<TaskValue<Of>>);
    } catch (thrown) {
      return this.#rpc.$closed ? await this.ended : faultOf(thrown);
    } finally {
      this.#progress = undefined;
      signal.removeEventListener('abort', kill);
    }
  }

  kill(): void {
    this.alive = false;
    this.#launched.kill();
  }

  async finish(): Promise<void> {
    // One that never had a task has nothing to write, and may still be loading.
    if (this.residentBytes === 0 || !this.alive) this.kill();
    else this.#rpc.finish();
    const deadline = setTimeout(() => this.kill(), FINISH_WITHIN_MS);
    await this.ended;
    clearTimeout(deadline);
  }

  #death(cause: string): Fault {
    if (this.#bloated || this.#stderr.includes(OUT_OF_MEMORY)) return this.#outOfMemory();
    const hint = this.#stderr.match(/^(\w*Error\b|bwrap: ).*/m)?.[0];
    const message = `The worker process ended unexpectedly (${cause}).`;
    const error: FormatError = { code: 'crash', message, ...(hint && { hint }) };
    return { error, retryable: true, stack: this.#stderr };
  }

  #outOfMemory(): Fault {
    const message = `It needed more than ${this.maxBytes / MEGABYTE} MB of memory.`;
    return { error: { code: 'out-of-memory', message, hint: 'Raise --max-memory.' }, retryable: false };
  }
}
