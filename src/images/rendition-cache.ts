import type { Resources } from '../book/resources.js';
import { fontEnvironment } from '../fonts/environment.js';
import type { Rendition } from './rendition.js';

/**
 * What `make` gives, from the memo if it is there. `key` must name all that it depends on but this machine's fonts.
 * `id` says in `RasterizedText` what it is a rendition of.
 */
export async function cachedRendition<Made extends Rendition>(
  { key, id }: { key: string; id: string },
  resources: Resources,
  make: () => Promise<Made>,
): Promise<Made> {
  const { memo, onRasterizedText } = resources;
  const packed = await memo.get(key);
  const cached = packed && unpackRendition<Made>(packed);
  const valid = cached && (await isCacheable(cached, resources));
  const rendition = valid ? cached : await make();
  const cacheable = valid || (await isCacheable(rendition, resources));
  if (!valid && cacheable) await memo.set(key, packRendition(rendition));
  if (rendition.text) onRasterizedText?.({ id, missing: rendition.text.missing, cacheable });
  return rendition;
}

/** A job looks through this machine's fonts once, and not for each of its drawings. */
const environments = new WeakMap<Resources, Promise<string>>();

/** Boxes are never cached, since the font that cures them may be installed where only the rasteriser looks. */
async function isCacheable({ text }: Rendition, job: Resources): Promise<boolean> {
  if (!text) return true;
  if (text.missing.length > 0) return false;
  if (!environments.has(job)) environments.set(job, fontEnvironment());
  return text.environment === (await environments.get(job));
}

/** A rendition, with any further fields of plain data, as bytes for a memo. */
export function packRendition({ bytes, ...facts }: Rendition): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(facts)}\n`), bytes]);
}

export function unpackRendition<Made extends Rendition = Rendition>(packed: Buffer): Made {
  const end = packed.indexOf('\n');
  return { ...JSON.parse(packed.toString('utf8', 0, end)), bytes: packed.subarray(end + 1) };
}
