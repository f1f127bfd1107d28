import type { ChildProcess } from 'node:child_process';
import { type BirpcReturn, createBirpc } from 'birpc';
import { faultOf } from '../../build/errors.js';
import { type Limits, MEGABYTE } from '../../build/options.js';
import { LONGEST_TIMER_MS } from '../../build/supervisor.js';
import { startChild } from '../../build/workers/child.js';
import { Failure } from '../../diagnostics/failure.js';
import { installedFile } from '../../installation.js';
import type { ReadOptions } from '../../manuscript/manuscript.js';
import type { Tried } from '../design/trial.js';
import type { Proofer, Reply } from './proofer.js';

export interface ProofSetup {
  cacheFolder?: string;
  manuscript: string;
  options: Omit<ReadOptions, 'signal'>;
}

export interface ProofListener {
  /** `fraction` runs from 0 to 1. */
  progress(fraction: number): void;
}

interface Running {
  child: ChildProcess;
  proofer: BirpcReturn<Proofer, ProofListener>;
}

/** Work that shows no progress for so long is given up when newer work is waiting. */
const STUCK_AFTER_MS = 5000;

/** A proofer in a process of its own, so that no book can block the server. One that dies is started again. */
export class ProofProcess {
  #running: Running | undefined;
  #stuckTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private setup: ProofSetup,
    private readonly limits: Pick<Limits, 'maxMemory' | 'timeout'>,
    private readonly listener: ProofListener,
  ) {}

  /** It never rejects. */
  async ask<Value>(question: (proofer: Running['proofer']) => Promise<Reply<Value>>): Promise<Reply<Value>> {
    if (this.#closed) return { error: stopped() };
    this.#running ??= this.#start();
    return question(this.#running.proofer).catch((thrown) => ({ error: faultOf(thrown).error }));
  }

  /** Reads the book with these options, as will a process that takes the place of this one. */
  read(tried: Tried) {
    this.setup = { ...this.setup, options: { ...this.setup.options, ...tried } };
    return this.ask((proofer) => proofer.read(this.setup.options));
  }

  /** Resolves when earlier work is done, or has been stopped for being stuck. */
  async finishOrStop(): Promise<void> {
    if (!this.#running) return;
    this.#stuckTimer = setTimeout(() => this.#end(this.#running, stopped()), STUCK_AFTER_MS);
    await this.ask((proofer) => proofer.idle());
    clearTimeout(this.#stuckTimer);
    this.#stuckTimer = undefined;
  }

  close(): void {
    this.#closed = true;
    this.#end(this.#running, stopped());
  }

  #start(): Running {
    const { maxMemory } = this.limits;
    const child = startChild(installedFile('proofer.js'), this.setup, {
      maxBytes: maxMemory * MEGABYTE,
      onBloat: () => {
        const message = `The typesetter needed more than ${maxMemory} MB of memory.`;
        this.#end(running, new Failure('out-of-memory', message, 'Raise --max-memory.'));
      },
      stderr: 'ignore',
    });
    const progress = (fraction: number) => {
      this.#stuckTimer?.refresh();
      this.listener.progress(fraction);
    };
    const proofer = createBirpc<Proofer, ProofListener>(
      { progress },
      {
        // A process that cannot be reached is dead, and its end is what gets reported.
        post: (message) => child.send(message, () => {}),
        on: (hear) => child.on('message', hear),
        timeout: Math.min(LONGEST_TIMER_MS, this.limits.timeout * 1000),
        onTimeoutError: () => {
          const message = 'The typesetter was stopped for taking too long.';
          this.#end(running, new Failure('timeout', message, 'Raise --timeout.'));
          return true;
        },
      },
    );
    const running: Running = { child, proofer };
    const died = (cause: string) => {
      const message = `The typesetter ended unexpectedly (${cause}).`;
      this.#end(running, new Failure('crash', message));
    };
    child.on('error', ({ message }) => died(message));
    child.on('exit', (code, signal) => died(signal ?? `exit code ${code}`));
    return running;
  }

  #end(running: Running | undefined, reason: Failure): void {
    if (running === this.#running) this.#running = undefined;
    running?.proofer.$rejectPendingCalls(({ reject }) => reject(reason));
    running?.child.kill('SIGKILL');
  }
}

function stopped(): Failure {
  return new Failure('cancelled', 'The typesetter was stopped.');
}
