const [MINUS, POINT, ZERO, SPACE] = Buffer.from('-.0 ') as unknown as [number, number, number, number];

/** Room for a page of prose. */
const FIRST_SIZE = 1 << 15;
/** The most bytes that a number takes, with its sign, its point and the space after it. */
const NUMBER_SIZE = 24;

/** A content stream as it is written. Joining a book's million words and numbers as strings costs twice as much. */
export class Operators {
  length = 0;
  #view: DataView = new DataView(new ArrayBuffer(FIRST_SIZE));

  get bytes(): Buffer {
    return Buffer.from(this.#view.buffer, 0, this.length);
  }

  /** Each character is one byte. */
  write(text: string): void {
    const { length } = text;
    const view = this.room(length);
    let end = this.length;
    for (let index = 0; index < length; index++) view.setUint8(end++, text.charCodeAt(index));
    this.length = end;
  }

  /** A length to a hundredth of a point, and a space. */
  number(value: number): void {
    const view = this.room(NUMBER_SIZE);
    let hundredths = Math.round(value * 100);
    if (!Number.isSafeInteger(hundredths)) throw new RangeError(`${value} is not a length.`);
    if (hundredths < 0) view.setUint8(this.length++, MINUS);
    hundredths = Math.abs(hundredths);
    let place = 100;
    while (place * 10 <= hundredths) place *= 10;
    // Ends with the units, or with the last decimal that is not 0.
    for (; place >= 100 || hundredths > 0; place /= 10) {
      if (place === 10) view.setUint8(this.length++, POINT);
      view.setUint8(this.length++, ZERO + Math.floor(hundredths / place));
      hundredths %= place;
    }
    view.setUint8(this.length++, SPACE);
  }

  /** All of it, with room for so many bytes from `length` on. */
  room(needed: number): DataView {
    if (this.length + needed > this.#view.byteLength) {
      this.#view = enlarged(this.#view, 2 * (this.length + needed));
    }
    return this.#view;
  }
}

/** The same bytes, in a buffer of `size`. */
export function enlarged({ buffer }: DataView, size: number): DataView {
  const larger = new Uint8Array(size);
  larger.set(new Uint8Array(buffer));
  return new DataView(larger.buffer);
}
