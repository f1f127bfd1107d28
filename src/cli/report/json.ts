import type { BuildResult } from '../../build/result.js';
import { print } from '../stdout.js';

/** Prints result maps on stdout. For several books they are an array in the order given, printed as it grows. */
export function jsonPrinter(several: boolean): {
  add(result: BuildResult, index: number): void;
  close(): void;
} {
  if (!several) return { add: (result) => print(`${JSON.stringify(result, null, 2)}\n`), close() {} };
  const early = new Map<number, string>();
  let next = 0;
  print('[');
  return {
    add(result, index) {
      early.set(index, JSON.stringify(result, null, 2).replaceAll('\n', '\n  '));
      for (; early.has(next); early.delete(next++)) print(`${next > 0 ? ',' : ''}\n  ${early.get(next)}`);
    },
    close: () => print('\n]\n'),
  };
}
