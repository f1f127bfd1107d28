import { crc32, inflateSync } from 'node:zlib';

const SIGNATURE_LENGTH = 8;
/** The chunks that say what the pixels are. Others hold text, dates, profiles or further frames. */
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];

/** Where a PNG says what its pixels are, and the kinds that have no alpha channel. */
const COLOR_TYPE_AT = 25;
const [GREY, RGB, INDEXED] = [0, 2, 3];
const CHANNELS: Record<number, number> = { [GREY]: 1, [RGB]: 3, [INDEXED]: 1 };
/** Each row starts with the number of one of five filters. */
const LAST_FILTER = 4;

const typeOf = (chunk: Buffer) => chunk.toString('latin1', 4, 8);
const dataOf = (chunk: Buffer) => chunk.subarray(8, -4);

export const isPng = (image: Buffer) => image.toString('latin1', 12, 16) === 'IHDR';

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
  // Other kinds may only suggest a palette, and pdfkit would take their pixels to be numbers in it.
  const kept = PIXEL_CHUNKS.filter((type) => type !== 'PLTE' || png[COLOR_TYPE_AT] === INDEXED);
  const chunks = soundChunks(png)?.filter((chunk) => kept.includes(typeOf(chunk)));
  return chunks && Buffer.concat([png.subarray(0, SIGNATURE_LENGTH), ...chunks]);
}

/**
 * Whether this is a PNG that has all its rows and no transparency of any kind. Inflating it shows that in a fraction of
 * the time that decoding takes. Of any other image, only decoding can tell.
 */
export function isWholeOpaquePng(image: Buffer): boolean {
  const channels = isPng(image) && CHANNELS[image[COLOR_TYPE_AT] ?? -1];
  if (!channels) return false;
  const [first, ...rest] = soundChunks(image) ?? [];
  if (!first || rest.some((chunk) => typeOf(chunk) === 'tRNS')) return false;
  const header = dataOf(first);
  const [bits = 0, , , , interlaced] = header.subarray(8);
  if (interlaced) return false;
  const rowLength = 1 + Math.ceil((header.readUInt32BE(0) * channels * bits) / 8);
  const length = rowLength * header.readUInt32BE(4);
  const packed = Buffer.concat(rest.filter((chunk) => typeOf(chunk) === 'IDAT').map(dataOf));
  try {
    const rows = inflateSync(packed, { maxOutputLength: length });
    for (let at = 0; at < length; at += rowLength) if (rows.readUInt8(at) > LAST_FILTER) return false;
    return rows.length === length;
  } catch {
    return false;
  }
}
