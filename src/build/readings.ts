// A book whose text differs between formats is read once for each different text. Any other is read once.
import { OUTLETS, type Outlet, outletOf } from '../config/outlets.js';
import type { FormatError } from '../diagnostics/failure.js';
import type { Format } from '../formats/format.js';
import type { ManuscriptReader, ReadRequest } from './reader.js';
import type { Reading } from './task.js';

export interface Readings {
  all: Reading[];
  /** For one of the formats, or for a format that they need. */
  of(format: string): Reading | undefined;
}

/** It never rejects. */
export async function readFormats(
  reader: ManuscriptReader,
  request: ReadRequest,
  formats: readonly Pick<Format, 'name' | 'alsoReads'>[],
): Promise<Readings | { error: FormatError }> {
  const readings = new Map<Outlet, Reading>();
  // The list grows as it is read, but only by what the formats themselves name.
  const wanted = [...formats];
  for (const { name, alsoReads } of wanted) {
    const outlet = outletOf(name);
    const upcoming = readings.size === 0 ? request.upcoming : [];
    const reading =
      readings.get(outlet) ??
      (await reader.read({ ...request, upcoming, options: { ...request.options, format: name } }));
    if ('error' in reading) return reading;
    for (const one of reading.outlets ?? OUTLETS) readings.set(one, reading);
    const settings = reading.buildInput?.settings;
    for (const other of (settings && alsoReads?.(settings)) ?? []) wanted.push({ name: other });
  }
  return { all: [...new Set(readings.values())], of: (format) => readings.get(outletOf(format)) };
}
