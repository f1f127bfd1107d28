import type { ErrorCode, FormatError } from '../diagnostics/failure.js';
import type { Tool } from '../formats/format.js';

const BOOKS_TO_TRIP = 3;
const PAUSE_MS = 30_000;
export const TOOL_FAULTS: readonly ErrorCode[] = ['tool-failed', 'timeout', 'crash'];

interface Circuit {
  /** The books that it has failed on since it last worked. One book counts once, however many formats fail. */
  failedBooks: Set<string>;
  retryAt: number;
}

/** Stops calling an outside tool that fails on book after book, and tries it again after a pause. */
export class Breaker {
  readonly #circuits = new Map<string, Circuit>();

  /** Why the tool must not be run now, if so. Once the pause is over, one job is let through as a trial. */
  refusal(tool: Tool): FormatError | undefined {
    const circuit = this.#circuits.get(tool.path);
    if (!circuit || circuit.failedBooks.size < BOOKS_TO_TRIP) return undefined;
    if (performance.now() >= circuit.retryAt) {
      circuit.retryAt = performance.now() + PAUSE_MS;
      return undefined;
    }
    return {
      code: 'circuit-open',
      message: `${tool.name} was not run, since it failed on ${BOOKS_TO_TRIP} books in a row.`,
      hint: `It is tried again after ${PAUSE_MS / 1000} seconds. Mend what the earlier failures report, then build again.`,
    };
  }

  record(tool: Tool, book: string, error?: FormatError): void {
    if (!error) this.#circuits.delete(tool.path);
    else if (TOOL_FAULTS.includes(error.code)) {
      const failedBooks = this.#circuits.get(tool.path)?.failedBooks ?? new Set();
      if (failedBooks.size < BOOKS_TO_TRIP) failedBooks.add(book);
      this.#circuits.set(tool.path, { failedBooks, retryAt: performance.now() + PAUSE_MS });
    }
  }
}
