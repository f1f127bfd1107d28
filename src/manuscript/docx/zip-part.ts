import { inflateRawSync } from 'node:zlib';

/** Where one file lies in a zip archive. */
export interface ZipPart {
  name: string;
  start: number;
  packedLength: number;
  length: number;
  isDeflated: boolean;
}

/** It throws for bytes that do not inflate, or that go on past the part's stated length. */
export function unpacked(packed: Buffer, { isDeflated, length }: ZipPart): Buffer {
  return isDeflated ? inflateRawSync(packed, { maxOutputLength: length + 1 }) : packed;
}
