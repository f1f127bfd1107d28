import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { installedFile } from '../installation.js';
import FILES from './bundled.json' with { type: 'json' };

export type BundledName = keyof typeof FILES;

export function isBundled(id: string): id is BundledName {
  return Object.hasOwn(FILES, id);
}

export function bundledBytes(name: BundledName): Buffer {
  return readFileSync(installedFile(`fonts/${basename(FILES[name])}`));
}

/** The nearest face that a family has, given its regular one. Some have no bold, and some no italic. */
export function nearestFace(
  regular: string,
  { bold, italic }: { bold?: boolean; italic?: boolean },
): BundledName {
  const [weight, slope] = [bold ? '-bold' : '', italic ? '-italic' : ''];
  const found = [weight + slope, slope, weight, ''].map((style) => regular + style).find(isBundled);
  if (!found) throw new Error(`There is no bundled face "${regular}".`);
  return found;
}
