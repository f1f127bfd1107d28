// An edition in the store: one file, of a line of JSON and then the Book. Each asset is a file of its own.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { digest } from '../book/digest.js';
import type { AssetId } from '../book/nodes.js';
import { type PackedEdition, resourcesOf } from '../build/edition.js';
import { Cache } from '../cache/cache.js';
import type { Settings } from '../config/settings.js';
import { Failure } from '../diagnostics/failure.js';
import { hash, parseJson } from './messages.js';
import type { Store } from './store/store.js';

/** An asset is read only once it has a slot, so memory follows this and not the number of images. */
const slots = pLimit(8);

const family = z.optional(z.record(z.string(), hash));

/** Fonts are the only settings that refer to files. The rest is the renderers' to judge, under supervision. */
const labelSchema = z.strictObject({
  settings: z.looseObject({
    design: z.looseObject({
      fonts: z.strictObject({ body: family, heading: family, code: family, fallback: z.array(hash) }),
    }),
    print: z.looseObject({}),
    ebook: z.looseObject({}),
  }),
  assets: z.array(hash),
});

/** An edition whose assets are still in the store. */
export interface Parcel extends Omit<PackedEdition, 'assets'> {
  assets: AssetId[];
}

/** Gives the hash that fetches it. */
export async function sendEdition(store: Store, edition: PackedEdition): Promise<string> {
  const { readAsset } = resourcesOf(edition, new Cache(undefined).memo);
  const assets = Object.keys(edition.assets).sort();
  await slots.map(assets, async (asset) => (await store.has(asset)) || store.put(await readAsset(asset)));
  const label = JSON.stringify({ settings: edition.settings, assets });
  return store.put(Buffer.concat([Buffer.from(`${label}\n`), edition.book]));
}

/** Fetches editions, and keeps the last `count`, since a book's jobs come close together. */
export function parcelsOf(store: Store, count: number): (edition: string) => Promise<Parcel> {
  const recent = new Map<string, Promise<Parcel>>();
  return (edition) => {
    const parcel = recent.get(edition) ?? fetchParcel(store, edition);
    parcel.catch(() => recent.delete(edition));
    recent.set(edition, parcel);
    for (const old of [...recent.keys()].slice(0, -count)) recent.delete(old);
    return parcel;
  };
}

async function fetchParcel(store: Store, edition: string): Promise<Parcel> {
  const bytes = await store.get(edition);
  const end = bytes.indexOf('\n');
  const label = bytes.toString('utf8', 0, end);
  if (!parseJson(labelSchema, label)) throw new Failure('input', 'The job does not lead to a valid book.');
  // As it was sent, since the schema reorders keys.
  const { settings, assets }: { settings: Settings; assets: AssetId[] } = JSON.parse(label);
  const book = bytes.subarray(end + 1);
  return { book, digest: digest(book), settings, assets };
}

/** Puts assets in `folder`. A renderer reads files only through the table that this gives. */
export async function fetchAssets(
  store: Store,
  cache: Cache,
  assets: AssetId[],
  folder: string,
): Promise<PackedEdition['assets']> {
  const fetched = await slots.map(assets, async (asset) => {
    const key = `asset ${asset}`;
    const kept = await cache.get('pieces', key);
    const bytes = kept ?? (await store.get(asset));
    if (!kept) cache.set('pieces', key, bytes);
    const path = join(folder, asset);
    await writeFile(path, bytes);
    return [asset, { path }] as const;
  });
  return Object.fromEntries(fetched);
}
