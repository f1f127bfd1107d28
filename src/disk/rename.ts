import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

/** Windows, and a drive that it shares, will not rename or replace a file that any program has open. */
const IN_USE = new Set(['EPERM', 'EACCES', 'EBUSY']);

/** About three seconds in all. A virus scanner or an indexer lets go sooner, and a viewer may never. */
const WAITS_MS = [25, 50, 100, 200, 400, 800, 1400];

export function isFileInUse(thrown: unknown): boolean {
  const { syscall, code = '' } = thrown as NodeJS.ErrnoException;
  return syscall === 'rename' && IN_USE.has(code);
}

export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const wait of WAITS_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isFileInUse(error)) throw error;
      await sleep(wait);
    }
  }
  await rename(from, to);
}
