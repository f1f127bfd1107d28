const [MINUS, POINT, ZERO, SPACE] = Buffer.from('-.0 ') as unknown as [number, number, number, number];

/** Room for a page of prose. */
const FIRST_SIZE = 1 << 14;
/** The most bytes that a number takes, with its sign, its point and the space after it. */
const NUMBER_SIZE = 24;

/** A content stream as it is written. Joining a book's million words and numbers as strings costs twice as much. */
export class Operators {
  private buffer = Buffer.allocUnsafe(FIRST_SIZE);
  private length = 0;

  get bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  /** Each character is one byte. */
  write(text: string): void {
    const buffer = this.room(text.length);
    let end = this.length;
    for (let index = 0; index < text.length; index++) buffer[end++] = text.charCodeAt(index);
    this.length = end;
  }

  /** A length to a hundredth of a point, and a space. */
  number(value: number): void {
    const buffer = this.room(NUMBER_SIZE);
    let hundredths = Math.round(value * 100);
    if (!Number.isSafeInteger(hundredths)) throw new RangeError(`${value} is not a length.`);
    if (hundredths < 0) buffer[this.length++] = MINUS;
    hundredths = Math.abs(hundredths);
    let place = 100;
    while (place * 10 <= hundredths) place *= 10;
    // Ends with the units, or with the last decimal that is not 0.
    for (; place >= 100 || hundredths > 0; place /= 10) {
      if (place === 10) buffer[this.length++] = POINT;
      buffer[this.length++] = ZERO + Math.floor(hundredths / place);
      hundredths %= place;
    }
    buffer[this.length++] = SPACE;
  }

  private room(needed: number): Buffer {
    if (this.length + needed > this.buffer.length)
      this.buffer = Buffer.concat([this.bytes], 2 * (this.length + needed));
    return this.buffer;
  }
}
