import { createHash } from 'node:crypto';

/** SHA-256 in hex. Of a file's bytes, it is the file's `AssetId`. */
export function digest(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}
