// A Word file's pictures are read from it when a job wants them.
import { open, readFile } from 'node:fs/promises';
import { digest } from '../../book/digest.js';
import { unpacked } from '../docx/zip-part.js';
import type { ZipPart } from '../manuscript.js';

/** Nothing if the file no longer has the picture with that hash. Each save moves the pictures, but seldom changes one. */
export async function wordPicture(path: string, part: ZipPart, asset: string): Promise<Buffer | undefined> {
  for (const find of [byPlace, byName]) {
    const bytes = await find(path, part).catch(() => undefined);
    if (bytes && digest(bytes) === asset) return bytes;
  }
  return undefined;
}

async function byPlace(path: string, part: ZipPart): Promise<Buffer> {
  const file = await open(path);
  const { buffer } = await file
    .read({ buffer: Buffer.alloc(part.packedLength), position: part.start })
    .finally(() => file.close());
  return unpacked(buffer, part);
}

async function byName(path: string, { name }: ZipPart): Promise<Buffer | undefined> {
  const { WordPackage } = await import('../docx/package.js');
  return (await WordPackage.open(await readFile(path))).bytes(name);
}
