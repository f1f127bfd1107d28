// Lays decoded RGBA on white, four pixels at a time. A pixel is a 32-bit word whose highest byte is its alpha.
import { endianness } from 'node:os';

export const CAN_FLATTEN = endianness() === 'LE';

/** V8 optimises a function that is called often sooner than one long loop. */
const PIXELS_PER_CALL = 4096;

const WHITE = -1;

/** Gives RGB in the same memory, and whether any white shows through. */
export function flattenInPlace(rgba: Buffer): { rgb: Buffer; wasTransparent: boolean } {
  const count = rgba.length / 4;
  const words = new Int32Array(rgba.buffer, rgba.byteOffset, count);
  const whole = count - (count % 4);
  const last = new Int32Array(4).fill(WHITE);
  last.set(words.subarray(whole));
  let wasTransparent = flattenRun(last, 0, 4);
  for (let from = 0; from < whole; from += PIXELS_PER_CALL) {
    if (flattenRun(words, from, Math.min(whole, from + PIXELS_PER_CALL))) wasTransparent = true;
  }
  const rgb = rgba.subarray(0, count * 3);
  Buffer.from(last.buffer).copy(rgb, whole * 3);
  return { rgb, wasTransparent };
}

/** Three words are written for every four that are read, so none is overwritten before its turn. */
function flattenRun(words: Int32Array, start: number, end: number): boolean {
  let common = WHITE;
  for (let from = start, to = (start / 4) * 3; from < end; from += 4, to += 3) {
    let a = words[from] as number;
    let b = words[from + 1] as number;
    let c = words[from + 2] as number;
    let d = words[from + 3] as number;
    const all = a & b & c & d;
    common &= all;
    if ((a | b | c | d) >> 24 === 0) a = b = c = d = WHITE;
    else if (all >> 24 !== -1) {
      a = onWhite(a);
      b = onWhite(b);
      c = onWhite(c);
      d = onWhite(d);
    }
    words[to] = (a & 0xffffff) | (b << 24);
    words[to + 1] = ((b >> 8) & 0xffff) | (c << 16);
    words[to + 2] = ((c >> 16) & 0xff) | (d << 8);
  }
  return common >> 24 !== -1;
}

function onWhite(pixel: number): number {
  const alpha = pixel >>> 24;
  return ~(inkOf(pixel, alpha) | (inkOf(pixel >> 8, alpha) << 8) | (inkOf(pixel >> 16, alpha) << 16));
}

/** How far the lowest byte is from white, times `alpha` / 255, to the nearest whole number. */
function inkOf(channel: number, alpha: number): number {
  return (((~channel & 255) * alpha + 128) * 257) >> 16;
}
