import { describe, expect, test } from 'vitest';
import { loadManuscript } from '../../src/manuscript/load.js';
import { bookName } from '../../src/manuscript/project/name.js';
import { readSummary } from '../../src/manuscript/project/summary.js';
import { folderWith } from '../support/folder.js';
import { describeWith, shared } from '../support/needs.js';
import { blocksOf, placesOf, proseOf, titlesOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

/** Files whose headings are their own names. */
const named = (...names) =>
  Object.fromEntries(names.map((name) => [name, `# ${name.replace(/\.\w+$/, '')}\n\nText.\n`]));

describe('a plain folder', () => {
  test('is read in natural order, without generated or hidden files', async () => {
    const kept = ['README.md', 'c1.md', 'C2.markdown', 'c2/a.md', 'c2/b.md', 'c10 end.MD'];
    const prepared = await preparedBook(
      named(...kept, 'dist/x.md', 'node_modules/p/x.md', '.draft.md', '.git/x.md', 'x.txt'),
    );
    expect(titlesOf(prepared)).toEqual(['README', 'c1', 'C2', 'c2/a', 'c2/b', 'c10 end']);
  });

  test.each([
    ['1. Ebb', '2. Flood'],
    ['Ebb', 'Flood', 'Neap'],
  ])('says when a preface follows chapters such as %j', async (...titles) => {
    const chapters = Object.fromEntries(
      titles.map((title, index) => [`c${index}.md`, `# ${title}\n\nText.`]),
    );
    const codes = async (name) =>
      (await read({ ...chapters, [name]: '# Preface\n\nText.' })).diagnostics.map(({ code }) => code);
    expect([await codes('a.md'), await codes('preface.md')]).toEqual([[], ['file-order']]);
  });

  test.each([
    ['prologue.md', 'Prologue', ['file-order']],
    ['afterword.md', 'Afterword', ['file-order']],
    ['00-about.md', 'About the Author', []],
  ])('says whether %s is out of its place', async (name, title, codes) => {
    const { diagnostics } = await read({ 'ch1.md': '# Chapter 1\n\nText.', [name]: `# ${title}\n\nText.` });
    expect(diagnostics.map(({ code }) => code)).toEqual(codes);
  });

  test('says when that order puts an appendix first or a preface last', async () => {
    const files = {
      'appendix.md': '# Appendix A: Tables\n\nText.',
      'ch1.md': '# Chapter 1: Ebb\n\nText.',
      'preface.md': '# Preface\n\nText.',
    };
    expect((await read(files)).diagnostics).toMatchObject([
      { code: 'file-order', severity: 'info', file: 'appendix.md', line: 1 },
      { code: 'file-order', file: 'preface.md' },
    ]);
    const listed = { ...files, 'codexis.yaml': 'chapters: [appendix.md, ch1.md, preface.md]' };
    expect((await read(listed)).diagnostics).toEqual([]);
    const numbered = { '1.md': files['preface.md'], '2.md': files['ch1.md'], '3.md': files['appendix.md'] };
    expect((await read(numbered)).diagnostics).toEqual([]);
  });

  test('is called by its name, as its first heading spells that', async () => {
    const titleOf = async (heading) => {
      const cwd = folderWith({ 'the-tide/a.md': `# ${heading}\n\nText.`, 'the-tide/b.md': '# B\n\nText.' });
      return (await loadManuscript('the-tide', { cwd })).prepared.book.metadata.title;
    };
    expect([await titleOf('The Tide'), await titleOf('Ebb')]).toEqual(['The Tide', 'the-tide']);
  });

  test('leaves headings out of very long contents, unless they are asked for', async () => {
    const depthOf = async (headings, settings = '') => {
      const text = `# A\n\n${'## Step\n\nText.\n\n'.repeat(headings)}`;
      const files = { 'codexis.yaml': `theme: technical\n${settings}`, 'a.md': text, ...named('b.md') };
      return (await preparedBook(files)).settings.design.contentsDepth;
    };
    expect([await depthOf(300), await depthOf(400), await depthOf(400, 'toc-depth: 2')]).toEqual([2, 1, 2]);
  });

  test('gives the same book whether or not its accents are apart from their letters', async () => {
    const text = '---\ntitle: Zoë\nauthor: Noël\nlang: fr\n---\n\n# Été\n\n[Déjà](#été), *й*, が and 한글.';
    expect((await preparedBook(text.normalize('NFD'))).book).toEqual((await preparedBook(text)).book);
    const asTyped = '`e\u0301` \uF900 \u05D1\u05BC\u05B0';
    expect(proseOf(await preparedBook(asTyped))).toContain(asTyped.replaceAll('`', ''));
  });

  test('takes its metadata from the first file', async () => {
    const prepared = await preparedBook({ 'a.md': '---\ntitle: Book\n---\n# A', ...named('b.md') });
    expect([prepared.book.metadata.title, ...titlesOf(prepared)]).toEqual(['Book', 'A', 'b']);
  });

  test.each([
    ['metadata.yaml', '---\ntitle: Book\ndocumentclass: book\n...\n'],
    ['metadata.yaml', '---\ntitle: Book\n---\n'],
    ['meta.md', '---\ntitle: Book\n---\n'],
  ])('or from %s', async (name, text) => {
    const prepared = await preparedBook({ [name]: text, ...named('a.md', 'b.md') });
    expect([prepared.book.metadata.title, ...titlesOf(prepared)]).toEqual(['Book', 'a', 'b']);
  });

  test('whose files each have a title is not named after the first', async () => {
    const prepared = await preparedBook({
      'a.md': '---\ntitle: Ebb\nlang: de\n---\nOne.',
      'b.md': '---\ntitle: Flood\n---\nTwo.',
    });
    expect(titlesOf(prepared)).toEqual(['Ebb', 'Flood']);
    expect(prepared.book.metadata).toMatchObject({ title: expect.stringMatching(/^f-/), lang: 'de' });
  });

  test('in an Obsidian vault has its chapters named after their files', async () => {
    const files = { '.obsidian/app.json': '', '01 Ebb.md': 'One.', '02 Flood.md': 'Two.' };
    expect(titlesOf(await preparedBook(files))).toEqual(['Ebb', 'Flood']);
  });

  test('may have a chapter called SUMMARY.md', async () => {
    expect(titlesOf(await preparedBook(named('a.md', 'SUMMARY.md')))).toEqual(['a', 'SUMMARY']);
  });
});

describe('codexis.yaml', () => {
  test('lists files, folders, patterns and parts', async () => {
    const yaml = 'chapters:\n- m/z.md\n- part: First\n  chapters: [m/]\n- n\\x*.md\n';
    const prepared = await preparedBook({
      'codexis.yaml': yaml,
      ...named('m/z.md', 'm/a.md', 'n/x10.md', 'n/x9.md', 'n/y.md'),
    });
    expect(titlesOf(prepared)).toEqual(['m/z', 'First', 'm/a', 'n/x9', 'n/x10']);
  });

  test('names the line of each chapter that is missing or repeated', async () => {
    const manuscript = await read({
      'codexis.yaml': 'chapters:\n- one.md\n- Two.md\n- one.md\n- x*.md',
      ...named('one.md', 'two.md'),
    });
    expect(placesOf(manuscript)).toEqual([
      'codexis.yaml:3 missing-file',
      'codexis.yaml:4 skipped-entry',
      'codexis.yaml:5 missing-file',
    ]);
    expect(manuscript.diagnostics[0].hint).toBe('Did you mean "two.md"?');
  });

  test.each([
    ['without chapters', '', 'Book'],
    ['that lists it', 'chapters: [a.md, b.md]', 'Book'],
    ['but not one of another book', 'chapters: [b.md]', 'a'],
  ])('beside a lone file applies: %s', async (_, chapters, title) => {
    const cwd = folderWith({
      'codexis.yaml': `title: Book\n${chapters}`,
      'a.md': 'Alone.',
      'b.md': 'Other.',
    });
    const { prepared } = await loadManuscript('a.md', { cwd });
    expect([prepared.book.metadata.title, proseOf(prepared)]).toEqual([title, 'Alone.']);
  });

  test('stands for its folder', async () => {
    const cwd = folderWith({ 'my.book/codexis.yaml': '', ...named('my.book/a.md'), 'x.v2.md': '' });
    expect(
      await Promise.all(['my.book/codexis.yaml', 'my.book/', 'x.v2.md'].map((path) => bookName(path, cwd))),
    ).toEqual(['my.book', 'my.book', 'x.v2']);
    expect(proseOf((await loadManuscript('my.book/codexis.yaml', { cwd })).prepared)).toContain('Text.');
  });

  test.each([
    [
      'src/SUMMARY.md',
      { 'book.toml': '[book]\ntitle = "Book"', 'src/SUMMARY.md': '- [a](a.md)', ...named('src/a.md') },
    ],
    ['.gitbook.yaml', { '.gitbook.yaml': 'title: Book', 'SUMMARY.md': '- [a](a.md)', ...named('a.md') }],
    ['_quarto.yaml', { '_quarto.yaml': 'book:\n  title: Book\n  chapters: [a.md]', ...named('a.md') }],
    [
      'manuscript/Book.txt',
      { 'codexis.yaml': 'title: Book', 'manuscript/Book.txt': 'a.md', ...named('manuscript/a.md') },
    ],
  ])('of another tool, such as %s, stands for the whole project', async (path, files) => {
    const { prepared } = await loadManuscript(path, { cwd: folderWith(files) });
    expect(prepared.book.metadata.title).toBe('Book');
    expect(prepared.book.sections).toHaveLength(1);
  });

  test('may be front matter instead', async () => {
    const cwd = folderWith({
      'book.md': '---\ntitle: Book\nchapters: [b.md, a.md]\n---\n',
      ...named('a.md', 'b.md'),
    });
    expect(titlesOf((await loadManuscript('book.md', { cwd })).prepared)).toEqual(['b', 'a']);
  });
});

test('a summary gives order, depth, parts and matter', () => {
  const text = `# Summary
[Before](pre.md)
[Also](./also.md)

<!-- [Hidden](hidden.md) -->
# Part *One*
- [The \`A\`](a%20b.md)
    - [Sub](sub/c d.md)
    - [Place](a%20b.md#place)
    - [Draft]()
- [Web](https://example.org/)

---
[After](post.md)
`;
  const diagnostics = [];
  const entries = readSummary(text, '/b/SUMMARY.md', 'SUMMARY.md', (found) => diagnostics.push(found));
  expect(entries.map(({ at, depth, title, path, matter }) => [at.line, depth, title, path, matter])).toEqual([
    [2, 0, 'Before', '/b/pre.md', 'front'],
    [3, 0, 'Also', '/b/also.md', 'front'],
    [6, 0, 'Part *One*', undefined, undefined],
    [7, 0, 'The `A`', '/b/a b.md', undefined],
    [8, 1, 'Sub', '/b/sub/c d.md', undefined],
    [10, 1, 'Draft', undefined, undefined],
    [14, 0, 'After', '/b/post.md', 'back'],
  ]);
  expect(placesOf({ diagnostics })).toEqual(['SUMMARY.md:11 skipped-entry']);
});

test.each([
  ['### Summary', []],
  ['## Table of Contents', []],
  ['### Basics', ['Basics']],
])('under %s, a summary has the parts %j', (heading, parts) => {
  const entries = readSummary(`${heading}\n\n* [A](a.md)`, '/b/SUMMARY.md', 'SUMMARY.md', () => {});
  expect(entries.filter(({ kind }) => kind === 'part').map(({ title }) => title)).toEqual(parts);
});

describe('mdBook', () => {
  const SOURCE =
    'one\n// ANCHOR: all\ntwo\n// ANCHOR: in\nthree\n// ANCHOR_END: in\n// ANCHOR_END: all\nfour\n';
  const mdBook = (text, files = {}) => ({
    'book.toml': '',
    'src/SUMMARY.md': '- [A](a.md)',
    'src/a.md': `# A\n\n${text}\n`,
    'x.txt': SOURCE,
    ...files,
  });
  const codeOf = (prepared) =>
    blocksOf(prepared, 'code')[0].lines.map((line) => line.map(({ text }) => text).join(''));

  test('gives metadata, the source folder and the technical theme, and runs nothing', async () => {
    const toml =
      '[book]\ntitle = "T"\nauthors = ["A", "B"]\nlanguage = "fr"\nsrc = "text"\n\n[preprocessor.links]\n[preprocessor.x]\ncommand = "false"\n';
    const manuscript = await read({
      'book.toml': toml,
      'text/SUMMARY.md': '- [B](b.md)\n- [A](a.md)',
      ...named('text/a.md', 'text/b.md', 'text/c.md'),
    });
    expect(manuscript.prepared.book.metadata).toMatchObject({ title: 'T', authors: ['A', 'B'], lang: 'fr' });
    expect(manuscript.prepared.settings.design.paragraphs).toBe('spaced');
    expect(titlesOf(manuscript.prepared)).toEqual(['text/b', 'text/a']);
    expect(placesOf(manuscript)).toEqual(['book.toml:8 preprocessor-not-run']);
  });

  test.each([
    [':3', ['two']],
    [':8:', ['four']],
    ['::1', ['one']],
    [':3:5', ['two', '// ANCHOR: in', 'three']],
    [':8:99', ['four']],
    [':all', ['two', 'three']],
    [':in', ['three']],
  ])('includes x.txt%s', async (selector, lines) => {
    expect(codeOf(await preparedBook(mdBook(`\`\`\`\n{{#include ../x.txt${selector}}}\n\`\`\``)))).toEqual(
      lines,
    );
  });

  test.each([
    ['include', ['one']],
    ['rustdoc_include', ['one', 'three']],
  ])('of an anchor that opens twice, %s shows %j', async (directive, lines) => {
    const run = (line) => `// ANCHOR: here\n${line}\n// ANCHOR_END: here\n`;
    const book = mdBook(`\`\`\`rust\n{{#${directive} ../y.rs:here}}\n\`\`\``, {
      'y.rs': `${run('one')}two\n${run('three')}`,
    });
    expect(codeOf(await preparedBook(book))).toEqual(lines);
  });

  test('hides the rest of a rustdoc_include', async () => {
    expect(codeOf(await preparedBook(mdBook('```rust\n{{#rustdoc_include ../x.txt:in}}\n```')))).toEqual([
      'three',
    ]);
  });

  test('includes within a line, from an included file, and not when escaped', async () => {
    const files = { 'src/d/b.md': 'b {{ #include c.md }}', 'src/d/c.md': 'c\n' };
    expect(proseOf(await preparedBook(mdBook('a {{#include d/b.md}} d \\{{#include e.md}}', files)))).toBe(
      'A a b c d {{#include e.md}}',
    );
  });

  test('keeps the place of included lines, and of those after them', async () => {
    const prepared = await preparedBook(
      mdBook('{{#include b.md}}\n\nAfter.', { 'src/b.md': 'One.\n\nTwo.\n' }),
    );
    expect(blocksOf(prepared, 'paragraph').map(({ at }) => `${at.file}:${at.line}`)).toEqual([
      'src/b.md:1',
      'src/b.md:3',
      'src/a.md:5',
    ]);
  });

  const doubling = Object.fromEntries(
    Array.from({ length: 9 }, (_, n) => [`src/${n}.md`, `{{#include ${n + 1}.md}}\n`.repeat(9)]),
  );
  const chain = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`src/${n}.md`, `{{#include ${n + 1}.md}}`]),
  );

  test.each([
    ['{{#include gone.md}}', {}, 'src/a.md:3 missing-file'],
    ['{{#include ../x.txt:90:99}}', {}, 'src/a.md:3 bad-include'],
    ['{{#include b.md}}', { 'src/b.md': '\n{{#include a.md}}' }, 'src/b.md:2 include-cycle'],
    ['{{#include 0.md}}', { ...doubling, 'src/9.md': 'x' }, /limit-exceeded$/],
    ['{{#include 0.md}}', chain, 'src/9.md:1 limit-exceeded'],
    ['', { 'src/SUMMARY.md': '- [A](a.md)\n- [B](b.md)' }, 'src/SUMMARY.md:2 missing-file'],
    ['', { 'book.toml': '[book]\ntitle = T' }, 'book.toml:2 bad-syntax'],
  ])('refuses %j (%#)', async (text, files, expected) => {
    expect(placesOf(await read(mdBook(text, files)))).toEqual([expect.stringMatching(expected)]);
  });
});

