import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { entriesFolder, incomingFolder, KINDS, type Kind } from './location.js';
import { discard, removeAbandoned } from './temporary.js';

interface Entry {
  kind: Kind;
  path: string;
  bytes: number;
  usedAt: number;
}

/** Measuring a full cache costs more than a small build, so builds share one measurement for this long. */
const MEASURE_EVERY_MS = 60_000;

export async function listEntries(cache: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const kind of KINDS) {
    const folder = join(entriesFolder(cache), kind);
    for (const name of await readdir(folder).catch(() => [])) {
      const path = join(folder, name);
      // Another build may have removed it since the listing.
      const found = await stat(path).catch(() => undefined);
      if (found) entries.push({ kind, path, bytes: found.size, usedAt: found.mtimeMs });
    }
  }
  return entries;
}

export function clearCache(cache: string): Promise<void> {
  return rm(entriesFolder(cache), { recursive: true, force: true, maxRetries: 3 });
}

/** Removes what killed builds left and, past `limit` bytes, the entries used longest ago. It never rejects. */
export async function tidyCache(cache: string, limit: number): Promise<void> {
  await removeAbandoned(incomingFolder(cache));
  if (!(await claimMeasurement(cache, limit))) return;
  let kept = 0;
  for (const { path, bytes } of (await listEntries(cache)).sort((a, b) => b.usedAt - a.usedAt)) {
    kept += bytes;
    if (kept > limit) await discard(path);
  }
}

async function claimMeasurement(cache: string, limit: number): Promise<boolean> {
  // Named for the limit, so that a new limit applies at once.
  const stamp = join(entriesFolder(cache), `measured-${limit}`);
  const last = await stat(stamp).catch(() => undefined);
  if (last && Math.abs(Date.now() - last.mtimeMs) < MEASURE_EVERY_MS) return false;
  // A full disk cannot take the stamp, and has the most need of the room.
  await writeFile(stamp, '').catch(() => {});
  return true;
}
