import { mkdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasErrors } from '../../src/diagnostics/diagnostic.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { inputsUnchanged } from '../../src/manuscript/project/inputs.js';
import { LIMITS } from '../../src/manuscript/project/limits.js';
import { withSourceLines } from '../../src/manuscript/project/source-lines.js';
import { folderWith } from '../support/folder.js';
import { placesOf, proseOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

const CLEAN = '---\ntitle: Café\n---\n\n# Ebb\n\n“One”\ntwo.\n\n# Flood\n';
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>';
const readBytes = (bytes, options) =>
  loadManuscript('book.md', { cwd: folderWith({ 'book.md': bytes }), ...options });

describe('the same book', () => {
  const utf16 = Buffer.from(`\uFEFF${CLEAN}`, 'utf16le');
  test.each([
    ['with a byte-order mark', `\uFEFF${CLEAN}`],
    ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['with CR', CLEAN.replaceAll('\n', '\r')],
    ['joined from files with marks', CLEAN.replace('# Flood', '\uFEFF# Flood')],
    ['in UTF-16LE', utf16],
    ['in UTF-16BE', Buffer.from(utf16).swap16()],
    ['in UTF-16 whatever --encoding says', utf16, 'latin1'],
    [
      'in windows-1252',
      Buffer.from(CLEAN.replace('“', '\x93').replace('”', '\x94'), 'latin1'),
      'Windows-1252',
    ],
  ])('%s', async (_, bytes, encoding) => {
    expect((await readBytes(bytes, { encoding })).prepared).toEqual(await preparedBook(CLEAN));
  });
});

test('--encoding knows East Asian encodings', async () => {
  expect(proseOf((await readBytes(Buffer.from([0x92, 0xaa]), { encoding: 'shift_jis' })).prepared)).toBe(
    '潮',
  );
});

test.each([
  ['an empty file', '', 'book.md empty-manuscript'],
  ['a blank file', '\uFEFF \r\n\n', 'book.md empty-manuscript'],
  ['only front matter', '---\ntitle: A\n---\n', 'book.md empty-manuscript'],
  ['a binary file', Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff]), 'book.md binary-file'],
  ['UTF-16 without a mark', Buffer.from('# One', 'utf16le'), 'book.md binary-file'],
  ['Latin-1', Buffer.from('# One\n\nCafé', 'latin1'), 'book.md:3 bad-encoding'],
])('%s gets one message', async (_, bytes, expected) => {
  const manuscript = await readBytes(bytes);
  expect(placesOf(manuscript)).toEqual([expected]);
  expect(manuscript.prepared).toBeUndefined();
  if (!expected.includes('empty')) expect(manuscript.diagnostics[0].hint).toContain('--encoding');
});

test('so do a missing file, an empty folder, a loop of links and bad options', async () => {
  const cwd = folderWith({ 'a.md': 'Text.', 'empty/x.txt': '' });
  symlinkSync('loop.md', join(cwd, 'loop.md'));
  const outcome = async (path, options) => placesOf(await loadManuscript(path, { cwd, ...options }));
  expect(await outcome('gone/b.md')).toEqual(['gone/b.md missing-file']);
  expect(await outcome('empty')).toEqual(['empty empty-manuscript']);
  expect(await outcome('loop.md')).toEqual(['loop.md unreadable-file']);
  expect(await outcome('a.md', { encoding: 'klingon' })).toEqual(['bad-encoding']);
  expect(await outcome('a.md', { root: 'nowhere' })).toEqual(['missing-file']);
  expect(await outcome('.', { root: 'empty' })).toEqual(['. outside-root']);
});

test('a file past the limit is refused', async () => {
  const cwd = folderWith({ 'a.md': '' });
  truncateSync(join(cwd, 'a.md'), LIMITS.textBytes + 1);
  expect(placesOf(await loadManuscript('a.md', { cwd }))).toEqual(['a.md limit-exceeded']);
});

