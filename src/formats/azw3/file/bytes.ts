// Every number in the file is big-endian.

/** In place of a record's number, where there is no such record. */
export const NONE = 0xffffffff;

export function uint16(...values: number[]): Buffer {
  const bytes = Buffer.alloc(2 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt16BE(value, 2 * index);
  return bytes;
}

export function uint32(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32BE(value, 4 * index);
  return bytes;
}

/** Joins bytes and UTF-8 text. */
export function join(parts: readonly (Buffer | string)[]): Buffer {
  return Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
}

/** With zeros, to a multiple of four bytes. */
export function padded(bytes: Buffer): Buffer {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);
}

/** Seven bits to a byte. The top bit marks the byte at which reading stops: the first, if it is read backwards. */
export function varint(value: number, read: 'forwards' | 'backwards' = 'forwards'): number[] {
  const digits = [value & 0x7f];
  for (let rest = value >>> 7; rest > 0; rest >>>= 7) digits.unshift(rest & 0x7f);
  const stop = read === 'forwards' ? digits.length - 1 : 0;
  return digits.map((digit, index) => (index === stop ? digit | 0x80 : digit));
}
