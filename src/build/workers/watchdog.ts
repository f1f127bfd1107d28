import { Worker } from 'node:worker_threads';
import { LOOK_EVERY_MS, OUT_OF_MEMORY } from './protocol.js';

export interface Watch {
  parent: number;
  maxBytes: number;
}

// Source text, since a thread starts faster from a string than from a module.
const WATCH = `
const { parent, maxBytes } = require('node:worker_threads').workerData;
const orphaned = () => {
  // Windows keeps the id of a dead parent, and POSIX gives an orphan a new one.
  try { return process.ppid !== parent || !process.kill(parent, 0); } catch { return true; }
};
setInterval(() => {
  const bloated = process.memoryUsage.rss() > maxBytes;
  if (!bloated && !orphaned()) return;
  try { if (bloated) require('node:fs').writeSync(2, '${OUT_OF_MEMORY}'); }
  finally { process.kill(process.pid, 'SIGKILL'); }
}, ${LOOK_EVERY_MS});
`;

/**
 * Kills this process when it grows past its limit or loses its parent. It is a thread, so it does so even while a
 * renderer is stuck in a loop.
 */
export function startWatchdog(workerData: Watch): void {
  new Worker(WATCH, { eval: true, workerData, execArgv: [] }).unref();
}
