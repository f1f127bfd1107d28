// Gets a book's citations formatted: from the cache, or else by the thread in which citeproc runs.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { digest } from '../../book/digest.js';
import type { Memo } from '../../book/resources.js';
import { installedFile } from '../../installation.js';
import type { JobPart } from './head-start.js';
import type { CitationJob, FormattedCitations, StyleChoice } from './job.js';
import type { ThreadRequest } from './thread.js';

let thread: Worker | undefined;
const inTurn = pLimit(1);

/** The thread keeps the process alive only while a job waits for it. */
function post(request: ThreadRequest): Worker {
  if (!thread) {
    const forget = () => {
      thread = undefined;
    };
    thread = new Worker(installedFile('citations.js'), { execArgv: [] })
      .on('error', forget)
      .on('exit', forget);
    thread.unref();
  }
  thread.postMessage(request);
  return thread;
}

async function run(job: CitationJob): Promise<Buffer> {
  const worker = post({ format: job });
  worker.ref();
  try {
    const [result] = await once(worker, 'message');
    return Buffer.from(JSON.stringify(result));
  } finally {
    worker.unref();
  }
}

export interface Formatter {
  /** Lets citeproc start on a part of the job. A part that proves wrong costs time, and changes no result. */
  expect(part: Exclude<JobPart, { choice: StyleChoice }>): void;
  format(job: Omit<CitationJob, keyof StyleChoice>): Promise<FormattedCitations>;
}

/**
 * Starts citeproc ahead of the job, unless a book with the same `signature` has been formatted before, or there is no
 * signature. That is only a guess at whether the cache will serve: the result is kept under all that it depends on.
 */
export async function startFormatter(
  choice: StyleChoice,
  signature: string | undefined,
  memo?: Memo,
): Promise<Formatter> {
  const seenKey = `citations seen ${digest(JSON.stringify([choice, signature]))}`;
  const isAhead = signature !== undefined && !(await memo?.get(seenKey));
  if (isAhead) post({ choice });
  return {
    expect(part) {
      if (isAhead) post(part);
    },
    async format(rest) {
      const job = { ...choice, ...rest };
      const key = `citations ${digest(JSON.stringify(job))}`;
      const cached = await memo?.get(key);
      const bytes = cached ?? (await inTurn(run, job));
      if (!cached) await memo?.set(key, bytes);
      await memo?.set(seenKey, Buffer.of(1));
      return JSON.parse(bytes.toString());
    },
  };
}
