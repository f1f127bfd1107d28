// What is said of text that an edition lacks does not concern it, and must not give that text away.
import type { Diagnostic, Source } from '../../diagnostics/diagnostic.js';

export interface AbsentLines {
  /** All that they hold fails a condition. */
  leftOut: Source[];
  outsideSample: Source[];
}

export const placeKey = ({ file, line }: Partial<Source>) => `${file}:${line}`;

/** These are said once for a whole book or file, or may have moved the cut, and have none of the author's words. */
const GENERAL: Diagnostic['code'][] = ['guessed-roles', 'assumed-line-breaks', 'unmatched-fence'];

/** Those that are not about `lines`. An error is kept wherever it is, since the book cannot be read. */
export function concerningOthers(found: readonly Diagnostic[], lines: readonly Source[]): Diagnostic[] {
  const places = new Set(found.length > 0 ? lines.map(placeKey) : []);
  return found.filter(
    (one) => one.severity === 'error' || GENERAL.includes(one.code) || !places.has(placeKey(one)),
  );
}
