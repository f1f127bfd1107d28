import type { Resources } from '../book/resources.js';
import { fontEnvironment } from '../fonts/environment.js';
import type { Rendition } from './rendition.js';

/**
 * What `make` gives, from the memo if it is there. `key` must name all that it depends on but this machine's fonts.
 * `id` says in `RasterizedText` what it is a rendition of.
 */
export async function cachedRendition<Made extends Rendition>(
  { key, id }: { key: string; id: string },
  { memo, onRasterizedText }: Resources,
  make: () => Promise<Made>,
): Promise<Made> {
  const packed = await memo.get(key);
  const cached = packed && unpackRendition<Made>(packed);
  const valid = cached && (await isCacheable(cached));
  const rendition = valid ? cached : await make();
  const cacheable = valid || (await isCacheable(rendition));
  if (!valid && cacheable) await memo.set(key, packRendition(rendition));
  if (rendition.text) onRasterizedText?.({ id, missing: rendition.text.missing, cacheable });
  return rendition;
}

/** Boxes are never cached, since the font that cures them may be installed where only the rasteriser looks. */
async function isCacheable({ text }: Rendition): Promise<boolean> {
  return !text || (text.missing.length === 0 && text.environment === (await fontEnvironment()));
}

/** A rendition, with any further fields of plain data, as bytes for a memo. */
export function packRendition({ bytes, ...facts }: Rendition): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(facts)}\n`), bytes]);
}

export function unpackRendition<Made extends Rendition = Rendition>(packed: Buffer): Made {
  const end = packed.indexOf('\n');
  return { ...JSON.parse(packed.toString('utf8', 0, end)), bytes: packed.subarray(end + 1) };
}
