import { unlessAborted } from './timing.js';

/**
 * Has the quick editions of one title built one after another. A worker that has made one makes the next in a fraction of
 * the time, with its code compiled and the pictures cached, which is sooner than a new worker would start.
 */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  /** `work` must not reject. After an abort it starts at once. */
  async take<Value>(title: string, signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const before = this.#last.get(title) ?? Promise.resolve();
    const own = unlessAborted(before, signal).then(work, work);
    this.#last.set(title, own);
    const value = await own;
    if (this.#last.get(title) === own) this.#last.delete(title);
    return value;
  }
}
