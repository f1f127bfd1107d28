import module from 'node:module';
import { setFlagsFromString } from 'node:v8';

/** Node's own modules come precompiled, but only for V8's default flags. So those that a build needs are loaded first. */
const NEEDED = [
  'child_process',
  'crypto',
  'fs/promises',
  'os',
  'perf_hooks',
  'readline',
  'worker_threads',
  'zlib',
];

// Only budgets are safe to change in a running V8. `--no-regexp-tier-up`, for one, can make it crash on a regular
// expression that it compiled before the change.
const ALWAYS = ['--max-inlined-bytecode-size-cumulative=150'];

/** By V8's major version, since its flags come and go. These are Node 20, 22 and 24. */
const FLAGS: Record<number, string[]> = {
  // With a lower budget, V8 spends half a second on optimising HarfBuzz's subsetter after that has finished.
  11: [...ALWAYS, '--interrupt-budget=300000', '--wasm-tiering-budget=65000000'],
  12: [...ALWAYS, '--invocation-count-for-turbofan=12000'],
  13: [...ALWAYS, '--invocation-count-for-turbofan=12000'],
};

/**
 * V8 optimises as if a process would run for hours, and so spends as long compiling as a book takes to build. This has
 * it compile later and less, and turns on Node's compile cache. Call it before the code that does the work is
 * imported, and only in our own processes: never in that of a program which uses the library.
 */
export function tuneEngine(): void {
  for (const name of NEEDED) process.getBuiltinModule(name);
  for (const flag of FLAGS[Number.parseInt(process.versions.v8, 10)] ?? []) setFlagsFromString(flag);
  // Node has this from version 22.8.
  (module as { enableCompileCache?(): unknown }).enableCompileCache?.();
}