describe('the root', () => {
  function besideOutside(files) {
    const top = folderWith({
      'out.md': 'Outside.',
      'out.svg': SVG,
      'book-2/out.md': 'Outside.',
      'book/a.md': 'Text.',
    });
    const cwd = join(top, 'book');
    symlinkSync('../out.md', join(cwd, 'link.txt'));
    symlinkSync('..', join(cwd, '.up'));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    return cwd;
  }

  test.each([
    [{ 'codexis.yaml': 'chapters: [../out.md]' }],
    [{ 'codexis.yaml': 'chapters: [../book-2/]' }],
    [{ 'codexis.yaml': 'chapters: [link.txt]' }],
    [{ 'codexis.yaml': 'chapters: [.up/o*.md]' }],
    [{ 'codexis.yaml': 'css: ../out.md' }],
    [{ 'codexis.yaml': 'cover: ../out.svg' }],
    [{ 'a.md': '![x](%2e%2e/out.svg)' }],
    [{ 'a.md': '![x](.up/out.svg)' }],
    [{ 'SUMMARY.md': '[A](../out.md)' }],
    [{ 'SUMMARY.md': '[A](a.md)', 'a.md': '{{#include ../out.md}}' }],
  ])('keeps %j in, until it is widened', async (files) => {
    const cwd = besideOutside(files);
    const kept = await loadManuscript('.', { cwd });
    expect(placesOf(kept)).toEqual([expect.stringMatching(/:1 outside-root$/)]);
    expect((await loadManuscript('.', { cwd, root: '..' })).prepared).toBeDefined();
  });

  test('leaves out a folder that is linked from outside, and follows any other link once', async () => {
    const cwd = besideOutside({});
    symlinkSync('../book-2', join(cwd, 'more'));
    symlinkSync('.', join(cwd, 'again'));
    const manuscript = await loadManuscript('.', { cwd });
    expect(placesOf(manuscript)).toEqual(['more skipped-entry']);
    expect(await inputsUnchanged(manuscript.inputs)).toBe(false);
    expect(proseOf((await loadManuscript('.', { cwd, root: '..' })).prepared)).toBe('Text. Outside.');
  });

  test('does not tell what exists outside it', async () => {
    const cwd = besideOutside({ 'a.md': '![x](../gone.svg)' });
    expect(placesOf(await loadManuscript('.', { cwd }))).toEqual(['a.md:1 outside-root']);
  });

  test('of a lone file is the working folder, if that holds it', async () => {
    const book = besideOutside({ 'a.md': '![x](../out.svg)' });
    expect(placesOf(await loadManuscript('book/a.md', { cwd: join(book, '..') }))).toEqual([]);
    expect(placesOf(await loadManuscript('../book/a.md', { cwd: join(book, '../book-2') }))).toEqual([
      '../book/a.md:1 outside-root',
    ]);
  });

  test('may itself be reached through a link, and so may the file that the user names', async () => {
    const cwd = besideOutside({});
    expect(placesOf(await loadManuscript('.up/book', { cwd }))).toEqual([]);
    expect(proseOf((await loadManuscript('link.txt', { cwd })).prepared)).toBe('Outside.');
  });
});

describe('inputs', () => {
  const FILES = {
    'a.md': '---\ncss: s.css\n---\n# A\n\n![x](img/p.svg)',
    'c/b.md': '# B\n\n![x](img/p.svg)',
    'img/p.svg': SVG,
    's.css': '',
  };
  const put =
    (name, text = 'new') =>
    (cwd) => {
      mkdirSync(join(cwd, name, '..'), { recursive: true });
      writeFileSync(join(cwd, name), text);
    };

  test.each([
    ['a chapter is edited', put('c/b.md'), false],
    ['a chapter is added', put('c/c.md'), false],
    ['a chapter is removed', (cwd) => rmSync(join(cwd, 'c/b.md')), false],
    ['an image changes', put('img/p.svg'), false],
    ['a nearer image appears', put('c/img/p.svg'), false],
    ['a style sheet changes', put('s.css'), false],
    ['hidden settings appear', put('.gitbook.yaml'), false],
    ['a file is saved as it was', put('a.md', FILES['a.md']), true],
    ['the book is built', put('dist/book.epub'), true],
    ['the book is built beside itself', put('book.epub'), true],
    ['an editor leaves a swap file', put('.a.md.swp'), true],
  ])('when %s', async (_, change, unchanged) => {
    const cwd = folderWith(FILES);
    const { inputs, prepared } = await loadManuscript('.', { cwd });
    expect(prepared).toBeDefined();
    change(cwd);
    expect(await inputsUnchanged(inputs)).toBe(unchanged);
  });

  test.each(['.', 'a.md'])('of %s hold while nothing changes, with listed chapters', async (path) => {
    const cwd = folderWith({ ...FILES, 'codexis.yaml': 'chapters: [a.md, c/b.md]' });
    const { inputs } = await loadManuscript(path, { cwd });
    expect(await inputsUnchanged(inputs)).toBe(true);
  });

  test('of a lone file include the settings that are not beside it yet', async () => {
    const cwd = folderWith({ 'a.md': 'Text.' });
    const { inputs } = await loadManuscript('a.md', { cwd });
    put('codexis.yaml')(cwd);
    expect(await inputsUnchanged(inputs)).toBe(false);
  });
});

test('a diagnostic gets the start of its line', async () => {
  const cwd = folderWith({ 'a.md': `one\r\n\x1b[2Jtwo\r\n${'x'.repeat(999)}` });
  const found = [2, 3, 4].map((line) => ({ file: 'a.md', line }));
  const shown = await withSourceLines([...found, { file: 'gone.md', line: 1 }], { cwd });
  expect(shown.map(({ source }) => source)).toEqual([
    '\uFFFD[2Jtwo',
    `${'x'.repeat(200)}…`,
    undefined,
    undefined,
  ]);
});

test('any settings give a book or an error', async () => {
  const words =
    `title author chapters part margins top fonts body css cover date lang trim leading print __proto__ text name a.md * &a *a ? ! !!binary ~ 0 1in ../ " ' [ ] { } , | > # % --- ... \0`.split(
      ' ',
    );
  const pieces = fc.array(fc.constantFrom(...words, ': ', ': ', ':\n  ', '\n', '\n', '\n- ', ' '), {
    maxLength: 14,
  });
  const property = fc.asyncProperty(
    pieces,
    fc.constantFrom('codexis.yaml', 'book.json', 'SUMMARY.md', 'a.md'),
    async (parts, name) => {
      const text = name === 'a.md' ? `---\ntitle: ${parts.join('')}\n---\nText.` : parts.join('');
      const { prepared, diagnostics } = await read({ 'a.md': 'Text.', [name]: text });
      expect(prepared === undefined).toBe(hasErrors(diagnostics));
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 400 });
});
