export type KindleFormat = 'mobi' | 'azw3' | 'kfx';

const CUT_SHORT = 'is cut short';
const WRONG_FORMAT = 'is not in that format';

/** What is wrong with a converter's output, to follow "its file". Converters exit with 0 after many a failure. */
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
/** Calibre and KindleGen both end a book with this record. */
const END_RECORD = Buffer.from([0xe9, 0x8e, 0x0d, 0x0a]);

/** MOBI and AZW3 are both Palm databases: a table of offsets, and then the records. */
function flawInPalmDatabase(bytes: Buffer, format: 'mobi' | 'azw3'): string | undefined {
  if (!hasAt(bytes, PALM.type, 'BOOKMOBI')) return WRONG_FORMAT;
  const starts = Array.from({ length: bytes.readUInt16BE(PALM.recordCount) }, (_, row) =>
    bytes.readUInt32BE(PALM.recordTable + row * PALM.rowLength),
  );
  const [first] = starts;
  if (first === undefined || starts.some((start) => start >= bytes.length)) return CUT_SHORT;
  if (!hasAt(bytes, first + MOBI.magic, 'MOBI')) return WRONG_FORMAT;
  if (!bytes.includes(END_RECORD, starts.at(-1))) return CUT_SHORT;
  const textRecords = bytes.readUInt16BE(first + MOBI.textRecords);
  if (textRecords === 0 || textRecords >= starts.length) return 'has no text';
  const isKf8 = bytes.readUInt32BE(first + MOBI.version) >= KF8_VERSION;
  return format === 'azw3' && !isKf8 ? WRONG_FORMAT : undefined;
}

const KFX = { headerLength: 6, infoOffset: 10, index: 18, rowLength: 24, rowOffset: 8, rowSize: 16 };
/** Starts the symbol table, which follows the index. No row starts so, since no symbol's id is that high. */
const ION_MARK = '\xe0\x01\x00\xea';

function flawInKfx(bytes: Buffer): string | undefined {
  if (!hasAt(bytes, 0, 'CONT')) return WRONG_FORMAT;
  const headerLength = bytes.readUInt32LE(KFX.headerLength);
  if (headerLength >= bytes.length) return CUT_SHORT;
  // Some writers put the container's description before the index, and some after it.
  const infoFirst = bytes.readUInt32LE(KFX.infoOffset) === KFX.index;
  if (infoFirst) return hasAt(bytes, headerLength, 'ENTY') ? undefined : WRONG_FORMAT;
  let row = KFX.index;
  for (; row < headerLength && !hasAt(bytes, row, ION_MARK); row += KFX.rowLength) {
    const start = headerLength + Number(bytes.readBigUInt64LE(row + KFX.rowOffset));
    if (start + Number(bytes.readBigUInt64LE(row + KFX.rowSize)) > bytes.length) return CUT_SHORT;
    if (!hasAt(bytes, start, 'ENTY')) return WRONG_FORMAT;
  }
  return row === KFX.index ? 'has no text' : undefined;
}

function hasAt(bytes: Buffer, offset: number, text: string): boolean {
  return bytes.toString('latin1', offset, offset + text.length) === text;
}
