import type { Diagnostic } from './diagnostic.js';

/** Keeps the first of each set of diagnostics that say the same thing, and lists the others' places under it. */
export function foldRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const firsts = new Map<string, Diagnostic>();
  const seen = new Set<string>();
  for (const { repeats = [], ...found } of diagnostics) {
    const saying = `${found.code}\n${found.message}`;
    for (const { file, line } of [found, ...repeats]) {
      const occurrence = `${saying}\n${file}\n${line}`;
      if (seen.has(occurrence)) continue;
      seen.add(occurrence);
      // Only a place with a line can be listed as a repeat, so a whole file's diagnostic stands alone.
      const placed = file !== undefined && line !== undefined;
      const key = placed ? saying : occurrence;
      const first = firsts.get(key);
      if (first && placed) {
        first.repeats ??= [];
        first.repeats.push({ file, line });
      } else firsts.set(key, found);
    }
  }
  return [...firsts.values()];
}
