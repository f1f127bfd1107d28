import type * as z from 'zod/mini';
import { diagnostic, type Report, type Source } from '../diagnostics/diagnostic.js';
import { SETTING_KEYS, type Stated, schema } from './schema.js';
import { anyOf, didYouMean, nearest } from './suggest.js';

export type KeyPath = readonly PropertyKey[];

/** Settings as one place gives them: keys are canonical, and scalars are text. */
export interface Layer {
  values: Record<string, unknown>;
  /** Where the longest part of the path that exists was written. Flags have no place. */
  placeOf(path: KeyPath): Source | undefined;
  /** Other tools read this place too, so it may hold keys and values that are not ours. */
  shared: boolean;
}

export interface StatedSettings {
  values: Stated;
  placeOf(...path: KeyPath): Source | undefined;
}

/** Keys that Jekyll, Hugo, Beamer, Obsidian or pandoc-crossref also use, for values of their own. */
const CONTESTED_KEYS: KeyPath =
  'theme chapters notes print epub cover-image headings dir keywords subject'.split(' ');

/** The settings of 0.1.0. It passed over any other key in front matter, so a fault in one must not stop a build. */
export const FIRST_KEYS: KeyPath =
  `title subtitle author lang dir date publisher rights description subject keywords identifier isbn cover-image chapters
  number-sections smart-punctuation theme trim margins font-size leading fonts headings paragraphs justify hyphenate
  chapter-opener running-heads scene-break notes contents-depth css print epub cover`.split(/\s+/);

/** Other tools' keys that are one slip away from ours. */
const LOOKALIKES =
  `chapter note font margin data rate heading issn themes titles reading keyword published long
  paragraph reference log loc lol rss scss votes dates right macro face
  edition story stores score stone stare shore storey samples simple serie serial`.split(/\s+/);

interface Fault {
  path: KeyPath;
  message: string;
  hint?: string;
}

/** Earlier settings win, key by key within a group such as `margins`. */
export function mergeSettings(all: readonly StatedSettings[]): StatedSettings {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of all.flatMap(({ values }) => Object.entries(values))) {
    const winner = merged[key];
    const mixes = key !== 'leading' && key !== 'scene-break' && isGroup(winner) && isGroup(value);
    merged[key] = mixes ? { ...value, ...winner } : (winner ?? value);
  }
  const states = (values: Record<PropertyKey, unknown>, [key = '', inner]: KeyPath) => {
    const value = values[key];
    return value !== undefined && (inner === undefined || !isGroup(value) || inner in value);
  };
  return {
    values: merged,
    placeOf: (...path) => all.find(({ values }) => states(values, path))?.placeOf(...path),
  };
}

export function isGroup(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What is not valid is reported and left out. */
export function validateLayer(layer: Layer, report: Report): StatedSettings {
  const placeOf = (...path: KeyPath) => layer.placeOf(path);
  const values = layer.shared ? ownKeys(layer, report) : layer.values;
  const result = schema.safeParse(values, { reportInput: true });
  if (result.success) return { values: result.data, placeOf };
  const faults = faultsIn(result.error);
  for (const { path, message, hint } of faults) {
    const [key = ''] = path;
    const isSlip = hint?.startsWith('Did you mean');
    const foreign = layer.shared && (!FIRST_KEYS.includes(key) || (CONTESTED_KEYS.includes(key) && !isSlip));
    const at = layer.placeOf(path);
    if (!foreign) report(diagnostic('bad-setting', message, at, strayKeyHint(String(key)) ?? hint));
    else
      report(
        diagnostic(
          'ignored-setting',
          message,
          at,
          isSlip ? hint : `"${String(key)}" was taken to be for another tool.`,
        ),
      );
  }
  const faulty = new Set(faults.map(({ path }) => path[0]));
  const sound = Object.entries(values).filter(([key]) => !faulty.has(key));
  return { values: schema.parse(Object.fromEntries(sound)), placeOf };
}

/** For a key that is no setting itself: where it belongs, or the setting that does what it names. */
function strayKeyHint(key: string): string | undefined {
  if (SETTING_KEYS.includes(key)) return undefined;
  if (['font', 'face', 'typeface'].includes(key))
    return 'Choose a bundled one, as in "faces: { body: eb-garamond }", or name your own files under "fonts".';
  const groups = Object.entries(schema.shape).flatMap(([name, { def }]) =>
    'shape' in def.innerType && Object.hasOwn(def.innerType.shape, key) ? `"${name}:"` : [],
  );
  return groups.length > 0 ? `Indent it on the line below ${anyOf(groups)}.` : undefined;
}

function ownKeys({ values, placeOf }: Layer, report: Report): Record<string, unknown> {
  const unstated = SETTING_KEYS.filter((key) => !(key in values));
  for (const key of Object.keys(values)) {
    const meant =
      SETTING_KEYS.includes(key) || LOOKALIKES.includes(key) ? undefined : nearest(key, unstated, 1);
    if (meant) {
      report(
        diagnostic(
          'ignored-setting',
          `There is no setting "${key}".`,
          placeOf([key]),
          `Did you mean "${meant}"?`,
        ),
      );
    }
  }
  return Object.fromEntries(Object.entries(values).filter(([key]) => SETTING_KEYS.includes(key)));
}

export function faultsIn({ issues }: z.core.$ZodError): Fault[] {
  return issues.flatMap((issue) => faultsOf(issue, []));
}

function faultsOf(issue: z.core.$ZodIssue, under: KeyPath): Fault[] {
  const path = [...under, ...issue.path];
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => unknownKey(path, key, issue.message.split(' ')));
  if (issue.code === 'invalid_union') {
    // Of the forms that a setting may take, the author meant the one whose outer shape fits.
    const meant = issue.errors.find((issues) => !issues.every(isWrongShape));
    if (meant) return meant.flatMap((inner) => faultsOf(inner, path));
  }
  const expected = anyOf([...new Set(expectations(issue))]);
  const message =
    issue.input === undefined
      ? `"${nameOf(path)}" is missing; it must be ${expected}.`
      : `"${nameOf(path)}" must be ${expected}, not ${shown(issue.input)}.`;
  return [{ path, message, hint: issue.code === 'custom' ? issue.params?.hint : undefined }];
}

function isWrongShape(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return issue.input === undefined;
  return issue.code === 'invalid_union'
    ? issue.errors.flat().every(isWrongShape)
    : issue.code === 'invalid_type';
}

function expectations(issue: z.core.$ZodIssue): string[] {
  if (issue.code !== 'invalid_union') return [issue.message];
  return issue.errors
    .flat()
    .flatMap((inner) =>
      inner.path.length > 0 ? `an entry with "${nameOf(inner.path)}"` : expectations(inner),
    );
}

function unknownKey(group: KeyPath, key: string, known: string[]): Fault {
  const path = [...group, key];
  const hint = didYouMean(key, known) ?? (group.length > 0 ? `It takes ${anyOf(known)}.` : undefined);
  return { path, message: `There is no setting "${nameOf(path)}".`, hint };
}

function nameOf(path: KeyPath): string {
  return path.filter((step) => typeof step === 'string').join('.');
}

function shown(input: unknown): string {
  if (typeof input === 'string') return `"${input}"`;
  return Array.isArray(input) ? 'a list' : `a group of ${Object.keys(input ?? {}).join(', ') || 'nothing'}`;
}
