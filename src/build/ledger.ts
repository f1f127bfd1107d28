import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { FormatError } from '../diagnostics/failure.js';
import { foldRepeats } from '../diagnostics/fold.js';
import type { Format } from '../formats/format.js';
import type { Input } from '../manuscript/manuscript.js';
import type { BookEvent } from './events.js';
import { refused } from './job.js';
import type { FormatResult } from './result.js';

/** What has become of a book's formats so far. Each settles once. */
export class Ledger {
  inputs: readonly Input[] = [];
  ofManuscript: Diagnostic[] = [];
  readonly ofFormat = new Map<Format, Diagnostic[]>();
  readonly #results = new Map<Format, FormatResult>();

  constructor(
    private readonly formats: readonly Format[],
    private readonly emit: (event: BookEvent) => void,
  ) {}

  settle(format: Format, result: FormatResult): void {
    if (this.#results.has(format)) return;
    this.#results.set(format, result);
    this.emit({ type: 'settled', format: format.name, result });
  }

  /** In the order of the formats, whichever finished first. */
  diagnostics(): Diagnostic[] {
    const rendering = this.formats.flatMap((format) => this.ofFormat.get(format) ?? []);
    return foldRepeats([...this.ofManuscript, ...rendering]);
  }

  /** Fails the formats that are still unsettled, and gives all the results. */
  close(error: FormatError): Record<string, FormatResult> {
    const entries = this.formats.map((format) => {
      const result = this.#results.get(format) ?? refused(error);
      this.settle(format, result);
      return [format.name, result];
    });
    return Object.fromEntries(entries);
  }
}
