import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { installedFile } from '../installation.js';
import FILES from './bundled.json' with { type: 'json' };
import { Typeface } from './typeface.js';

export type BundledName = keyof typeof FILES;

/** Cached for the life of the process, so that a warm worker opens each once. */
const opened = new Map<BundledName, Typeface>();

export function isBundled(id: string): id is BundledName {
  return Object.hasOwn(FILES, id);
}

/** A face that comes with Codexis. Its name is its id. */
export function bundledFace(name: BundledName): Typeface {
  let face = opened.get(name);
  if (!face) {
    face = new Typeface(name, readFileSync(installedFile(`fonts/${basename(FILES[name])}`)));
    opened.set(name, face);
  }
  return face;
}
