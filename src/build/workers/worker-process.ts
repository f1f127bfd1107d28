import type { ChildProcess } from 'node:child_process';
import type { FormatError } from '../../diagnostics/failure.js';
import { type Fault, faultOf } from '../errors.js';
import { MEGABYTE } from '../options.js';
import type { Answer, Controls, Product, Task } from '../task.js';
import { startChild } from './child.js';
import { type FromWorker, OUT_OF_MEMORY, type ToWorker, type WorkerSetup } from './protocol.js';

const STDERR_KEPT = 8192;
/** The time that a worker has to complete its writes to the cache. */
const FINISH_WITHIN_MS = 5000;

export interface WorkerOptions {
  script: string;
  maxBytes: number;
  cacheFolder?: string;
  /** It will read no manuscript, and so download nothing. */
  offline: boolean;
}

/** One child process, which does one task at a time. */
export class WorkerProcess {
  /** The formats whose renderers it has loaded, and `read` once it has the parser. */
  readonly knows: Set<string>;
  readonly ended: Promise<void>;
  residentBytes = 0;
  alive = true;
  readonly #child: ChildProcess;
  readonly #maxBytes: number;
  #stderr = '';
  #bloated = false;
  #onEnd: ((fault: Fault) => void) | undefined;

  constructor({ script, maxBytes, cacheFolder, offline }: WorkerOptions, preload: string[]) {
    this.knows = new Set(preload);
    this.#maxBytes = maxBytes;
    const onBloat = () => {
      this.#bloated = true;
      this.kill();
    };
    const setup: WorkerSetup = { cacheFolder, preload };
    this.#child = startChild(script, setup, { maxBytes, onBloat, stderr: 'pipe', offline });
    this.#child.stderr?.on('data', (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    this.ended = new Promise<Fault>((resolve) => {
      this.#child.on('error', (error) => resolve(faultOf(error)));
      this.#child.on('close', (code, signal) => resolve(this.#death(signal ?? `exit code ${code}`)));
    }).then((fault) => {
      this.alive = false;
      this.#onEnd?.(fault);
    });
  }

  /** Kills the process when the signal aborts, and resolves only once it is gone. It never rejects. */
  async run<Of extends Task>(task: Of, { progress, signal }: Controls): Promise<Answer<Product<Of>>> {
    const kill = () => this.kill();
    signal.addEventListener('abort', kill);
    this.knows.add(subjectOf(task));
    this.#stderr = '';
    const answer = await new Promise<Answer<unknown>>((resolve) => {
      // Not a race with `ended`, which would keep every answer for as long as the worker lives.
      this.#onEnd = resolve;
      this.#child.on('message', (message: FromWorker) => {
        if (message.type === 'progress') return progress(message.fraction, message.stage);
        this.residentBytes = message.residentBytes;
        // Its size is only looked at now and then.
        resolve(message.residentBytes > this.#maxBytes ? this.#outOfMemory() : message.answer);
      });
      this.#send(task);
    });
    this.#onEnd = undefined;
    this.#child.removeAllListeners('message');
    signal.removeEventListener('abort', kill);
    return answer as Answer<Product<Of>>;
  }

  kill(): void {
    this.alive = false;
    this.#child.kill('SIGKILL');
  }

  async finish(): Promise<void> {
    // One that never had a task has nothing to write, and may still be loading.
    if (this.residentBytes === 0) this.kill();
    else this.#send({ type: 'finish' });
    const deadline = setTimeout(() => this.kill(), FINISH_WITHIN_MS);
    await this.ended;
    clearTimeout(deadline);
  }

  #send(message: ToWorker): void {
    // A worker that cannot be reached is dead or of no use, and its end is what gets reported.
    if (this.#child.connected) this.#child.send(message, (error) => error && this.kill());
  }

  #death(cause: string): Fault {
    if (this.#bloated || this.#stderr.includes(OUT_OF_MEMORY)) return this.#outOfMemory();
    const lastWords = this.#stderr.match(/^\w*Error\b.*/m)?.[0];
    const message = `The worker process ended unexpectedly (${cause}).`;
    const error: FormatError = { code: 'crash', message, ...(lastWords && { hint: lastWords }) };
    return { error, passing: true, stack: this.#stderr };
  }

  #outOfMemory(): Fault {
    const message = `It needed more than ${this.#maxBytes / MEGABYTE} MB of memory.`;
    return { error: { code: 'out-of-memory', message, hint: 'Raise --max-memory.' }, passing: false };
  }
}

export function subjectOf(task: Task): string {
  return task.type === 'read' ? task.type : task.format;
}
