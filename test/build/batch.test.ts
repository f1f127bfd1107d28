import { expect, test } from 'vitest';
import { buildBatch, nameBooks } from '../../src/build/batch.js';
import { desk, installFaulty, STORY } from '../support/faulty.js';
import { folderWith } from '../support/folder.js';

const lib = await installFaulty();

test('a bad book does not stop the rest, and results come in the order given', async () => {
  const { build, list } = desk(lib, {
    'books/a.md': STORY,
    'books/b.md': '![Gone](gone.png)\n',
    'books/c.md': STORY,
    'folder/1.md': STORY,
  });
  const { exitCode, books, stderr } = await build('books/*.md folder/ none/*.md');
  expect(exitCode).toBe(3);
  expect(books.map(({ manuscript, status }) => `${manuscript} ${status}`)).toEqual([
    'books/a.md built',
    'books/b.md failed',
    'books/c.md built',
    'folder/ built',
    'none/*.md failed',
  ]);
  expect(list().filter((name) => name.endsWith('.text'))).toEqual(['a.text', 'c.text', 'folder.text']);
  expect(stderr).toMatch(/^\[5\/5\] /m);
  expect(stderr).toMatch(/^Built 3 of 5 books into dist in .*, 2 failed\.\n {2}\S+: text failed \(input\)/m);
});

test('a batch exits with 0 when all is built and with 1 when nothing is, and reuses its workers', async () => {
  const { build, starts } = desk(lib, Object.fromEntries([...'abcdef'].map((name) => [`${name}.md`, STORY])));
  expect((await build('*.md -j 2')).exitCode).toBe(0);
  expect(new Set(starts().map(({ pid }) => pid)).size).toBeLessThanOrEqual(2);
  expect((await build('a.md b.md -f absent')).exitCode).toBe(1);
});

test('two books with one name keep their own files', async () => {
  const { build, read } = desk(lib, { 'x/book.md': 'First.\n', 'y/book.md': 'Second.\n' });
  await build('*/book.md');
  expect(read('dist/x-book.text')).toContain('First.');
  expect(read('dist/y-book.text')).toContain('Second.');
});

test('a file whose name looks like a pattern is that file', async () => {
  const { build } = desk(lib, { '[a].md': STORY, 'a.md': STORY });
  expect((await build('[a].md')).formats.text.path).toBe('[a].text');
});

test.each([
  ['a.md ./a.md b.md', 'a b'],
  ['x/a.md y/A.md x-a.md', 'x-a-2 y-A x-a'],
  ['x/a.md x/a.markdown', 'x-a x-a-2'],
  ['x/a.md y/a.print.md', 'x-a y-a.print'],
  ['x/e\u0301.md y/\u00e9.md', 'x-e\u0301 y-\u00e9'],
])('%s are named %s', async (given, names) => {
  const books = await nameBooks(given.split(' '), folderWith(), ['.pdf', '.print.pdf']);
  expect(books.map(({ name }) => name).join(' ')).toBe(names);
});

test('books are taken only as others finish', async () => {
  const finishers = [];
  const builder = { submit: () => ({ result: new Promise((resolve) => finishers.push(resolve)) }) };
  const books = Array(1000).fill({ manuscript: 'a.md', name: 'a' });
  const heard = [];
  buildBatch(builder, { books, options: {}, inFlight: () => 3, onResult: (_, index) => heard.push(index) });
  expect(finishers).toHaveLength(3);
  finishers[1]();
  await expect.poll(() => heard).toEqual([1]);
  expect(finishers).toHaveLength(4);
});
