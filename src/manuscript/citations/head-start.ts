// Formats what is known of a book's citations while the rest of the book is still being read.
import { isDeepStrictEqual as same } from 'node:util';
import type { Citation, CitationJob, FormattedCitations, StyleChoice, Work } from './job.js';
import { Processor } from './processor.js';

/** The parts of a job, in the order in which the reader learns them. */
export type JobPart = { choice: StyleChoice } | { works: Work[] } | { citations: Citation[] };

/** The start of one job. The processor gets the same calls in the same order, however the job was divided. */
export class HeadStart {
  readonly #processor: Processor;
  #list?: { works: Work[]; formatted: Omit<FormattedCitations, 'citations'> };
  readonly #citations: Citation[] = [];
  readonly #formatted: FormattedCitations['citations'] = [];

  constructor(private readonly choice: StyleChoice) {
    this.#processor = new Processor(choice);
  }

  /** Only the first list counts, and citations that come before any are passed over. */
  add(part: Exclude<JobPart, { choice: StyleChoice }>): void {
    if ('works' in part) this.#list ??= { works: part.works, formatted: this.#processor.list(part.works) };
    else if (this.#list) {
      for (const citation of part.citations) {
        this.#citations.push(citation);
        this.#formatted.push(this.#processor.cite(citation));
      }
    }
  }

  /** Whether all that it was given is how `job` starts. */
  leadsTo({ style, lang, works, citations }: CitationJob): boolean {
    return (
      same(this.choice, { style, lang }) &&
      same(this.#list?.works ?? works, works) &&
      same(this.#citations, citations.slice(0, this.#citations.length))
    );
  }

  /** For a job that it leads to. */
  finish({ works, citations }: CitationJob): FormattedCitations {
    this.add({ works });
    this.add({ citations: citations.slice(this.#citations.length) });
    return { entries: [], problems: [], ...this.#list?.formatted, citations: this.#formatted };
  }
}
