import { inflateRawSync } from 'node:zlib';
import type { ZipPart } from '../manuscript.js';

/** It throws for bytes that do not inflate, or that go on past the part's stated length. */
export function unpacked(packed: Buffer, { isDeflated, length }: ZipPart): Buffer {
  return isDeflated ? inflateRawSync(packed, { maxOutputLength: length + 1 }) : packed;
}
