import { join } from 'node:path';
import { loadManuscript } from '../../src/manuscript/load.js';
import { ROOT } from './needs.js';

/** The edition of the book at `path`. */
export async function editionAt(path) {
  const { edition, diagnostics } = await loadManuscript(path, { cwd: ROOT });
  if (!edition) throw new Error(JSON.stringify(diagnostics, null, 2));
  return edition;
}

export const fixture = (name) => editionAt(join(ROOT, 'fixtures', name));
