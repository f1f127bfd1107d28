// The part of Ion's binary encoding that KFX uses. Ion's own library cannot write a symbol by its id alone.

/**
 * One encoded value, a character to the byte. A book has some hundred thousand values, and strings join far
 * faster than buffers. They also compare by content, which is how equal styles are found.
 */
export type Ion = string & { readonly encoded: unique symbol };

/** A number is an integer. */
export type Value = Ion | number | boolean;

/** By symbol id. A field that is undefined is left out, since KFX has no nulls. */
export type Fields = Record<number, Value | undefined>;

const TYPE = {
  positive: 2,
  negative: 3,
  decimal: 5,
  symbol: 7,
  string: 8,
  list: 11,
  struct: 13,
  annotation: 14,
};
const LENGTH_FOLLOWS = 14;
const VERSION_MARK = '\xe0\x01\x00\xea';
const DECIMAL_PLACES = 4;

const byte = String.fromCharCode;

function uInt(value: number): string {
  return value === 0 ? '' : uInt(Math.floor(value / 256)) + byte(value % 256);
}

function varUInt(value: number): string {
  let bytes = byte(0x80 | (value & 0x7f));
  for (let rest = value >>> 7; rest > 0; rest >>>= 7) bytes = byte(rest & 0x7f) + bytes;
  return bytes;
}

function typed(type: number, body: string): Ion {
  const short = body.length < LENGTH_FOLLOWS;
  const head = short
    ? byte((type << 4) | body.length)
    : byte((type << 4) | LENGTH_FOLLOWS) + varUInt(body.length);
  return (head + body) as Ion;
}

function encode(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? '\x11' : '\x10';
  return typed(value < 0 ? TYPE.negative : TYPE.positive, uInt(Math.abs(value)));
}

/** Rounded to four places. Floats are never written, being the suspected cause of a crash. */
export function decimal(value: number): Ion {
  let coefficient = Math.round(Math.abs(value) * 10 ** DECIMAL_PLACES);
  if (coefficient === 0) return typed(TYPE.decimal, '');
  let places = DECIMAL_PLACES;
  for (; places > 0 && coefficient % 10 === 0; places--) coefficient /= 10;
  const exponent = byte(places === 0 ? 0x80 : 0xc0 | places);
  const magnitude = uInt(coefficient);
  const padded = magnitude.charCodeAt(0) & 0x80 ? `\0${magnitude}` : magnitude;
  const signed = value < 0 ? byte(padded.charCodeAt(0) | 0x80) + padded.slice(1) : padded;
  return typed(TYPE.decimal, exponent + signed);
}

export function symbol(id: number): Ion {
  return typed(TYPE.symbol, uInt(id));
}

export function string(text: string): Ion {
  return typed(TYPE.string, Buffer.from(text).toString('latin1'));
}

export function list(values: readonly Value[]): Ion {
  return typed(TYPE.list, values.map(encode).join(''));
}

/** Fields come out in the order of their ids, however they were put in. */
export function struct(fields: Fields): Ion {
  let body = '';
  for (const [id, value] of Object.entries(fields)) {
    if (value !== undefined) body += varUInt(Number(id)) + encode(value);
  }
  return typed(TYPE.struct, body);
}

export function annotated(id: number, value: Ion): Ion {
  const annotation = varUInt(id);
  return typed(TYPE.annotation, varUInt(annotation.length) + annotation + value);
}

export function document(value: Ion): Buffer {
  return Buffer.from(VERSION_MARK + value, 'latin1');
}
