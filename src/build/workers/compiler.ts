import { setFlagsFromString } from 'node:v8';

const LITTLE_INLINING = '--max-inlined-bytecode-size-cumulative=150';

/** By V8's major version, since its flags come and go. These are Node 20, 22 and 24. */
const FLAGS: Record<number, string[]> = {
  11: [LITTLE_INLINING, '--interrupt-budget=500000', '--wasm-tiering-budget=13000000'],
  12: [LITTLE_INLINING, '--invocation-count-for-turbofan=12000'],
  13: [LITTLE_INLINING, '--invocation-count-for-turbofan=12000'],
};

/**
 * V8 optimises as if a process would run for hours, and so spends as long compiling as a book takes to build. This has
 * it compile later, and less. It is for our own processes, and never for that of a program which uses the library.
 */
export function restrainCompiler(): void {
  for (const flag of FLAGS[Number.parseInt(process.versions.v8, 10)] ?? []) setFlagsFromString(flag);
}
