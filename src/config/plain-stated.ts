import type { Source } from '../diagnostics/diagnostic.js';
import type { KeyPath, StatedSettings } from './stated.js';

/** Stated settings as plain data, which can be cached and sent to another process. */
export interface PlainStated {
  values: StatedSettings['values'];
  /** Where each setting, and each key or item directly inside one, was written. */
  places: Map<string, Source | undefined>;
}

const keyOf = (path: KeyPath) => path.slice(0, 2).join('.');

export function plainStated({ values, placeOf }: StatedSettings): PlainStated {
  const paths = Object.entries(values).flatMap(([key, value]): KeyPath[] => {
    if (typeof value !== 'object' || value === null) return [[key]];
    const inner = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
    return [[key], ...inner.map((name) => [key, name])];
  });
  return { values, places: new Map(paths.map((path) => [keyOf(path), placeOf(...path)])) };
}

/** A path longer than two keys gets the place of its first two. */
export function restoreStated({ values, places }: PlainStated): StatedSettings {
  return { values, placeOf: (...path) => places.get(keyOf(path)) };
}
