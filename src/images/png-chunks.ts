import { crc32 } from 'node:zlib';

const SIGNATURE_LENGTH = 8;
/** The chunks that say what the pixels are. Others hold text, dates, profiles or further frames. */
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];

const typeOf = (chunk: Buffer) => chunk.toString('latin1', 4, 8);

/**
 * Each chunk of a PNG is a length, a type, data, and a checksum of the type and the data. Gives nothing unless all of
 * them are sound, up to the one that ends the file.
 */
export function soundChunks(png: Buffer): Buffer[] | undefined {
  const chunks: Buffer[] = [];
  for (let at = SIGNATURE_LENGTH; at + 12 <= png.length; ) {
    const end = at + 8 + png.readUInt32BE(at);
    if (end + 4 > png.length || crc32(png.subarray(at + 4, end)) !== png.readUInt32BE(end)) return undefined;
    const chunk = png.subarray(at, end + 4);
    chunks.push(chunk);
    if (typeOf(chunk) === 'IEND') return chunks;
    at = end + 4;
  }
  return undefined;
}

/** The same pixels, and nothing else that the file holds. Nothing if a chunk is damaged. */
export function barePng(png: Buffer): Buffer | undefined {
  const chunks = soundChunks(png)?.filter((chunk) => PIXEL_CHUNKS.includes(typeOf(chunk)));
  return chunks && Buffer.concat([png.subarray(0, SIGNATURE_LENGTH), ...chunks]);
}
