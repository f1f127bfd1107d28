import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, loadBook } from '../../lib/index.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';
import { placesOf, proseOf } from '../support/outcome.js';
import { read } from '../support/read.js';

const [edition, todo] = [
  ...readFileSync(join(ROOT, 'docs/filters.md'), 'utf8').matchAll(/^```js\n(.*?)^```/gms),
].map(([, code]) => code);

test("the command runs the docs' examples, and its cache follows what a filter returns", async () => {
  const cwd = folderWith({
    'book.md': '# A\n\nThe %EDITION% edition.\n\nTODO: more.',
    'edition.mjs': edition,
    'todo.mjs': todo,
    'word.mjs': `import { readFileSync } from 'node:fs';
      export const source = async (text) => text.replace('The', readFileSync(new URL('word.txt', import.meta.url), 'utf8'));`,
  });
  const filters = ['edition', 'todo', 'word'].flatMap((name) => ['--filter', `./${name}.mjs`]);
  for (const word of ['Our', 'Their']) {
    writeFileSync(join(cwd, 'word.txt'), word);
    const { exitCode, stderr } = await codexis(
      ['build', 'book.md', '-f', 'html', '--cache-dir', 'cache', ...filters],
      { cwd },
    );
    expect(stderr).toMatch(/book\.md:5.*A note to yourself was left out\. \(filter todo\.mjs\)/s);
    expect(exitCode).toBe(0);
    const html = readFileSync(join(cwd, 'dist/book.html'), 'utf8').replace(/<[^>]*>/g, '');
    expect(html).toContain(`${word} second edition.`);
    expect(html).not.toContain('TODO');
  }
});

test('the library takes a filter as an object', async () => {
  const cwd = folderWith({ 'book.md': '# A\n\nText.' });
  const filters = [{ book: (book) => ({ ...book, metadata: { ...book.metadata, title: 'Filtered' } }) }];
  await build('book.md', { cwd, formats: ['html'], cache: false, filters });
  expect(readFileSync(join(cwd, 'dist/book.html'), 'utf8')).toContain('<title>Filtered');
  await expect(build('book.md', { cwd, filters, isolate: true })).rejects.toThrow(RangeError);
  await expect(loadBook('book.md', { cwd, filters, isolate: true })).rejects.toThrow(RangeError);
});

test("a book's own files cannot name a filter", async () => {
  const manuscript = await read({
    '_quarto.yml': 'filters: [./f.mjs]\nbook: { chapters: [a.md] }',
    'a.md': '---\nfilters: [./f.mjs]\nfilter: ./f.mjs\n---\n# A\n\nText.',
    'f.mjs': 'export const source = () => "# Ran";',
  });
  expect(proseOf(manuscript.prepared)).toBe('A Text.');
});

test('diagnostics keep their lines when a filter adds some, and included files are filtered too', async () => {
  const files = {
    '_quarto.yml': '',
    'a.qmd': '# A\n\n[x](#gone)\n\n{{< include b.txt.md >}}',
    'b.txt.md': 'old',
  };
  const filters = [
    { source: (text, { file }) => text.replace('# A', '# A\n\nNew.\n\nLines.').replace('old', file) },
  ];
  const manuscript = await read({ ...files, '_quarto.yml': 'book: { chapters: [a.qmd] }' }, { filters });
  expect(proseOf(manuscript.prepared)).toBe('A New. Lines. x b.txt.md');
  expect(placesOf(manuscript)).toEqual(['a.qmd:3 dead-link']);
});

test.each([
  [
    'export function book() {\n  throw new Error("no tide");\n}',
    /^f\.mjs:2 The filter f\.mjs failed: no tide\.$/,
  ],
  ['export const source = async () => { throw "no"; };', /f\.mjs failed on a\.md: no\./],
  ['export const source = () => {};', /f\.mjs returned no text for a\.md/],
  ['export const book = () => {};', /f\.mjs returned a malformed Book: book must be an object/],
  ['export const other = 1;', /f\.mjs has no function called "source" or "book"/],
  ['export const = ;', /f\.mjs cannot be loaded/],
  [undefined, /f\.mjs cannot be loaded: there is no such file/],
])('the module %j is an error that names it', async (code, message) => {
  const { prepared, diagnostics } = await read(
    { 'a.md': '# A\n\nText.', ...(code && { 'f.mjs': code }) },
    { filters: ['./f.mjs'] },
  );
  expect(prepared).toBeUndefined();
  expect(diagnostics.map(({ code }) => code)).toEqual(['filter-failed']);
  expect(`${diagnostics[0].file}:${diagnostics[0].line} ${diagnostics[0].message}`).toMatch(message);
});

const at = { file: 'book.md', line: 1 };
const paragraph = (inline) => (section) => section.blocks.push({ kind: 'paragraph', at, inlines: [inline] });

test.each([
  [(section) => section.blocks.push({ kind: 'marquee', at }), 'blocks[2].kind must be a kind of node'],
  [(section) => section.blocks.push({ kind: 'paragraph', at }), 'blocks[2].inlines must be an array'],
  [paragraph({ kind: 'text', text: '\0' }), 'must be text without control characters'],
  [paragraph({ kind: 'anchor', id: 'a' }), 'the id "a" is used twice'],
  [paragraph({ kind: 'link', target: { id: 'gone' }, children: [] }), 'leads to "gone"'],
  [paragraph({ kind: 'link', target: { url: 'javascript:a' }, children: [] }), 'of a safe kind'],
  [paragraph({ kind: 'image', at, asset: 'constructor', alt: '' }), "is not one of the book's"],
  [paragraph({ kind: 'inline-math', tex: 'x', mathml: '<math>' }), 'well-formed <math>'],
  [(section) => section.blocks.shift(), 'refers to the note'],
  [(section) => section.blocks[1].columns.push('end'), 'not as wide as its columns'],
  [(section) => section.blocks.push(section), 'circular'],
])('a malformed Book is refused (%#)', async (spoil, message) => {
  const book = (given) => {
    spoil(given.sections[0]);
    return given;
  };
  const { diagnostics } = await read('# A\n\nText.^[Note.]\n\n|a|\n|-|', { filters: [{ book }] });
  expect(diagnostics).toMatchObject([{ code: 'filter-failed', message: expect.stringContaining(message) }]);
});

test('a filter keeps fields that the check does not know, and its new title reaches the opener', async () => {
  const book = (given) => {
    Object.assign(given.sections[0], { title: [{ kind: 'text', text: 'Flood' }], mood: { calm: true } });
    return given;
  };
  const { prepared } = await read('---\nnumber-sections: true\n---\n# Ebb\n\nText.\n\n# B', {
    filters: [{ book }],
  });
  expect(prepared.book.sections[0]).toMatchObject({
    mood: { calm: true },
    opener: { label: 'Chapter 1', title: [{ text: 'Flood' }] },
  });
});

test.each(['fixtures/novel', 'fixtures/technical', 'test/golden/specimen'])(
  '%s passes through a filter unchanged',
  async (name) => {
    const cwd = ROOT;
    const plain = await loadManuscript(name, { cwd });
    const filtered = await loadManuscript(name, { cwd, filters: [{ book: (book) => book }] });
    expect(filtered.diagnostics).toEqual(plain.diagnostics);
    expect(filtered.prepared.book).toEqual(plain.prepared.book);
  },
);
