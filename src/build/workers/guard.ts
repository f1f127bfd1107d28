// Holds a child process to its memory limit, and ends it when its parent dies: from outside where there is a /proc,
// and otherwise from a thread inside it.
import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';

const LOOK_EVERY_MS = 50;

/** What a worker says on stderr as it dies for want of memory. V8 uses the same words when its heap is full. */
export const OUT_OF_MEMORY = 'out of memory';

/** Guarding from outside is preferred, since a watchdog thread costs as much to start as the process does. */
export const CAN_GUARD = existsSync('/proc/self/status') && existsSync('/bin/sh');

/** Waits on a pipe from this process, which closes however this process ends, and then kills the worker. */
const LIFELINE = 'read -r _; kill -s KILL "$0"';

/** Until `child` exits, ties the process `pid` to this one's life, and calls `onBloat` if it passes `maxBytes`. */
export function guard(child: ChildProcess, pid: number, maxBytes: number, onBloat: () => void): void {
  const lifeline = spawn('/bin/sh', ['-c', LIFELINE, String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    // In a process group of its own, so that Ctrl-C does not end it.
    detached: true,
  });
  // A worker with no lifeline still exits when its task is done.
  lifeline.on('error', () => {});
  const looking = setInterval(() => residentBytes(pid) > maxBytes && onBloat(), LOOK_EVERY_MS);
  child.once('exit', () => {
    clearInterval(looking);
    lifeline.kill('SIGKILL');
  });
}

function residentBytes(pid: number): number {
  try {
    return Number(/^VmRSS:\s*(\d+) kB/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1] ?? 0) * 1024;
  } catch {
    // It has just ended.
    return 0;
  }
}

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
