// The other tests import most code from src/, where a package finds files that the bundle may lack.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import JSZip from 'jszip';
import { expect, test } from 'vitest';
import { codexis } from './support/codexis.js';
import { folderWith } from './support/folder.js';
import { ROOT } from './support/needs.js';

const LIB = join(ROOT, 'lib');

test('every chunk loads', async () => {
  // These run when they are loaded, and other tests start them.
  const programs = /"\.\/cli\.js"|becomeChild\(\)/;
  const chunks = readdirSync(LIB)
    .filter((name) => /-[\w-]{8}\.js$/.test(name))
    .map((name) => join(LIB, name))
    .filter((path) => !programs.test(readFileSync(path, 'utf8')));
  expect(chunks.length).toBeGreaterThan(50);
  const loadAll =
    '(async () => { for (const path of process.argv.slice(1)) await import(url.pathToFileURL(path)) })()';
  expect(await execa(process.execPath, ['-e', loadAll, ...chunks], { reject: false })).toMatchObject({
    exitCode: 0,
    stderr: '',
  });
});

test("the command adds the author's style sheet to the EPUB and the HTML", async () => {
  const cwd = folderWith({
    'a.md': '---\ncss: own.css\n---\n\n# Ebb\n\nThe tide went out.\n',
    'own.css': 'p { color: teal }',
  });
  const { exitCode, stderr } = await codexis(['build', 'a.md', '-f', 'epub,html'], { cwd });
  expect(exitCode, stderr).toBe(0);
  const epub = await JSZip.loadAsync(readFileSync(join(cwd, 'dist/a.epub')));
  expect(await epub.file('OEBPS/style.css').async('string')).toContain('p{color:teal}');
  expect(readFileSync(join(cwd, 'dist/a.html'), 'utf8')).toContain('p{color:teal}');
});
