import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './folder.js';
import { ROOT } from './needs.js';

/** A copy of Codexis that a test may change. Gives its `lib` folder. */
export function freshInstallation(source = join(ROOT, 'lib')) {
  const root = folderWith({ 'package.json': '{"type":"module"}' });
  const lib = join(root, 'lib');
  cpSync(source, lib, { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
  return lib;
}
