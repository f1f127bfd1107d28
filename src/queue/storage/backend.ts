import { access, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { replaceWhole } from '../../disk/temporary.js';

/** Bytes by name. An object is seen whole or not at all. */
export interface BlobBackend {
  /** Undefined when there is no such object. */
  get(name: string): Promise<Buffer | undefined>;
  has(name: string): Promise<boolean>;
  put(name: string, bytes: Buffer): Promise<void>;
  remove(name: string): Promise<void>;
  /** Abandons the requests under way. */
  close(): void;
}

export function folderBackend(folder: string): BlobBackend {
  return {
    get: (name) => readFile(join(folder, name)).catch(absent),
    has: async (name) => (await access(join(folder, name)).then(() => true, absent)) ?? false,
    async put(name, bytes) {
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true });
      await replaceWhole(path, (temporary) => writeFile(temporary, bytes));
    },
    remove: (name) => rm(join(folder, name), { force: true }),
    close() {},
  };
}

function absent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}
