import type { Layer } from '../../../config/stated.js';
import type { Dialect } from '../../draft.js';
import type { Entry } from '../outline.js';

/** A book written for another tool. */
export interface ToolProject {
  dialect: Exclude<Dialect, 'markdown'>;
  /** The folder of its chapters. */
  source: string;
  layer?: Layer;
  /** Nothing where the tool takes every file of `source`. */
  outline(): Promise<Entry[] | undefined>;
}

/** Another tool's settings are read as far as they have the expected shape; judging them is that tool's job. */
export function asGroup(value: unknown): Record<string, unknown> {
  return typeof value === 'object' ? { ...value } : {};
}

export function asText(value: unknown, usual: string): string {
  return typeof value === 'string' ? value : usual;
}

export function picked(values: Record<string, unknown>, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
}
