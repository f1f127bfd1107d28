import { statSync } from 'node:fs';
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { discard, removeAbandoned } from '../disk/temporary.js';
import { entriesFolder, incomingFolder, KINDS, type Kind } from './location.js';

interface Entry {
  kind: Kind;
  path: string;
  bytes: number;
  usedAt: number;
}

/** Measuring this many entries costs more than a small build, so builds share the measurement for a while. */
const MANY_ENTRIES = 500;
const MEASURE_EVERY_MS = 60_000;

export async function listEntries(cache: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const kind of KINDS) {
    const folder = join(entriesFolder(cache), kind);
    for (const name of await readdir(folder).catch(() => [])) {
      const path = join(folder, name);
      // Synchronous, which is several times as fast. Another build may have removed it since the listing.
      const found = statSync(path, { throwIfNoEntry: false });
      if (found) entries.push({ kind, path, bytes: found.size, usedAt: found.mtimeMs });
    }
  }
  return entries;
}

export function clearCache(cache: string): Promise<void> {
  return rm(entriesFolder(cache), { recursive: true, force: true, maxRetries: 3 });
}

/** Keeps a cache to its size, one tidying at a time. Without a folder it does nothing. */
export class CacheUpkeep {
  #tidying = Promise.resolve();
  #tidiedAt = performance.now();

  constructor(
    private readonly folder: string | undefined,
    private readonly limit: number,
    private readonly thorough: boolean,
  ) {}

  tidy(): Promise<void> {
    const { folder, limit, thorough } = this;
    this.#tidiedAt = performance.now();
    if (folder) this.#tidying = this.#tidying.then(() => tidyCache(folder, limit, thorough));
    return this.#tidying;
  }

  /** For a process that runs long. It tidies in the background, at most once a minute. */
  tidyIfDue(): void {
    if (performance.now() - this.#tidiedAt > MEASURE_EVERY_MS) this.tidy();
  }
}

/**
 * Removes what killed builds left and, past `limit` bytes, the entries used longest ago. It never rejects.
 * `thorough` measures the cache however lately that was done.
 */
async function tidyCache(cache: string, limit: number, thorough: boolean): Promise<void> {
  await removeAbandoned(incomingFolder(cache));
  // Named for the limit, so that a new limit applies at once.
  const stamp = join(entriesFolder(cache), `measured-${limit}`);
  const last = thorough ? undefined : await stat(stamp).catch(() => undefined);
  if (last && Math.abs(Date.now() - last.mtimeMs) < MEASURE_EVERY_MS) return;

  const entries = await listEntries(cache).catch(() => []);
  let kept = 0;
  for (const { path, bytes } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
    if (kept + bytes > limit) await discard(path);
    else kept += bytes;
  }
  if (entries.length >= MANY_ENTRIES) await writeFile(stamp, '').catch(() => {});
}
