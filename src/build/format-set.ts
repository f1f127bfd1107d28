import type { Format } from '../formats/format.js';
import { DEFAULT_FORMATS, FORMATS } from '../formats/registry.js';
import { installedFile } from '../installation.js';

/** The formats that a builder can make. */
export interface FormatSet {
  formats: readonly Format[];
  /** What is built when nothing is asked for. */
  defaults: readonly string[];
  /** A script that calls `serve` with the same formats. */
  workerScript: string;
}

/** The formats that come with Codexis. */
export const INSTALLED: FormatSet = {
  formats: FORMATS,
  defaults: DEFAULT_FORMATS,
  workerScript: installedFile('worker.js'),
};

export function formatNamed(formats: readonly Format[], name: string): Format {
  const format = formats.find((candidate) => candidate.name === name);
  if (!format) throw new Error(`No format is registered as ${name}.`);
  return format;
}

/** The formats that a user's list names, once each. Throws a RangeError for an empty list or an unknown name. */
export function chooseFormats(set: FormatSet, names: readonly string[] = set.defaults): Format[] {
  const offered = set.formats.filter(({ internal }) => !internal);
  const choices = `Choose from ${offered.map(({ name }) => name).join(', ')} or all.`;
  if (!Array.isArray(names)) throw new RangeError(`The formats must be a list. ${choices}`);
  const chosen = names.flatMap((typed) => {
    const wanted = typed.trim().toLowerCase();
    const found = offered.filter(({ name, onlyByName }) =>
      wanted === 'all' ? !onlyByName : name === wanted,
    );
    if (found.length === 0) throw new RangeError(`There is no format called "${typed}". ${choices}`);
    return found;
  });
  if (chosen.length === 0) throw new RangeError(`No format was named. ${choices}`);
  return [...new Set(chosen)];
}
