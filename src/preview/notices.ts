import type { Notice } from './protocol.js';

/** Passes notices on to the open pages, and keeps the last of each type for a page that opens later. */
export class Notices {
  readonly #last = new Map<Notice['type'], Notice>();
  readonly #listeners = new Set<(notice: Notice) => void>();

  post(notice: Notice): void {
    this.#last.set(notice.type, notice);
    for (const listener of this.#listeners) listener(notice);
  }

  /** Until the function that it returns is called. */
  subscribe(listener: (notice: Notice) => void): () => void {
    for (const notice of this.#last.values()) listener(notice);
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
