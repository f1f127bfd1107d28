import { setTimeout as sleep } from 'node:timers/promises';
import type { FormatError } from '../diagnostics/failure.js';
import { CANCELLED, type Fault, faultOf } from './errors.js';
import type { JobEvent } from './events.js';
import type { Priority } from './job.js';
import type { Limits } from './options.js';
import { Slots } from './slots.js';
import { stopwatch } from './stopwatch.js';
import type { Answer, Controls } from './task.js';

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
  refusal?(): FormatError | undefined;
  /** Settles only when all that it started has stopped. */
  attempt(controls: Controls): Promise<Answer<Value>>;
}

type Supervised<Value> = ({ value: Value } | { error: FormatError }) & {
  attempts: number;
  /** Spent in attempts, not in waiting for them. */
  durationMs: number;
};

/** Holds work to its slots and its time, and retries it. */
export class Supervisor {
  readonly #slots: Slots;
  readonly #pdfSlots: Slots;

  constructor(private readonly limits: Limits) {
    this.#slots = new Slots(limits.jobs);
    this.#pdfSlots = new Slots(limits.pdfJobs);
  }

  /** It never rejects. */
  async run<Value>(work: Work<Value>): Promise<Supervised<Value>> {
    const { signal, emit } = work;
    const spent = { attempts: 0, durationMs: 0 };
    const attempt = async (): Promise<Answer<Value>> => {
      const refusal = spent.attempts === 0 && work.refusal?.();
      if (refusal) return { error: refusal, passing: false };
      emit({ type: 'attempt', attempt: ++spent.attempts });
      const elapsed = stopwatch();
      const answer = await this.#withinTime(work);
      spent.durationMs += elapsed();
      return answer;
    };
    for (;;) {
      const answer = await this.#inSlot(work, attempt).catch(faultOf);
      if (signal.aborted) return { error: CANCELLED, ...spent };
      if ('value' in answer) return { value: answer.value, ...spent };
      const { error, passing, stack } = answer;
      const retrying = passing && spent.attempts <= this.limits.retries;
      emit({ type: 'fault', error, retrying, ...(stack && { stack }) });
      if (!retrying) return { error, ...spent };
      // The slot is free for others meanwhile. An abort is seen on the next round.
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (spent.attempts - 1));
      await sleep(backoff, undefined, { signal }).catch(() => {});
    }
  }

  /** The PDF slot is taken first, so a PDF that must wait keeps no other job out, and no two wait on each other. */
  #inSlot<Result>({ priority, pdf, signal }: Work<unknown>, attempt: () => Promise<Result>): Promise<Result> {
    const run = () => this.#slots.run(priority, signal, attempt);
    return pdf ? this.#pdfSlots.run(priority, signal, run) : run();
  }

  async #withinTime<Value>({ attempt, signal, emit }: Work<Value>): Promise<Answer<Value>> {
    const { timeout } = this.limits;
    const stop = new AbortController();
    const abort = () => stop.abort();
    const timer = setTimeout(abort, Math.min(LONGEST_TIMER_MS, timeout * 1000));
    signal.addEventListener('abort', abort);
    // A listener may have cancelled on hearing of the attempt.
    if (signal.aborted) abort();
    const answer = await attempt({
      signal: stop.signal,
      progress: (fraction, stage) => emit({ type: 'progress', fraction, stage }),
    }).catch(faultOf);
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    return stop.signal.aborted ? timedOut(timeout) : answer;
  }
}

function timedOut(seconds: number): Fault {
  const message = `It was stopped after ${seconds} ${seconds === 1 ? 'second' : 'seconds'}.`;
  return { error: { code: 'timeout', message, hint: 'Raise --timeout.' }, passing: false };
}
