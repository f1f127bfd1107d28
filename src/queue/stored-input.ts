// A BuildInput in the storage: one file, of a line of JSON and then the Book. Each asset is a file of its own.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { digest } from '../book/digest.js';
import type { AssetId } from '../book/nodes.js';
import { type BuildInput, readAsset } from '../build/build-input.js';
import type { Cache } from '../cache/cache.js';
import { upgradeSettings } from '../config/released.js';
import type { Settings } from '../config/settings.js';
import { Failure } from '../diagnostics/failure.js';
import { hash, parseJson } from './messages.js';
import type { Storage } from './storage/storage.js';

/** An asset is read only once it has a slot, so memory follows this and not the number of images. */
const slots = pLimit(8);

const family = z.optional(z.record(z.string(), hash));

/** Of the settings, only fonts are checked here. Another that is bad, or names no asset, only fails its job. */
const headerSchema = z.strictObject({
  settings: z.looseObject({
    design: z.looseObject({
      fonts: z.strictObject({ body: family, heading: family, code: family, fallback: z.array(hash) }),
    }),
  }),
  assets: z.array(hash),
});

/** A BuildInput whose assets are still in the storage. */
export interface StoredInput extends Omit<BuildInput, 'assets'> {
  assets: AssetId[];
}

/** Gives the hash that fetches it. */
export async function storeInput(storage: Storage, input: BuildInput): Promise<string> {
  const assets = Object.keys(input.assets).sort();
  await slots.map(
    assets,
    async (asset) => (await storage.has(asset)) || storage.put(await readAsset(input, asset)),
  );
  const header = JSON.stringify({ settings: input.settings, assets });
  return storage.put(Buffer.concat([Buffer.from(`${header}\n`), input.book]));
}

/** Fetches stored inputs by their hashes, and keeps the last `count`, since a book's jobs come close together. */
export function inputFetcher(storage: Storage, count: number): (sha256: string) => Promise<StoredInput> {
  const recent = new Map<string, Promise<StoredInput>>();
  return (sha256) => {
    const input = recent.get(sha256) ?? fetchInput(storage, sha256);
    input.catch(() => recent.delete(sha256));
    recent.set(sha256, input);
    for (const old of [...recent.keys()].slice(0, -count)) recent.delete(old);
    return input;
  };
}

async function fetchInput(storage: Storage, sha256: string): Promise<StoredInput> {
  const bytes = await storage.get(sha256);
  const end = bytes.indexOf('\n');
  const header = bytes.toString('utf8', 0, end);
  if (!parseJson(headerSchema, header)) throw new Failure('input', 'The job does not lead to a valid book.');
  // As it was sent, since the schema reorders keys.
  const { settings, assets }: { settings: Settings; assets: AssetId[] } = JSON.parse(header);
  const book = bytes.subarray(end + 1);
  const lang = (): string => JSON.parse(book.toString()).metadata.lang;
  return { book, digest: digest(book), settings: upgradeSettings(settings, lang), assets };
}

/** Puts assets in `folder`. A renderer reads files only through the table that this gives. */
export async function fetchAssets(
  storage: Storage,
  cache: Cache,
  assets: AssetId[],
  folder: string,
): Promise<BuildInput['assets']> {
  const fetched = await slots.map(assets, async (asset) => {
    const key = `asset ${asset}`;
    const cached = await cache.get('pieces', key);
    const bytes = cached ?? (await storage.get(asset));
    if (!cached) cache.set('pieces', key, bytes);
    const path = join(folder, asset);
    await writeFile(path, bytes);
    return [asset, { path }] as const;
  });
  return Object.fromEntries(fetched);
}
