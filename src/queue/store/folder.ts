import { access, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { replaceWhole } from '../../cache/temporary.js';
import type { Shelf } from './shelf.js';

export function folderShelf(folder: string): Shelf {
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
