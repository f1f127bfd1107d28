import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { LOOK_EVERY_MS } from './protocol.js';

/** Where it cannot, a worker has a watchdog thread instead, which costs as much to start as the process does. */
export const CAN_GUARD = existsSync('/proc/self/status') && existsSync('/bin/sh');

/** Its input is a pipe from this process, which closes however this process ends. */
const LIFELINE = 'read -r _; kill -s KILL "$0"';

/** From outside, sees that a worker does not outlive this process, and calls `onBloat` if it passes `maxBytes`. */
export function guard(worker: ChildProcess, maxBytes: number, onBloat: () => void): void {
  const { pid } = worker;
  if (pid === undefined) return;
  const lifeline = spawn('/bin/sh', ['-c', LIFELINE, String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    // Out of reach of Ctrl-C.
    detached: true,
  });
  // A worker with no lifeline still exits when its task is done.
  lifeline.on('error', () => {});
  const looking = setInterval(() => residentBytes(pid) > maxBytes && onBloat(), LOOK_EVERY_MS);
  worker.once('exit', () => {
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
