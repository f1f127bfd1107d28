import { type ChildProcess, type ForkOptions, fork, type StdioOptions } from 'node:child_process';
import { MEGABYTE } from '../options.js';
import { CAN_GUARD, guard, startWatchdog, type Watch } from './guard.js';

/** The young generation is three semi-spaces. Under a low memory limit, each may have this share of it. */
const SEMI_SPACE_SHARE = 1 / 32;
const LARGEST_SEMI_SPACE_MB = 8;
/** From this limit on V8's own size is left alone, since with any flag Node compiles its own modules anew. */
const AMPLE_MB = 1024;

/**
 * Otherwise glibc gives each of sharp's threads a heap of its own, and puts whole pictures there. Such a heap fragments,
 * and only grows.
 */
export const CHILD_ENVIRONMENT = { MALLOC_ARENA_MAX: '2', MALLOC_MMAP_THRESHOLD_: '1000000' };

interface ChildOptions {
  maxBytes: number;
  /** It passed `maxBytes`, and is to be killed. Where that cannot be seen from outside, it kills itself. */
  onBloat(): void;
  stderr: 'pipe' | 'ignore';
  /** It will download nothing. */
  offline?: boolean;
}

type ForkRequest = [script: string, args: string[], options: ForkOptions];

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
export function startChild(script: string, setup: unknown, options: ChildOptions): ChildProcess {
  const request = forkRequest(script, setup, options);
  const child = takeEarlyChild(request) ?? fork(...request);
  if (CAN_GUARD && child.pid !== undefined) guard(child, child.pid, options.maxBytes, options.onBloat);
  return child;
}

function forkRequest(
  script: string,
  setup: unknown,
  { maxBytes, stderr, offline }: Omit<ChildOptions, 'onBloat'>,
): ForkRequest {
  const { flags, argument } = childArguments(setup, maxBytes);
  const env = {
    ...CHILD_ENVIRONMENT,
    ...process.env,
    // Loading certificates can triple the time that Node takes to start.
    ...(offline && { NODE_EXTRA_CA_CERTS: undefined }),
  };
  const stdio: StdioOptions = ['ignore', 'ignore', stderr, 'ipc'];
  return [script, [argument], { execArgv: flags, env, serialization: 'advanced', stdio }];
}

let early: { request: string; child: ChildProcess } | undefined;

/** Starts the process that the next `startChild` is likely to ask for. It ends by itself if this one dies meanwhile. */
export function startChildEarly(
  script: string,
  setup: unknown,
  options: Omit<ChildOptions, 'onBloat'>,
): void {
  const request = forkRequest(script, setup, options);
  const child = fork(...request);
  const forget = () => {
    if (early?.child === child) early = undefined;
  };
  early = { request: JSON.stringify(request), child };
  child.on('error', forget).on('exit', forget);
}

/** Gives the early process if it was started in just this way, and otherwise ends it. */
export function takeEarlyChild(request?: ForkRequest): ChildProcess | undefined {
  const taken = early;
  early = undefined;
  if (taken && taken.request === JSON.stringify(request)) return taken.child;
  taken?.child.kill('SIGKILL');
  return undefined;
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
