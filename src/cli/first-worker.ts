// Node takes as long to start a worker as this process takes to get to its first task, so `build` does both at once.
// The worker is the one that a book gets with the default limits, and is ended unused if that guess is wrong.
import { DEFAULTS, MEGABYTE } from '../build/options.js';
import { startChildEarly, takeEarlyChild } from '../build/workers/child.js';
import type { WorkerSetup } from '../build/workers/serve.js';
import { installedFile } from '../installation.js';

/** Gives the function that ends the worker, unless a build has taken it. */
export function startFirstWorker(): () => void {
  const options = { maxBytes: DEFAULTS.maxMemory * MEGABYTE, stderr: 'pipe', offline: true } as const;
  startChildEarly(installedFile('worker.js'), {} satisfies WorkerSetup, options);
  return () => void takeEarlyChild();
}
