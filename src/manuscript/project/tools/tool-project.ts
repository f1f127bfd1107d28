import type { KeyPath, Layer } from '../../../config/stated.js';
import type { Source } from '../../../diagnostics/diagnostic.js';
import type { Dialect, DialectOptions } from '../../dialects/rules.js';
import type { Macros } from '../../draft.js';
import type { BookFiles } from '../files.js';
import type { Entry } from '../outline.js';
import type { Variables } from '../substitutions.js';
import { readYaml } from '../yaml.js';

/** A book written for another tool. */
export interface ToolProject {
  dialect: Dialect;
  /** The folder of its chapters. */
  source: string;
  layer?: Layer;
  /** Settings that hold where `layer` states none, the strongest first. */
  moreLayers?: Layer[];
  options?: DialectOptions;
  variables?: Variables;
  /** In place of `variables`, where an edition changes them. */
  variablesOf?(edition: string): Variables;
  /** What the tool defines for all formulas. */
  macros?: Macros[];
  /** The folders in which an include is looked for first. */
  includePath?: string[];
  /** What the tool adds to the end of every file. */
  appended?: string;
  /** The tool passes over an include that does not exist. */
  optionalIncludes?: boolean;
  /** Nothing where the tool takes every file of `source`. */
  outline(edition?: string): Promise<Entry[] | undefined>;
}

export interface ToolYaml {
  values: Record<string, unknown>;
  placeOf(path: KeyPath): Source;
}

/** A tool's YAML with its keys spelt as ours are. One that cannot be read has been reported, and is empty. */
export function readToolSettings(
  text: string,
  path: string,
  files: BookFiles,
  keysAsTyped = false,
): ToolYaml {
  const start = { file: files.name(path), line: 1 };
  const layer = readYaml(text, start, true, files.report, keysAsTyped);
  return { values: layer?.values ?? {}, placeOf: (key) => layer?.placeOf(key) ?? start };
}

/** Our settings, each from the path at which the tool keeps it. */
export function mappedLayer({ values, placeOf }: ToolYaml, paths: Record<string, string[]>): Layer {
  const stated = Object.entries(paths).map(([key, path]) => [key, valueAt(values, ...path)] as const);
  return {
    values: Object.fromEntries(stated.filter(([, value]) => value !== undefined)),
    placeOf: ([key = '', ...rest]) => placeOf([...(paths[String(key)] ?? [key]), ...rest]),
    shared: true,
  };
}

/** Another tool's settings are read as far as they have the expected shape; judging them is that tool's job. */
export function asGroup(value: unknown): Record<string, unknown> {
  return typeof value === 'object' ? { ...value } : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function asText(value: unknown, usual: string): string {
  return typeof value === 'string' ? value : usual;
}

export function valueAt(value: unknown, ...path: string[]): unknown {
  const step = (group: unknown, key: string) =>
    typeof group === 'object' && group && Object.hasOwn(group, key) ? Reflect.get(group, key) : undefined;
  return path.reduce(step, value);
}

export function picked(values: Record<string, unknown>, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
}
