/** Most lengths are whole thousandths, of a point or of an em, and take two or three bytes. Others take nine. */
const PRECISION = 1000;
const LARGEST_COMPACT = 2 ** 28;
const FULL_NUMBER = 1;
/** `count` leaves this much room, so that a full number can follow its mark. */
const LONGEST_NUMBER = 9;

/** The same bytes, in a buffer of `size`. */
export function enlarged({ buffer }: DataView, size: number): DataView {
  const larger = new Uint8Array(size);
  larger.set(new Uint8Array(buffer));
  return new DataView(larger.buffer);
}

/** Writes numbers and text compactly, and exactly. */
export class ByteWriter {
  #buffer: Uint8Array = new Uint8Array(1 << 14);
  #view: DataView = new DataView(this.#buffer.buffer);
  #length = 0;

  /** A whole number from 0 to 2³¹, seven bits to a byte. */
  count(value: number): void {
    let length = this.#length;
    if (length + LONGEST_NUMBER > this.#buffer.length) this.#grow(LONGEST_NUMBER);
    const buffer = this.#buffer;
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) buffer[length++] = (rest & 0x7f) | 0x80;
    buffer[length] = rest;
    this.#length = length + 1;
  }

  number(value: number): void {
    const scaled = Math.round(value * PRECISION);
    if (scaled >= 0 && scaled < LARGEST_COMPACT && scaled / PRECISION === value) {
      this.count(scaled * 2);
      return;
    }
    this.count(FULL_NUMBER);
    this.#view.setFloat64(this.#length, value, true);
    this.#length += 8;
  }

  /** For short text, where a call to Node's encoder would cost more than the work. */
  text(value: string): void {
    this.count(value.length);
    for (let index = 0; index < value.length; index++) this.count(value.charCodeAt(index));
  }

  /** A stretch of what another writer holds, after its length. */
  copy(source: ByteWriter, start: number, end: number): void {
    this.count(end - start);
    if (this.#length + end - start > this.#buffer.length) this.#grow(end - start);
    const from = source.#buffer;
    const into = this.#buffer;
    let length = this.#length;
    for (let index = start; index < end; index++) into[length++] = from[index] ?? 0;
    this.#length = length;
  }

  get length(): number {
    return this.#length;
  }

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.#length);
  }

  #grow(more: number): void {
    this.#view = enlarged(this.#view, 2 * (this.#length + more));
    this.#buffer = new Uint8Array(this.#view.buffer);
  }
}

export class ByteReader {
  constructor(
    private readonly buffer: Buffer,
    private offset: number,
  ) {}

  count(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.buffer[this.offset++];
      if (byte === undefined) throw new RangeError('A stored layout ends too soon.');
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  number(): number {
    const code = this.count();
    if (code !== FULL_NUMBER) return code / 2 / PRECISION;
    this.offset += 8;
    return this.buffer.readDoubleLE(this.offset - 8);
  }

  text(): string {
    let text = '';
    for (let left = this.count(); left > 0; left--) text += String.fromCharCode(this.count());
    return text;
  }

  /** Passes over what `copy` wrote. Gives its bytes as a string, and where they start. */
  stretch(): { key: string; start: number } {
    const length = this.count();
    const start = this.offset;
    this.offset += length;
    return { key: this.buffer.toString('latin1', start, this.offset), start };
  }

  at(offset: number): ByteReader {
    return new ByteReader(this.buffer, offset);
  }
}
