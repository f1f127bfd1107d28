import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Priority } from './job.js';

interface Waiter {
  priority: Priority;
  start(): Promise<void>;
}

/** A p-limit cap whose free slots go to the most urgent waiter, and which a cancelled waiter leaves at once. */
export class Slots {
  readonly #limit: LimitFunction;
  #waiting: Waiter[] = [];

  constructor(count: number) {
    this.#limit = pLimit(count);
  }

  /** Rejects with the signal's reason if it aborts before `work` starts. */
  run<Result>(priority: Priority, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = () => {
        this.#waiting = this.#waiting.filter((other) => other !== waiter);
        reject(signal.reason);
      };
      const waiter: Waiter = {
        priority,
        start() {
          signal.removeEventListener('abort', leave);
          return work().then(resolve, reject);
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      this.#waiting.push(waiter);
      // Each waiter queues one turn, and each turn starts the most urgent waiter, so every waiter gets one.
      this.#limit(() => this.#startMostUrgent());
    });
  }

  async #startMostUrgent(): Promise<void> {
    // Jobs that become ready together compete on priority, not on the order in which promises resolve.
    await nextTurn();
    this.#waiting.sort(({ priority: a }, { priority: b }) => a.book - b.book || b.chain() - a.chain());
    await this.#waiting.shift()?.start();
  }
}
