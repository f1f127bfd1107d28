import bidiFactory from 'bidi-js';
import type { Direction } from '../../book/nodes.js';
import { type Prose, partOf, type Run } from './prose.js';

export const ISOLATES = { ltr: '\u2066', rtl: '\u2067' };
export const END_ISOLATE = '\u2069';

/** The blocks of right-to-left scripts, by their leading surrogate beyond the first plane, and the controls that turn text. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067\ud802\ud803\ud83a\ud83b]/;

let bidi: ReturnType<typeof bidiFactory> | undefined;

/** Divides the runs wherever the embedding level of the Unicode bidi algorithm changes. */
export function resolveLevels(prose: Prose, direction: Direction): void {
  if (direction === 'ltr' && !RIGHT_TO_LEFT.test(prose.text)) return;
  bidi ??= bidiFactory();
  const { levels } = bidi.getEmbeddingLevels(
    prose.text.replace(/[\n\u{10000}-\u{10ffff}]/gu, standIn),
    direction,
  );
  const runs: Run[] = [];
  for (const run of prose.runs) {
    for (let start = run.start, end = start; start < run.end; start = end) {
      const level = levels[start] ?? 0;
      while (end < run.end && levels[end] === level) end++;
      runs.push(partOf(run, start, end, level));
    }
  }
  prose.runs = runs;
}

/** bidi-js takes the end of a source line for the end of a paragraph, and each half of a surrogate pair for a Latin letter. */
function standIn(character: string): string {
  if (character === '\n') return ' ';
  if (RIGHT_TO_LEFT.test(character)) return 'אא';
  return /[\p{L}\p{N}]/u.test(character) ? 'aa' : '**';
}

/** Rule L2 of the algorithm: from the highest level down, reverses every stretch at that level or above. */
export function visualOrder<T extends { run: Run }>(logical: readonly T[]): readonly T[] {
  let highest = 0;
  for (const { run } of logical) if (run.level > highest) highest = run.level;
  let order = logical;
  for (let level = highest; level > 0; level--) {
    const turned: T[] = [];
    let stretch: T[] = [];
    for (const part of order) {
      if (part.run.level >= level) {
        stretch.push(part);
      } else {
        turned.push(...stretch.reverse(), part);
        stretch = [];
      }
    }
    order = turned.concat(stretch.reverse());
  }
  return order;
}
