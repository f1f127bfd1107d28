import { resolve } from 'node:path';
import type { Cache } from '../cache/cache.js';
import type { ReadOptions } from '../manuscript/manuscript.js';
import { inputsUnchanged } from '../manuscript/project/inputs.js';
import type { Reading } from './task.js';

/** Only what bears on reading, as plain data, with the working folder fixed. */
export function readOptionsOf({ cwd = '.', root, encoding, allowRemote, trim, theme }: ReadOptions) {
  return { cwd: resolve(cwd), root, encoding, allowRemote, trim, theme } satisfies ReadOptions;
}

/** An earlier reading of a manuscript, if nothing that it looked at has changed. */
export async function recallReading(
  cache: Cache,
  path: string,
  options: ReadOptions,
): Promise<Reading | undefined> {
  const reading = await cache.getValue<Reading>('manuscripts', readingKey(path, options));
  return reading && (await inputsUnchanged(reading.inputs)) ? reading : undefined;
}

export function rememberReading(cache: Cache, path: string, options: ReadOptions, reading: Reading): void {
  // A download, or the cause of an error, can change with no input changing.
  if (reading.edition && !reading.remote) cache.setValue('manuscripts', readingKey(path, options), reading);
}

function readingKey(path: string, options: ReadOptions): string {
  return JSON.stringify([path, readOptionsOf(options), process.env.SOURCE_DATE_EPOCH]);
}
