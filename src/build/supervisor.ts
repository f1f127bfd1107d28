import { setTimeout as sleep } from 'node:timers/promises';
import type { FormatError } from '../diagnostics/failure.js';
import { CANCELLED, type Fault, faultOf } from './errors.js';
import type { Priority } from './job.js';
import type { Limits } from './options.js';
import { Slots } from './slots.js';
import type { JobEvent } from './submission.js';
import type { Controls, TaskResult } from './task.js';
import { stopwatch } from './timing.js';

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 10_000;
/** A timer set for longer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Work that may take several attempts. */
interface Work<Value> {
  priority: Priority;
  pdf?: boolean;
  signal: AbortSignal;
  emit(event: JobEvent): void;
  /** Asked when the first slot is free: why the work should not start after all. */
  refusal?(): Promise<FormatError | undefined>;
  /** Settles only when all that it started has stopped. */
  attempt(controls: Controls): Promise<TaskResult<Value>>;
}

type Supervised<Value> = ({ value: Value } | { error: FormatError }) & {
  attempts: number;
  /** Spent in attempts, not in waiting for them. */
  durationMs: number;
};

/** Limits how much work runs at once and for how long, and retries what may succeed another time. */
export class Supervisor {
  readonly #slots: Slots;
  readonly #pdfSlots: Slots;

  constructor(readonly limits: Limits) {
    this.#slots = new Slots(limits.jobs);
    this.#pdfSlots = new Slots(limits.pdfJobs);
  }

  /** It never rejects. */
  async run<Value>(work: Work<Value>): Promise<Supervised<Value>> {
    const { signal, emit } = work;
    const spent = { attempts: 0, durationMs: 0 };
    const attempt = async (): Promise<TaskResult<Value>> => {
      const refusal = spent.attempts === 0 && (await work.refusal?.());
      if (refusal) return { error: refusal, retryable: false };
      emit({ type: 'attempt', attempt: ++spent.attempts });
      const elapsed = stopwatch();
      const result = await this.#withinTime(work);
      spent.durationMs += elapsed();
      return result;
    };
    for (;;) {
      const result = await this.#inSlot(work, attempt).catch(faultOf);
      if (signal.aborted) return { error: CANCELLED, ...spent };
      if ('value' in result) return { value: result.value, ...spent };
      const { error, retryable, stack } = result;
      const retrying = retryable && spent.attempts <= this.limits.retries;
      emit({ type: 'fault', error, retrying, ...(stack && { stack }) });
      if (!retrying) return { error, ...spent };
      // The slot is free for others meanwhile. An abort is seen on the next round.
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (spent.attempts - 1));
      await sleep(backoff, undefined, { signal }).catch(() => {});
    }
  }

  /** The PDF slot is taken first, so a waiting PDF holds no ordinary slot, and the two kinds cannot deadlock. */
  #inSlot<Result>({ priority, pdf, signal }: Work<unknown>, attempt: () => Promise<Result>): Promise<Result> {
    const run = () => this.#slots.run(priority, signal, attempt);
    return pdf ? this.#pdfSlots.run(priority, signal, run) : run();
  }

  async #withinTime<Value>({ attempt, signal, emit }: Work<Value>): Promise<TaskResult<Value>> {
    const { timeout } = this.limits;
    const stop = new AbortController();
    const abort = () => stop.abort();
    const timer = setTimeout(abort, Math.min(LONGEST_TIMER_MS, timeout * 1000));
    signal.addEventListener('abort', abort);
    // A listener may have cancelled on hearing of the attempt.
    if (signal.aborted) abort();
    const result = await attempt({
      signal: stop.signal,
      progress: (fraction, stage) => emit({ type: 'progress', fraction, stage }),
    }).catch(faultOf);
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    return stop.signal.aborted ? timedOut(timeout) : result;
  }
}

function timedOut(seconds: number): Fault {
  const message = `It was stopped after ${seconds} ${seconds === 1 ? 'second' : 'seconds'}.`;
  return { error: { code: 'timeout', message, hint: 'Raise --timeout.' }, retryable: false };
}
