import { onTestFinished, vi } from 'vitest';
import { codexis } from './codexis.js';

/** A deadline that catches a hang. It is no measure of speed. */
export const PATIENCE = { timeout: 90_000, interval: 25 };

export const eventually = (check) => vi.waitFor(check, PATIENCE);

/** Starts a command that runs until it is interrupted, which the end of the test does if the test has not. */
export function running(args, options) {
  const child = codexis(args, options);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      printed[name] += chunk;
    });
  }
  const interrupt = () => {
    child.kill('SIGINT');
    return child;
  };
  onTestFinished(async () => void (await interrupt()));
  return { pid: child.pid, printed, interrupt };
}
