// Where citeproc runs, beside the reading of the manuscript.
import { parentPort } from 'node:worker_threads';
import { HeadStart, type JobPart } from './head-start.js';
import type { CitationJob, FormattedCitations } from './job.js';

export type ThreadRequest = JobPart | { format: CitationJob };

let ahead: HeadStart | undefined;

function attempt(job: CitationJob): FormattedCitations | string {
  try {
    const start = ahead?.leadsTo(job) ? ahead : undefined;
    ahead = undefined;
    return (start ?? new HeadStart({ style: job.style, lang: job.lang })).finish(job);
  } catch (thrown) {
    return String(thrown instanceof Error ? thrown.message : thrown).replace(/^citeproc-js error: /, '');
  }
}

/** The works that stop the processor. Each round halves the list, so it ends. */
function culprits(job: CitationJob, works: CitationJob['works']): { key: string; message: string }[] {
  const result = attempt({ ...job, works, citations: [] });
  if (typeof result !== 'string') return [];
  const [only] = works;
  if (only && works.length === 1)
    return [{ key: only.key, message: `The entry ${only.key} cannot be set: ${result}.` }];
  const half = works.length >> 1;
  return [...culprits(job, works.slice(0, half)), ...culprits(job, works.slice(half))];
}

/** Where the processor fails, nothing is formatted, and the problems say whose fault it is. */
function format(job: CitationJob): FormattedCitations {
  const result = attempt(job);
  if (typeof result !== 'string') return result;
  const isStyleSound = typeof attempt({ ...job, works: [], citations: [] }) !== 'string';
  const found = isStyleSound ? culprits(job, job.works) : [];
  const problems = found.length > 0 ? found : [{ message: `The citation style cannot be used: ${result}.` }];
  return { citations: [], entries: [], problems };
}

parentPort?.on('message', (request: ThreadRequest) => {
  if ('format' in request) return parentPort?.postMessage(format(request.format));
  try {
    if ('choice' in request) ahead = new HeadStart(request.choice);
    else ahead?.add(request);
  } catch {
    // The job that follows meets the same fault, and reports it.
    ahead = undefined;
  }
});
