// A book's pictures are most of its bytes, and seldom change. One that the file system shows to be untouched is not read.
import type { Stats } from 'node:fs';
import type { ImageInfo } from '../../book/book.js';
import type { Memo } from '../../book/resources.js';

export type KnownPicture = Omit<ImageInfo, 'name'>;

/** A smaller file takes no longer to read than to look up. */
const LEAST_BYTES = 50_000;

/** FAT counts time in steps of two seconds, so a file that is younger could change again and keep its times. */
const SETTLED_AFTER_MS = 3000;

/**
 * Names one state of a file, or nothing if its bytes must be read. A program can put back a file's size and its time of
 * modification, but the system alone sets the time of its last change.
 */
export function stampOf(real: string, { ino, size, mtimeMs, ctimeMs }: Stats): string | undefined {
  const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_AFTER_MS;
  // A file system that keeps no times gives 0.
  const isDated = ctimeMs > 0;
  if (size < LEAST_BYTES || !isSettled || !isDated) return undefined;
  return `picture file ${JSON.stringify([real, ino, size, mtimeMs, ctimeMs])}`;
}

export async function recallPicture(memo?: Memo, stamp?: string): Promise<KnownPicture | undefined> {
  const kept = stamp && (await memo?.get(stamp));
  return kept ? JSON.parse(kept.toString()) : undefined;
}

/** `stamp` is from before the bytes were read, so a change in between leaves an entry that nothing finds. */
export async function keepPicture({ name, ...known }: ImageInfo, memo?: Memo, stamp?: string): Promise<void> {
  if (stamp) await memo?.set(stamp, Buffer.from(JSON.stringify(known)));
}
