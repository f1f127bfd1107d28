import { unlessAborted } from './timing.js';

/** Runs one stage of a book's build, when its turn has come. */
export type InTurn = <Value>(stage: 'read' | 'render', work: () => Promise<Value>) => Promise<Value>;

/**
 * Has the quick editions of one title read one after another, and rendered one after another. A worker that has done one
 * does the next in a fraction of the time, with its code compiled and the pictures cached, which is sooner than a new
 * worker would start.
 */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  /** After an abort, `work` starts at once. */
  take<Value>(line: string, signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const before = this.#last.get(line) ?? Promise.resolve();
    const own = unlessAborted(before, signal).then(work, work);
    this.#last.set(line, own);
    return own.finally(() => {
      if (this.#last.get(line) === own) this.#last.delete(line);
    });
  }
}
