import { type ChildProcess, fork } from 'node:child_process';
import { MEGABYTE } from '../options.js';
import { CAN_GUARD, guard, startWatchdog, type Watch } from './guard.js';

/** The young generation is three semi-spaces. Under a low memory limit, each may have this share of it. */
const SEMI_SPACE_SHARE = 1 / 32;
const LARGEST_SEMI_SPACE_MB = 8;
/** From this limit on V8's own size is left alone, since with any flag Node compiles its own modules anew. */
const AMPLE_MB = 1024;

/** Otherwise glibc gives each of sharp's threads a heap of its own, which fragments and only grows. */
export const CHILD_ENVIRONMENT = { MALLOC_ARENA_MAX: '2' };

interface ChildOptions {
  maxBytes: number;
  /** It passed `maxBytes`, and is to be killed. Where that cannot be seen from outside, it kills itself. */
  onBloat(): void;
  stderr: 'pipe' | 'ignore';
  /** It will download nothing. */
  offline?: boolean;
}

interface Argument<Setup> {
  setup: Setup;
  /** Present when the parent cannot guard it from outside. */
  watch?: Watch;
}

/** Node's flags, and the argument of a script that calls `becomeChild`. */
export function childArguments(setup: unknown, maxBytes: number): { flags: string[]; argument: string } {
  const argument: Argument<unknown> = {
    setup,
    ...(!CAN_GUARD && { watch: { parent: process.pid, maxBytes } }),
  };
  const limit = maxBytes / MEGABYTE;
  const flags =
    limit < AMPLE_MB
      ? [`--max-semi-space-size=${Math.ceil(Math.min(LARGEST_SEMI_SPACE_MB, limit * SEMI_SPACE_SHARE))}`]
      : [];
  return { flags, argument: JSON.stringify(argument) };
}

/** Starts a process that is held to a size, and does not outlive this one. Its script calls `becomeChild`. */
export function startChild(
  script: string,
  setup: unknown,
  { maxBytes, onBloat, stderr, offline }: ChildOptions,
): ChildProcess {
  const { flags, argument } = childArguments(setup, maxBytes);
  const child = fork(script, [argument], {
    execArgv: flags,
    env: {
      ...CHILD_ENVIRONMENT,
      ...process.env,
      // Loading certificates can triple the time that Node takes to start.
      ...(offline && { NODE_EXTRA_CA_CERTS: undefined }),
    },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', stderr, 'ipc'],
  });
  if (CAN_GUARD && child.pid !== undefined) guard(child, child.pid, maxBytes, onBloat);
  return child;
}

/** Gives the `setup` that this process was started with. */
export function becomeChild<Setup>(): Setup {
  const { setup, watch }: Argument<Setup> = JSON.parse(process.argv[2] ?? '');
  if (watch) startWatchdog(watch);
  // Ctrl-C reaches the whole process group, and the parent decides what it means.
  process.on('SIGINT', () => {});
  process.on('disconnect', () => process.exit());
  return setup;
}
