// Reads a file of the built-in writer's as a Kindle would: its records, then its indexes, then what its text names.

/** Offsets in the file, in its first record, and in a record of an index. */
const PALM = { recordCount: 76, recordTable: 78, rowLength: 8 };
const HEADER = { textLength: 4, textRecords: 8, resources: 108, flows: 192, fragments: 248, skeletons: 252 };
const INDEX = { rowTable: 20, count: 24 };

const LINK = /<a [^>]*?href="kindle:pos:fid:(\w+):off:(\w+)"/g;
const PICTURE = /<img [^>]*?src="kindle:embed:(\w+)/g;
const PICTURE_START = /^(ffd8ff|89504e)/;

/** What is wrong with a file whose table of records is sound. `textLength` is the bytes of text that were laid out. */
export function flawInAzw3(file: Buffer, textLength: number): string | undefined {
  try {
    return flawInRecords(recordsOf(file), textLength);
  } catch (error) {
    if (error instanceof RangeError) return 'has a table that leads outside its records';
    throw error;
  }
}

type Records = (number: number) => Buffer;

function recordsOf(file: Buffer): Records {
  const count = file.readUInt16BE(PALM.recordCount);
  const start = (number: number) =>
    number === count ? file.length : file.readUInt32BE(PALM.recordTable + number * PALM.rowLength);
  return (number) => (number < count ? file.subarray(start(number), start(number + 1)) : Buffer.alloc(0));
}

function flawInRecords(record: Records, textLength: number): string | undefined {
  const header = record(0);
  const field = (name: keyof typeof HEADER) => header.readUInt32BE(HEADER[name]);
  const text = Buffer.concat(
    Array.from({ length: header.readUInt16BE(HEADER.textRecords) }, (_, index) => textIn(record(index + 1))),
  );
  if (text.length !== textLength || field('textLength') !== textLength) return 'lacks some of its text';

  // The last number in a row of either index is a length.
  const lengths = (name: 'fragments' | 'skeletons') =>
    rowsOf(record, field(name)).map((numbers) => numbers.at(-1) ?? 0);
  const fragments = lengths('fragments');
  const indexed = [...fragments, ...lengths('skeletons')].reduce((sum, length) => sum + length, 0);
  const documentsEnd = record(field('flows')).readUInt32BE(16);
  if (indexed !== documentsEnd) return 'has an index that does not cover its text';

  const markup = text.toString('latin1', 0, documentsEnd);
  for (const [, fragment = '', offset = ''] of markup.matchAll(LINK)) {
    const length = fragments[Number.parseInt(fragment, 32)] ?? 0;
    if (Number.parseInt(offset, 32) >= length) return 'has a link that leads outside its text';
  }
  for (const [, number = ''] of markup.matchAll(PICTURE)) {
    const picture = record(field('resources') + Number.parseInt(number, 32) - 1);
    if (!PICTURE_START.test(picture.toString('hex', 0, 3))) return 'lacks a picture that it shows';
  }
  return undefined;
}

/** Without its two trailers. The last ends with its own length, and the one before with a count of borrowed bytes. */
function textIn(record: Buffer): Buffer {
  let trailer = 0;
  for (let place = 0; place < 4; place++) {
    const byte = record.readUInt8(record.length - 1 - place);
    trailer |= (byte & 0x7f) << (7 * place);
    if (byte & 0x80) break;
  }
  const end = record.length - trailer - 1;
  return record.subarray(0, end - record.readUInt8(end));
}

/** The numbers of each row, in an index whose rows all have the same columns. */
function rowsOf(record: Records, first: number): number[][] {
  const rows: number[][] = [];
  const groups = record(first).readUInt32BE(INDEX.count);
  for (let group = 1; group <= groups; group++) {
    const bytes = record(first + group);
    const [table, count] = [bytes.readUInt32BE(INDEX.rowTable), bytes.readUInt32BE(INDEX.count)];
    const start = (row: number) => (row === count ? table : bytes.readUInt16BE(table + 4 + 2 * row));
    for (let row = 0; row < count; row++) {
      // Its key comes first, after the key's length, and then a control byte.
      const numbers = start(row) + bytes.readUInt8(start(row)) + 2;
      rows.push(varintsIn(bytes.subarray(numbers, start(row + 1))));
    }
  }
  return rows;
}

function varintsIn(bytes: Buffer): number[] {
  const numbers: number[] = [];
  let value = 0;
  for (const byte of bytes) {
    value = value * 0x80 + (byte & 0x7f);
    if (byte < 0x80) continue;
    numbers.push(value);
    value = 0;
  }
  return numbers;
}
