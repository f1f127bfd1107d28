// An index is a table: a record that describes it, records of its rows, and records of the strings that rows name.
import { join, NONE, padded, uint16, uint32, varint } from './bytes.js';

/** A column. Its `mask` is the bits of a row's control byte that count how often the row gives it. */
export interface Column {
  tag: number;
  /** How many numbers make one value. */
  width: number;
  mask: number;
}

export interface Row {
  /** ASCII. Rows must be in the order of their keys. */
  key: string;
  /** For each column, its numbers. A string is stored apart, and stands for its offset there. */
  cells: (number | string)[][];
}

const HEADER_LENGTH = 192;
const TAGX_OFFSET_AT = 180;
export const UTF_8 = 65001;

/** Offsets inside a record have 16 bits. This leaves room for its header. */
const RECORD_SPAN = 0x10000;
const MOST_BYTES = RECORD_SPAN - 1024;

export function indexRecords(columns: Column[], rows: Row[]): Buffer[] {
  const strings = new Strings();
  const groups: { rows: Buffer[]; lastKey: string; size: number }[] = [];
  for (const row of rows) {
    const bytes = rowBytes(columns, row, strings);
    const size = bytes.length + 2;
    let group = groups.at(-1);
    if (!group || group.size + size > MOST_BYTES) {
      group = { rows: [], lastKey: '', size: 0 };
      groups.push(group);
    }
    group.rows.push(bytes);
    group.lastKey = row.key;
    group.size += size;
  }
  const stringRecords = strings.records();

  const tags = Buffer.from([...columns.flatMap(({ tag, width, mask }) => [tag, width, mask, 0]), 0, 0, 0, 1]);
  const description = indexRecord(
    groups.map((group) => join([keyBytes(group.lastKey), uint16(group.rows.length)])),
    join(['TAGX', uint32(12 + tags.length, 1), tags]),
  );
  description.writeUInt32BE(2, 16);
  uint32(UTF_8, NONE, rows.length, 0, 0, 0, stringRecords.length).copy(description, 28);
  description.writeUInt32BE(HEADER_LENGTH, TAGX_OFFSET_AT);

  const rowRecords = groups.map((group) => {
    const record = indexRecord(group.rows);
    record.writeUInt32BE(1, 12);
    uint32(NONE, NONE).copy(record, 28);
    return record;
  });
  return [description, ...rowRecords, ...stringRecords];
}

const keyBytes = (key: string) => join([Buffer.from([key.length]), key]);

function rowBytes(columns: Column[], { key, cells }: Row, strings: Strings): Buffer {
  let control = 0;
  for (const [index, { width, mask }] of columns.entries()) {
    const lowestBit = mask & -mask;
    control |= ((cells[index]?.length ?? 0) / width) * lowestBit;
  }
  const numbers = cells
    .flat()
    .flatMap((cell) => varint(typeof cell === 'string' ? strings.offsetOf(cell) : cell));
  return join([keyBytes(key), Buffer.from([control, ...numbers])]);
}

/** A header, the entries, and a list of where each starts. The caller fills in the rest of the header. */
function indexRecord(entries: Buffer[], tags: Buffer = Buffer.alloc(0)): Buffer {
  let next = HEADER_LENGTH + tags.length;
  const starts = entries.map(({ length }) => {
    next += length;
    return next - length;
  });
  const front = padded(join([Buffer.alloc(HEADER_LENGTH), tags, ...entries]));
  join(['INDX', uint32(HEADER_LENGTH, 0, 0, 0, front.length, entries.length)]).copy(front);
  return padded(join([front, 'IDXT', uint16(...starts)]));
}

/** Each string is stored once, after its length. */
class Strings {
  readonly #offsets = new Map<string, number>();
  readonly #records: Buffer[][] = [];
  #used = 0;

  offsetOf(text: string): number {
    const known = this.#offsets.get(text);
    if (known !== undefined) return known;
    const bytes = join([Buffer.from(varint(Buffer.byteLength(text))), text]);
    if (this.#records.length === 0 || this.#used + bytes.length > MOST_BYTES) {
      this.#records.push([]);
      this.#used = 0;
    }
    const offset = (this.#records.length - 1) * RECORD_SPAN + this.#used;
    this.#records.at(-1)?.push(bytes);
    this.#used += bytes.length;
    this.#offsets.set(text, offset);
    return offset;
  }

  records(): Buffer[] {
    return this.#records.map((strings) => padded(join(strings)));
  }
}
