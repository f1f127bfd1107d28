// An edition is a named layer of settings over the book's own.
import { diagnostic, type Report } from '../diagnostics/diagnostic.js';
import { editionFormats } from './schema.js';
import { faultsIn, type KeyPath, type StatedSettings, validateLayer } from './stated.js';

export interface StatedEdition {
  /** Only what the edition itself states. */
  settings: StatedSettings;
  formats?: string[];
}

/** Each edition is validated only when it is asked for, so that a slip in one costs no other. */
export function statedEdition(book: StatedSettings, name: string, report: Report): StatedEdition | undefined {
  const { editions = {} } = book.values;
  if (!Object.hasOwn(editions, name)) return undefined;
  const placeOf = (path: KeyPath) => book.placeOf('editions', name, ...path);
  const refuse = (message: string, path: KeyPath, hint?: string) =>
    report(diagnostic('bad-setting', message, placeOf(path), hint));
  const given = editions[name];
  const isGroup = typeof given === 'object' && !Array.isArray(given);
  if (!isGroup)
    refuse(`The edition "${name}" must be a group of settings.`, [], 'Such as { formats: [epub] }.');
  const { formats, editions: inner, ...values } = (isGroup ? given : {}) as Record<string, unknown>;
  if (inner) refuse('An edition cannot have editions of its own.', ['editions']);
  const listed = editionFormats.safeParse({ formats }, { reportInput: true });
  if (!listed.success)
    for (const { message, path, hint } of faultsIn(listed.error)) refuse(message, path, hint);
  return {
    settings: validateLayer({ values, placeOf, shared: false }, report),
    formats: listed.data?.formats?.flatMap((names) => names.split(/[\s,]+/)).filter(Boolean),
  };
}
