import { EXIT } from './exit.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes on a Ctrl-C that the terminal has already sent to us, so two signals within this time count as one. */
const ECHO_MS = 1000;

/**
 * Runs a command with a signal that aborts on Ctrl-C or SIGTERM, and gives the exit code for that if it did.
 * A second Ctrl-C exits at once.
 */
export async function interruptible(command: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const stop = new AbortController();
  let first: { exitCode: number; at: number } | undefined;
  const interrupt = (name: (typeof SIGNALS)[number]) => {
    first ??= { exitCode: EXIT[name], at: performance.now() };
    if (performance.now() - first.at > ECHO_MS) process.exit(first.exitCode);
    stop.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const exitCode = await command(stop.signal);
    return first?.exitCode ?? exitCode;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
