import { realpathSync } from 'node:fs';

/** What Windows answers for any path on a RAM disk, and on some virtual and network drives. */
const CANNOT_ASK = new Set(['EISDIR', 'UNKNOWN']);

/**
 * A path with its links followed. The system is asked first, since it alone gives a name's true case. To hand the
 * question to another thread would take several times as long as the answer does.
 */
export function realPathSync(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!CANNOT_ASK.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
    // This one follows the links itself.
    return realpathSync(path);
  }
}

export async function realPath(path: string): Promise<string> {
  return realPathSync(path);
}