describe('GitBook', () => {
  test('opens with its README, includes, and runs no plugin', async () => {
    const manuscript = await read({
      'book.json': '{\n\t"title": "T",\n\t"root": "./docs",\n\t"plugins": ["-search", "katex"]\n}',
      'docs/SUMMARY.md': '# Summary\n\n* [A](a.md)',
      'docs/README.md': '---\ndescription: Of this page\n---\n# Hello\n\n{% include "/p/x.md" %}',
      'docs/a.md': '# A\n\n```\n{% raw %}\n{% include "theirs.html" %}\n{% endraw %}\n```',
      'docs/p/x.md': 'Included.',
      'cover.jpg': '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>',
    });
    expect(placesOf(manuscript)).toEqual(['book.json:4 preprocessor-not-run']);
    expect(proseOf(manuscript.prepared)).toBe('Hello Included. A');
    expect(manuscript.prepared.book.metadata).toMatchObject({ title: 'T', cover: expect.any(String) });
    expect(manuscript.prepared.book.metadata.description).toBeUndefined();
  });
});

describeWith(['../shared'], 'the Nomicon', () => {
  test('is read whole', async () => {
    const { prepared } = await loadManuscript(shared('corpus/nomicon'));
    expect(prepared.book.metadata.title).toBe('The Rustonomicon');
    expect(prepared.book.sections).toHaveLength(63);
  });
});

