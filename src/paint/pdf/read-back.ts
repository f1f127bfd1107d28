// Reads a finished PDF back. It knows only the syntax that pdfkit writes, which keeps it small and quick.
import { inflateSync } from 'node:zlib';

/** A dictionary as text, and the bytes of its stream if it has one. */
export interface PdfObject {
  text: string;
  stream?: Buffer;
}

/** Where an object is: at an offset in the file, or at an index in an object stream. */
type Location = number | { container: number; index: number };

const TAIL_BYTES = 64;
const TABLE_ROW = 20;
/** A row of a cross-reference stream is a type, four bytes and two bytes. */
const STREAM_ROW = 7;
const IN_FILE = 1;
const IN_CONTAINER = 2;

export class Flaw extends Error {}

export class PdfFile {
  readonly trailer: PdfObject;
  readonly #locate: (id: number) => Location | undefined;
  readonly #objects = new Map<number, PdfObject>();
  readonly #containers = new Map<number, string[]>();

  constructor(private readonly bytes: Buffer) {
    const tail = /startxref\n(\d+)\n%%EOF\n$/.exec(bytes.subarray(-TAIL_BYTES).toString('latin1'));
    if (!this.#text(0, 5).startsWith('%PDF-') || !tail) throw new Flaw('is cut short: it has no trailer');
    const start = Number(tail[1]);
    const table = /^xref\n0 \d+\n/.exec(this.#text(start, 32));
    if (table) {
      this.trailer = { text: bytes.toString('latin1', bytes.lastIndexOf('trailer')) };
      this.#locate = (id) => Number(this.#text(start + table[0].length + id * TABLE_ROW, 10));
      return;
    }
    this.trailer = this.#objectAt(start);
    const rows = decoded(this.trailer);
    this.#locate = (id) => {
      const row = id * STREAM_ROW;
      if (rows[row] === IN_FILE) return rows.readUInt32BE(row + 1);
      if (rows[row] !== IN_CONTAINER) return undefined;
      return { container: rows.readUInt32BE(row + 1), index: rows.readUInt16BE(row + 5) };
    };
  }

  get version(): string {
    return this.#text('%PDF-'.length, 3);
  }

  *objects(): Generator<PdfObject> {
    for (let id = 1; id < (numberAt(this.trailer, 'Size') ?? 0); id++) yield this.object(id);
  }

  /** The object that `parent` refers to under `key`. */
  child(parent: PdfObject, key: string): PdfObject {
    const id = numberAt(parent, key);
    if (id === undefined) throw new Flaw(`has an object without its ${key}`);
    return this.object(id);
  }

  object(id: number): PdfObject {
    let object = this.#objects.get(id);
    if (!object) {
      const place = this.#locate(id);
      if (!place) throw new Flaw(`lacks its object ${id}`);
      object =
        typeof place === 'number'
          ? this.#objectAt(place, id)
          : { text: this.#contentsOf(place.container)[place.index] ?? '' };
      this.#objects.set(id, object);
    }
    return object;
  }

  #objectAt(offset: number, id?: number): PdfObject {
    const end = this.bytes.indexOf('\nendobj\n', offset);
    const found = /^(\d+) 0 obj\n/.exec(this.#text(offset, 24))?.[1];
    if (found === undefined || (id !== undefined && Number(found) !== id))
      throw new Flaw(`has no object at byte ${offset}, where its index says that one is`);
    const start = this.bytes.subarray(0, end < 0 ? undefined : end).indexOf('>>\nstream\n', offset);
    if (start < 0) return { text: this.bytes.toString('latin1', offset, end) };
    const text = this.bytes.toString('latin1', offset, start);
    const from = start + '>>\nstream\n'.length;
    const to = from + (numberAt({ text }, 'Length') ?? 0);
    if (this.#text(to, 10) !== '\nendstream')
      throw new Flaw(`has a stream of the wrong length at byte ${offset}`);
    return { text, stream: this.bytes.subarray(from, to) };
  }

  #contentsOf(id: number): string[] {
    let contents = this.#containers.get(id);
    if (!contents) {
      const container = this.object(id);
      const text = decoded(container).toString('latin1');
      const first = numberAt(container, 'First') ?? 0;
      const starts = Array.from(text.slice(0, first).matchAll(/\d+ (\d+)/g), ([, at]) => first + Number(at));
      contents = starts.map((start, index) => text.slice(start, starts[index + 1]));
      this.#containers.set(id, contents);
    }
    return contents;
  }

  #text(offset: number, length: number): string {
    return this.bytes.toString('latin1', offset, offset + length);
  }
}

/** By key. The keys are ours, and the names of a page's few fonts and pictures. */
const patterns = new Map<string, RegExp>();

/** The number after `key`, which is an object's id if the value is a reference or a list of one. */
export function numberAt({ text }: PdfObject, key: string): number | undefined {
  const pattern = patterns.get(key) ?? new RegExp(`/${key} \\[?(\\d+)`);
  patterns.set(key, pattern);
  const found = pattern.exec(text);
  return found ? Number(found[1]) : undefined;
}

export function references(list = ''): number[] {
  return Array.from(list.matchAll(/(\d+) 0 R/g), ([, id]) => Number(id));
}

export function decoded({ stream }: PdfObject): Buffer {
  try {
    return inflateSync(stream ?? Buffer.alloc(0));
  } catch {
    throw new Flaw('has a stream that cannot be decompressed');
  }
}
