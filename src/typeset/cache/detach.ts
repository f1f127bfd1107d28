import { digest } from '../../book/digest.js';
import type { AssetId } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import type { Unit } from '../matter/plan.js';

/** A unit apart from its place in the author's files, which an edit to any earlier chapter may change. */
export interface Detached {
  /** Of the unit without its sources. */
  digest: string;
  sources: Source[];
  assets: AssetId[];
  /** A copy in which each source is a stand-in, whose file is an index into `sources` and whose line is 0. */
  copy(): Unit;
}

export function detach(unit: Unit): Detached {
  const sources: Source[] = [];
  const assets: AssetId[] = [];
  const json = JSON.stringify(unit, (key, value) => {
    if (key === 'at') return { file: String(sources.push(value) - 1), line: 0 };
    if (key === 'asset') assets.push(value);
    return value;
  });
  return { digest: digest(json), sources, assets, copy: () => JSON.parse(json) };
}

/**
 * The sources that `detach` would find in a unit, if it differs from `earlier` in nothing else. To compare two units
 * takes a fraction of the time that it takes to detach one.
 */
export function sourcesIfSame(unit: Unit, earlier: Unit): Source[] | undefined {
  const sources: Source[] = [];
  const same = (now: unknown, before: unknown): boolean => {
    if (typeof now !== 'object' || typeof before !== 'object' || !now || !before) return now === before;
    if (Array.isArray(now) || Array.isArray(before)) {
      const areAlike = Array.isArray(now) && Array.isArray(before) && now.length === before.length;
      return areAlike && now.every((one, index) => same(one, before[index]));
    }
    const keys = Object.keys(before);
    let count = 0;
    for (const key in now) {
      const value = now[key as keyof object];
      if (key !== keys[count++]) return false;
      if (key === 'at') sources.push(value);
      else if (!same(value, before[key as keyof object])) return false;
    }
    return count === keys.length;
  };
  return same(unit, earlier) ? sources : undefined;
}

/** The real place of a stand-in, to whose line the typesetter may have added. */
export function reattach(
  { file, line = 0 }: Partial<Source>,
  sources: readonly Source[],
): Source | undefined {
  const source = sources[Number(file)];
  return source && { file: source.file, line: source.line + line };
}
