/** Most lengths are whole thousandths, of a point or of an em, and take two or three bytes. Others take nine. */
const PRECISION = 1000;
const LARGEST_COMPACT = 2 ** 28;
const FULL_NUMBER = 1;

/** Writes numbers and text compactly, and exactly. */
export class ByteWriter {
  #buffer = Buffer.allocUnsafe(1 << 16);
  #length = 0;

  /** A whole number from 0 to 2³¹, seven bits to a byte. */
  count(value: number): void {
    this.#reserve(5);
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.#buffer[this.#length++] = (rest & 0x7f) | 0x80;
    this.#buffer[this.#length++] = rest;
  }

  number(value: number): void {
    const scaled = Math.round(value * PRECISION);
    if (scaled >= 0 && scaled < LARGEST_COMPACT && scaled / PRECISION === value) {
      this.count(scaled * 2);
      return;
    }
    this.count(FULL_NUMBER);
    this.#reserve(8);
    this.#length = this.#buffer.writeDoubleLE(value, this.#length);
  }

  /** For short text, where a call to Node's encoder would cost more than the work. */
  text(value: string): void {
    this.count(value.length);
    for (let index = 0; index < value.length; index++) this.count(value.charCodeAt(index));
  }

  /** A stretch of what another writer holds, after its length. */
  copy(source: ByteWriter, start: number, end: number): void {
    this.count(end - start);
    this.#reserve(end - start);
    const from = source.#buffer;
    const into = this.#buffer;
    let length = this.#length;
    for (let index = start; index < end; index++) into[length++] = from[index] ?? 0;
    this.#length = length;
  }

  get length(): number {
    return this.#length;
  }

  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  #reserve(more: number): void {
    if (this.#length + more <= this.#buffer.length) return;
    this.#buffer = Buffer.concat([this.#buffer], 2 * (this.#length + more));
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
