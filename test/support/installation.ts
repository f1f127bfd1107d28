import { cpSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { folderWith } from './folder.js';
import { ROOT } from './needs.js';

/** A copy of Codexis that has never run. Gives its `lib` folder. */
export function freshInstallation() {
  const root = folderWith({ 'package.json': '{"type":"module"}' });
  const lib = join(root, 'lib');
  cpSync(join(ROOT, 'lib'), lib, { recursive: true, filter: (path) => basename(path) !== 'bytecode' });
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
  return lib;
}
