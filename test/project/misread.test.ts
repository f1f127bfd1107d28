// Files that look like something else, and slips that must not cost a chapter or a word.
import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/book/walk.js';
import { proseOf, titlesOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

const CHAPTERS = { '1.md': '# Ebb\n\nOut.', '2.md': '# Flood\n\nIn.' };

describe('a stray heading', () => {
  test.each([
    ['### Chapter 1|## Stray|### Chapter 2|### Epilogue', 'Chapter 1|Stray|Chapter 2|Epilogue'],
    ['## Chapter 1|# Stray|Text.|### Chapter 2|## Chapter 3', 'Chapter 1|Stray|Chapter 2|Chapter 3'],
    ['### I|### II|## Stray|### III|### Interlude', 'I|II|Stray|III|Interlude'],
    ['# Ebb|# Flood|Text.|## Sub|## Chapter 3', 'Ebb|Flood|Chapter 3'],
    ['### Chapter 1|The boats lie down,\nThe gulls walk out.\n---|### Chapter 2', 'Chapter 1|Chapter 2'],
    ['# Chapter 1|# Chapter 2|# Notes|## Chapter 1|## Chapter 2', 'Chapter 1|Chapter 2|Notes'],
  ])('swallows no chapter in %j', async (text, titles) => {
    const prepared = await preparedBook(`---\ntitle: Tides\n---\n${text.replaceAll('|', '\n\nText.\n\n')}`);
    expect(titlesOf(prepared).join('|')).toBe(titles);
  });
});

describe("an author's own file is no other tool's project", () => {
  test.each([
    ['SUMMARY.md', '# Synopsis\n\nA girl goes to sea, see [the flood](2.md).'],
    ['SUMMARY.md', '# Synopsis\n\n- She sails in [the flood](2.md).\n- She comes home.'],
    ['SUMMARY.md', '# Synopsis\n\nA girl goes to sea, and is not heard of for years.\n\n[More](2.md)'],
    ['src/SUMMARY.md', '# Synopsis\n\nA girl goes to sea.'],
  ])('%s with %j', async (name, text) => {
    expect(titlesOf(await preparedBook({ ...CHAPTERS, [name]: text }))).toEqual(['Ebb', 'Flood', 'Synopsis']);
  });

  test('Book.txt with prose', async () => {
    const prepared = await preparedBook({ ...CHAPTERS, 'Book.txt': 'It was dark.\nThe tide was out.' });
    expect(titlesOf(prepared)).toEqual(['Ebb', 'Flood']);
  });

  test('but a summary may have a sentence above its list', async () => {
    const summary =
      'These are the chapters of the book, in the order of reading.\n\n- [B](2.md)\n- [A](1.md)';
    expect(titlesOf(await preparedBook({ ...CHAPTERS, 'SUMMARY.md': summary }))).toEqual(['Flood', 'Ebb']);
  });
});

test.each(['codexis.YAML', 'Codexis.yml', 'CODEXIS.YAML', 'codexis.yaml.txt', 'Metadata.yaml'])(
  '%s holds the settings',
  async (name) => {
    const { book } = await preparedBook({ ...CHAPTERS, [name]: 'title: Marées\nlang: fr' });
    expect(book.metadata).toMatchObject({ title: 'Marées', lang: 'fr' });
  },
);

test.each([
  ['lang: en\ntitle: "Tides\nauthor: A\ntrim: 6x9\n', 2],
  ['title: "Tides”\nlang: en\nauthor: "A"\ntrim: 6x9\n', 1],
  ["title: 'Tis Low Water\nlang: en\nauthor: O'Hara\n", 1],
  ['title: T\nauthor: [A, B\nlang: en\ntrim: 6x9\n', 2],
  ['title: T\nauthor:\n  - "A\n  - B\nlang: en\n', 3],
])('what is never closed in %j is reported where it opens', async (yaml, line) => {
  const { diagnostics } = await read({ ...CHAPTERS, 'codexis.yaml': yaml });
  expect(diagnostics).toMatchObject([
    { code: 'bad-syntax', line, message: expect.stringMatching(/never closed/) },
  ]);
});

test.each(['<div>', '<p>', '</li>', '<div class="x">', '<hr>', '<a>'])(
  '%s in a title is a word',
  async (tag) => {
    const title = `The ${tag} Element`;
    const { book } = await preparedBook(
      `---\ntitle: '${title}'\n---\n# On ${tag} *and* <i>more</i>\n\nText.`,
    );
    expect(book.metadata.title).toBe(title);
    expect(plainText(book.sections[0].title)).toBe(`On ${tag} and more`);
  },
);

test('<div> in a sentence is a word', async () => {
  expect(proseOf(await preparedBook('# A\n\nWrap it in a <div> first.'))).toContain(
    'Wrap it in a <div> first.',
  );
});

// A folder called "C:" stands for the drive, so that the path is found on any system but Windows.
describe.runIf(process.platform !== 'win32')('an image on a Windows drive', () => {
  test.each(['file:///C:/my%20art/a.svg', 'file:/C:/my%20art/a.svg', 'FILE://localhost/C%3A/my%20art/a.svg'])(
    'is found as %s',
    async (address) => {
      const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
      const { book } = await preparedBook({ 'a.md': `![A map](${address})`, 'C:/my art/a.svg': svg });
      expect(Object.keys(book.images)).toHaveLength(1);
    },
  );
});
