import { decodeWhole } from './decode.js';
import { isWholeOpaquePng } from './png-chunks.js';

const OPAQUE_ROW = Buffer.alloc(65_536, 255);

/** It reads the whole image, so it rejects for one that is damaged. */
export async function hasTransparentPixels(source: Uint8Array): Promise<boolean> {
  if (isWholeOpaquePng(Buffer.from(source.buffer, source.byteOffset, source.length))) return false;
  return decodeWhole(source, async (image) => {
    const { hasAlpha } = await image.metadata();
    const channel = await image
      .extractChannel(hasAlpha ? 'alpha' : 0)
      .raw()
      .toBuffer();
    for (let at = 0; hasAlpha && at < channel.length; at += OPAQUE_ROW.length) {
      const part = channel.subarray(at, at + OPAQUE_ROW.length);
      if (!part.equals(OPAQUE_ROW.subarray(0, part.length))) return true;
    }
    return false;
  });
}