describe('the files of a book', () => {
  test.each([
    ['*/ch-*-*.md', ['a/ch-1-x', 'b/ch-2-y']],
    ['**/ch-*', ['a/ch-1-x', 'b/ch-2-y', 'b/deep/ch-3', 'ch-4']],
    ['b/**', ['b/ch-2-y', 'b/deep/ch-3']],
    ['c*-*4.md', ['ch-4']],
  ])('may be named by the pattern %s', async (pattern, expected) => {
    const files = named('a/ch-1-x.md', 'a/other.md', 'b/ch-2-y.md', 'b/deep/ch-3.md', 'ch-4.md');
    expect(titlesOf(await preparedBook({ ...files, 'codexis.yaml': `chapters: ["${pattern}"]` }))).toEqual(
      expected,
    );
  });

  test("may be a part's page", async () => {
    const yaml = 'chapters: [{ part: sea.md, chapters: [ebb.md] }]';
    const { book } = await preparedBook({ ...named('sea.md', 'ebb.md'), 'codexis.yaml': yaml });
    expect(book.sections.map(({ role, depth }) => `${role} ${depth}`)).toEqual(['part 0', 'chapter 1']);
  });

  test('may each have their own language', async () => {
    const prepared = await preparedBook({
      'a.md': '---\nlang: en\n---\n# A\n\n"One"',
      'b.md': '---\nlang: de\n---\n# B\n\n"Zwei"',
      'c.md': '---\nlang: he\n---\n# C\n\nשלוש',
    });
    expect(prepared.book.sections.map(({ lang, direction }) => [lang, direction])).toEqual([
      [undefined, undefined],
      ['de', undefined],
      ['he', 'rtl'],
    ]);
    expect(proseOf(prepared)).toContain('“One” B „Zwei“');
  });

  test("may each repeat the book's title above their own", async () => {
    const prepared = await preparedBook({ 'a.md': '# Tides\n# Ebb\n\nA.', 'b.md': '# Tides\n# Flood\n\nB.' });
    expect([prepared.book.metadata.title, ...titlesOf(prepared)]).toEqual(['Tides', 'Ebb', 'Flood']);
  });

  test('are warned once of their links into a site beside the book', async () => {
    const { diagnostics } = await read('[a](../std/a.html)\n\n[b](../std/b/c.html#d)');
    expect(diagnostics).toMatchObject([{ code: 'dead-link', line: 1, repeats: [{ line: 3 }] }]);
  });
});
