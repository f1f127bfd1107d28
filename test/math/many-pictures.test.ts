import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.js';
import { describeWith, ROOT } from '../support/needs.js';

describeWith(['sh'], 'a Kindle book with more formulas than a process may open files', () => {
  test('is built, and built again from their kept pictures', async () => {
    const cwd = folderWith();
    const formulas = Array.from({ length: 300 }, (_, number) => `$x_{${number}}$`).join(' ');
    const limited = [
      '-c',
      'ulimit -n 256 && exec "$@"',
      'sh',
      process.execPath,
      join(ROOT, 'bin/codexis.js'),
    ];
    const args = 'build book.md -f azw3 --kindle-via builtin --cache-dir cache'.split(' ');
    for (const word of ['Ebb', 'Flood']) {
      writeFileSync(join(cwd, 'book.md'), `# One\n\n${word} ${formulas}`);
      const { exitCode, stderr } = await execa('sh', [...limited, ...args], { cwd, reject: false });
      expect(exitCode, stderr).toBe(0);
    }
  });
});
