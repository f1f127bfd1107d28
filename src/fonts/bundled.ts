import { type BundledName, bundledBytes } from './bundled-files.js';
import { Typeface } from './typeface.js';

/** Cached for the life of the process, so that a warm worker opens each once. */
const opened = new Map<BundledName, Typeface>();

/** A face that comes with Codexis. Its name is its id. */
export function bundledFace(name: BundledName): Typeface {
  let face = opened.get(name);
  if (!face) {
    face = new Typeface(name, bundledBytes(name));
    opened.set(name, face);
  }
  return face;
}
