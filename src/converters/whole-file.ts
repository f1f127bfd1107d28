import { createHash } from 'node:crypto';

export type KindleFormat = 'mobi' | 'azw3' | 'kfx';

const CUT_SHORT = 'is cut short';
const WRONG_FORMAT = 'is not in that format';

/** What is wrong with a Kindle book, to follow "its file". Converters exit with 0 after many a failure. */
export function flawIn(bytes: Buffer | undefined, format: KindleFormat): string | undefined {
  if (!bytes) return 'was not written';
  if (bytes.length === 0) return 'is empty';
  try {
    return format === 'kfx' ? flawInKfx(bytes) : flawInPalmDatabase(bytes, format);
  } catch (error) {
    // A table that runs past the end of the file.
    if (error instanceof RangeError) return CUT_SHORT;
    throw error;
  }
}

const PALM = { type: 60, recordCount: 76, recordTable: 78, rowLength: 8 };
/** Offsets in the first record. */
const MOBI = { textRecords: 8, magic: 16, version: 36 };
const KF8_VERSION = 8;
/** The table gives no length for the last record, which marks the end of the book. */
const END_RECORD_LENGTH = 4;

/** MOBI and AZW3 are both Palm databases: a table of offsets, and then the records. */
function flawInPalmDatabase(bytes: Buffer, format: 'mobi' | 'azw3'): string | undefined {
  if (!hasAt(bytes, PALM.type, 'BOOKMOBI')) return WRONG_FORMAT;
  const starts = Array.from({ length: bytes.readUInt16BE(PALM.recordCount) }, (_, row) =>
    bytes.readUInt32BE(PALM.recordTable + row * PALM.rowLength),
  );
  const [first] = starts;
  if (first === undefined || starts.some((start) => start >= bytes.length)) return CUT_SHORT;
  if (!hasAt(bytes, first + MOBI.magic, 'MOBI')) return WRONG_FORMAT;
  if (bytes.subarray(starts.at(-1)).length < END_RECORD_LENGTH) return CUT_SHORT;
  const textRecords = bytes.readUInt16BE(first + MOBI.textRecords);
  if (textRecords === 0 || textRecords >= starts.length) return 'has no text';
  const isKf8 = bytes.readUInt32BE(first + MOBI.version) >= KF8_VERSION;
  return format === 'azw3' && !isKf8 ? WRONG_FORMAT : undefined;
}

/** Offsets in the header, and in a row of the index. */
const KFX = { headerLength: 6, infoStart: 10, rowLength: 24, entityStart: 8, entityLength: 16 };
/** The ids, as Ion encodes them, of two fields in the container's description. */
const INDEX_START = Buffer.from([0x03, 0x9d]);
const INDEX_LENGTH = Buffer.from([0x03, 0x9e]);

/** In the generator's note, which ends the header. */
const PAYLOAD_CHECKSUM = /kfxgen_payload_sha1",value:"([\da-f]{40})"/;

/** A KFX container has a header, whose index says where each entity lies after it. */
function flawInKfx(bytes: Buffer): string | undefined {
  if (!hasAt(bytes, 0, 'CONT')) return WRONG_FORMAT;
  const headerLength = bytes.readUInt32LE(KFX.headerLength);
  if (headerLength >= bytes.length) return CUT_SHORT;
  const info = bytes.subarray(bytes.readUInt32LE(KFX.infoStart), headerLength);
  const [start, length] = [integerField(info, INDEX_START), integerField(info, INDEX_LENGTH)];
  if (!start || !length) return WRONG_FORMAT;
  for (let row = start; row < start + length; row += KFX.rowLength) {
    const entity = headerLength + Number(bytes.readBigUInt64LE(row + KFX.entityStart));
    if (entity + Number(bytes.readBigUInt64LE(row + KFX.entityLength)) > bytes.length) return CUT_SHORT;
    if (!hasAt(bytes, entity, 'ENTY')) return WRONG_FORMAT;
  }
  const checksum = PAYLOAD_CHECKSUM.exec(info.toString('latin1'))?.[1];
  const actual = createHash('sha1').update(bytes.subarray(headerLength)).digest('hex');
  return checksum && checksum !== actual ? 'does not match its checksum' : undefined;
}

/** In Ion, an integer is a byte whose low half counts the bytes of its value, and then those bytes. */
function integerField(struct: Buffer, id: Buffer): number | undefined {
  const at = struct.indexOf(id);
  const size = at < 0 ? 0 : struct.readUInt8(at + id.length) & 0x0f;
  return size === 0 ? undefined : struct.readUIntBE(at + id.length + 1, size);
}

function hasAt(bytes: Buffer, offset: number, text: string): boolean {
  return bytes.toString('latin1', offset, offset + text.length) === text;
}
