import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { unzip } from '../support/judges.js';

test.each(['novel', 'technical'])('a new %s book builds under --strict', async (template) => {
  const cwd = folderWith();
  expect((await codexis(['init', 'the-salt road', '--template', template], { cwd })).exitCode).toBe(0);
  const built = await codexis(
    ['build', 'the-salt road', '--strict', '--json', '-f', 'pdf,print,cover,epub,html'],
    { cwd },
  );
  expect(JSON.parse(built.stdout)).toMatchObject({ status: 'built', diagnostics: [{ code: 'blank-spine' }] });
  expect(String(unzip(join(cwd, 'dist/the-salt road.epub')).get('OEBPS/content.opf'))).toContain(
    '>The Salt Road<',
  );
});

test.each(['codexis.yml', 'chapters/02-middle.md'])('nothing is written where %s exists', async (name) => {
  const cwd = folderWith({ [name]: 'Mine.' });
  const before = readdirSync(cwd, { recursive: true });
  const { exitCode, stderr } = await codexis(['init'], { cwd });
  expect([exitCode, stderr]).toEqual([1, `error: ${join(name)} already exists, so nothing was written.`]);
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test('a .gitignore is kept, and is not in the way', async () => {
  const cwd = folderWith({ '.gitignore': 'mine' });
  expect((await codexis(['init'], { cwd })).exitCode).toBe(0);
  expect(readFileSync(join(cwd, '.gitignore'), 'utf8')).toBe('mine');
});

test('a file is no place to start a book', async () => {
  const { exitCode, stderr } = await codexis(['init', 'a.md'], { cwd: folderWith({ 'a.md': '' }) });
  expect([exitCode, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: The book could not be started in a.md: .*$/),
  ]);
});
