// Faults of other machines, provoked here by a script that Node loads before the shipped command and its workers.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { plainPicture } from '../support/pdf.js';

const STORY = '# Ebb\n\nThe tide went out.\n';

/** As when node_modules was copied from another system. */
const FOREIGN_SHARP = `
const { dlopen } = process;
process.dlopen = (module, path, ...rest) => {
  if (path.includes('sharp')) throw Object.assign(new Error('invalid ELF header'), { code: 'ERR_DLOPEN_FAILED' });
  return dlopen(module, path, ...rest);
};`;

/** As on a RAM disk of Windows, where the system cannot give a real path and Node has to follow the links itself. */
const RAM_DISK = `
const fs = require('node:fs');
const refuse = () => {
  throw Object.assign(new Error('illegal operation on a directory'), { code: 'EISDIR' });
};
fs.realpathSync.native = refuse;
fs.promises.realpath = async () => refuse();
require('node:module').syncBuiltinESMExports();`;

async function runWith(fault, cwd, ...args) {
  const env = { NODE_OPTIONS: `--require "${join(folderWith({ 'fault.cjs': fault }), 'fault.cjs')}"` };
  const { stdout, stderr, exitCode } = await codexis([...args, '--json'], { cwd, env });
  return { ...JSON.parse(stdout), stderr, exitCode };
}

const NOT_INSTALLED = {
  code: 'tool-missing',
  message: expect.stringMatching(/^Codexis is not fully installed: sharp/),
  hint: expect.stringContaining('npm install'),
};

test('a sharp that cannot load costs only the formats that need it', async () => {
  const cwd = folderWith({ 'a.md': STORY });
  const args = ['build', 'a.md', '-f', 'pdf,print,cover,epub,html', '--no-cache'];
  const { formats, stderr } = await runWith(FOREIGN_SHARP, cwd, ...args);
  const built = { status: 'built' };
  expect(formats).toMatchObject({ pdf: built, print: built, cover: built, html: built });
  expect(formats.epub).toMatchObject({ attempts: 1, error: NOT_INSTALLED });
  expect(stderr).not.toMatch(/fault in Codexis|\n\s+at /);
});

test("a sharp that cannot load is not blamed on the author's picture", async () => {
  const cwd = folderWith({ 'a.md': `${STORY}\n![Red](red.png)\n`, 'red.png': await plainPicture(9, 9) });
  const { formats, diagnostics } = await runWith(FOREIGN_SHARP, cwd, 'build', 'a.md', '-f', 'html');
  expect(formats.html.error).toEqual(NOT_INSTALLED);
  expect(diagnostics.filter(({ code }) => code === 'bad-image')).toEqual([]);
});

test('a book on a RAM disk is built, and then found in the cache', async () => {
  const picture = await plainPicture(9, 9);
  const cwd = folderWith({ 'book/1.md': `${STORY}\n![Red](red.png)\n`, 'book/red.png': picture });
  for (const cached of [false, true]) {
    const args = ['build', 'book', '-f', 'html', '--cache-dir', 'cache'];
    const { formats, diagnostics } = await runWith(RAM_DISK, cwd, ...args);
    expect(diagnostics).toEqual([]);
    expect(formats.html).toMatchObject({ status: 'built', cached });
  }
});
