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

  text(value: string, encoding: 'utf8' | 'latin1' = 'utf8'): void {
    const length = encoding === 'latin1' ? value.length : Buffer.byteLength(value);
    this.count(length);
    this.#reserve(length);
    this.#length += this.#buffer.write(value, this.#length, encoding);
  }

  /** What was written since the last call. It holds until the next write. */
  take(): Buffer {
    const bytes = this.#buffer.subarray(0, this.#length);
    this.#length = 0;
    return bytes;
  }

  #reserve(more: number): void {
    if (this.#length + more <= this.#buffer.length) return;
    this.#buffer = Buffer.concat([this.#buffer], 2 * (this.#length + more));
  }
}

export class ByteReader {
  constructor(
    private readonly buffer: Buffer,
    public offset = 0,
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

  text(encoding: 'utf8' | 'latin1' = 'utf8'): string {
    const length = this.count();
    this.offset += length;
    return this.buffer.toString(encoding, this.offset - length, this.offset);
  }
}
