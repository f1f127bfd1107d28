import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadManuscript } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { read } from '../support/read.js';

test.each([
  ['My Novel.docx', 'Say what to do with it, as in: codexis preview "My Novel.docx"'],
  ['build My Novel.docx -f epub', 'Put quotes around a name with spaces: codexis build "My Novel.docx"'],
  ['preview My Novel.docx', 'codexis preview "My Novel.docx"'],
  ['build . -f Paperback', 'A paperback is print,cover.'],
])('`codexis %s` says what to type', async (line, advice) => {
  const cwd = folderWith({ 'My Novel.docx': '' });
  const { exitCode, stderr } = await codexis(line.split(' '), { cwd });
  expect([exitCode, stderr, readdirSync(cwd)]).toEqual([
    2,
    expect.stringContaining(advice),
    ['My Novel.docx'],
  ]);
});

test('a folder that is called like a command is no slip', async () => {
  const cwd = folderWith({ 'help/a.md': '', 'themes/a.md': '' });
  for (const command of ['help', 'themes']) expect((await codexis([command], { cwd })).exitCode).toBe(0);
});

test('init says that a Word file beside it is not in the new book', async () => {
  const { stdout } = await codexis(['init'], { cwd: folderWith({ 'novel.docx': '' }) });
  expect(stdout).toContain('novel.docx is not part of this book.');
});

test.each([
  ['chapter-opener:\nnumber: word', 'Indent it on the line below "chapter-opener:".'],
  ['paper: cream', 'Indent it on the line below "print:".'],
  ['font: Garamond', expect.stringContaining('faces: { body: eb-garamond }')],
  ['{\\rtf1\\ansi theme: classic}', expect.stringContaining('plain text')],
  ['chapters: [My Novel]', 'Did you mean "My Novel.md"?'],
])('the settings %j get a hint', async (settings, hint) => {
  const { diagnostics } = await read({ 'codexis.yaml': settings, 'My Novel.md': 'Text.' });
  expect(diagnostics).toMatchObject([{ severity: 'error', hint }]);
});

test.each(['Codexis.yaml', 'codexis.yaml.txt'])(
  '%s is settings to init, to a box set and by name',
  async (name) => {
    const cwd = folderWith({
      'codexis.yaml': 'title: All\nchapters: [one]',
      [`one/${name}`]: 'title: First\nchapters: [z.md]',
      'one/z.md': '# Zed\n\nListed.',
      'one/notes.md': '# Notes\n\nPrivate.',
    });
    expect((await codexis(['init', 'one'], { cwd })).stderr).toContain(`${name} already exists`);
    for (const manuscript of ['.', `one/${name}`]) {
      const text = JSON.stringify((await loadManuscript(manuscript, { cwd })).prepared.book.sections);
      expect(text.match(/Listed|Private/g)).toEqual(['Listed']);
    }
  },
);
