import { describe, expect, test } from 'vitest';
import { readingOrder } from '../../src/book/reading-order.js';
import { plainText } from '../../src/book/walk.js';
import { print } from '../../src/formats/print/format.js';
import { describeWith } from '../support/needs.js';
import { pdfWords } from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="60"><rect width="40" height="60"/></svg>';
const CHAPTERS = [1, 2, 3].map((number) => `# Chapter ${number}\n\nThe tide went out.\n`).join('\n');
const ALSO_BY = '# Also by A. Writer\n\n*Ebb*\n\n*Flood*\n\n';
const FRONTISPIECE = '# Frontispiece\n\n![The quay](a.svg)\n\n';
const PRAISE = '# Praise for Salt\n\n"Briny."\n— The Pilot\n\n"Deep."\n\n— The Diver\n\n';

const read = (front, { settings = '', back = '', story = CHAPTERS } = {}) =>
  preparedBook({
    'book.md': `---\ntitle: Salt\nrights: Mine.\n${settings}---\n\n${front}${story}\n${back}`,
    'a.svg': PICTURE,
  });

const orderOf = ({ book }) =>
  readingOrder(book)
    .map(({ kind, section }) => (section ? `own ${section.page ?? section.role}` : kind))
    .join(', ')
    .replace(/(own chapter(, )?){3}/, (_, __, comma = '') => `story${comma}`);

describe('the order of the matter', () => {
  test.each([
    ['', {}, 'title-page, copyright, contents, story'],
    ['', { settings: 'half-title: true\n' }, 'half-title, title-page, copyright, contents, story'],
    [
      `${ALSO_BY}# Dedication\n\nFor Tom.\n\n# Copyright\n\nOurs.\n\n`,
      {},
      'half-title, own also-by, title-page, own copyright, own dedication, contents, story',
    ],
    [ALSO_BY, { settings: 'half-title: false\n' }, 'own also-by, title-page, copyright, contents, story'],
    [
      PRAISE + FRONTISPIECE,
      {},
      'own praise, half-title, own frontispiece, title-page, copyright, contents, story',
    ],
    [
      '::: also-by\nEbb\n:::\n\n![The quay](a.svg){.frontispiece}\n\n',
      {},
      'half-title, own also-by, own frontispiece, title-page, copyright, contents, story',
    ],
    [
      `# Title Page\n\n${ALSO_BY}`,
      { settings: 'half-title: true\n' },
      'half-title, title-page, copyright, own also-by, contents, story',
    ],
    ['# Title Page\n\n![Salt](a.svg)\n\n', {}, 'own title-page, copyright, contents, story'],
    [
      '# Preface\n\nWords.\n\n# Contents\n\n# Copyright\n\nOurs.\n\n',
      {},
      'title-page, own copyright, own preface, contents, story',
    ],
    ['', { back: '# Contents\n' }, 'title-page, copyright, story, contents'],
    [
      '',
      { back: `${ALSO_BY}# Copyright\n\nOurs.\n` },
      'title-page, own copyright, contents, story, own also-by',
    ],
    ['', { back: '# Copyright {.backmatter}\n\nOurs.\n' }, 'title-page, contents, story, own copyright'],
  ])('%j with %j', async (front, options, order) => {
    expect(orderOf(await read(front, options))).toBe(order);
  });
});

describe('displayed pages', () => {
  test.each(['*Ebb*\n\n*Flood*', '*Ebb*\n*Flood*', '*Ebb*\\\n*Flood*', '- *Ebb*\n- *Flood*'])(
    'the other books are set alike, when typed as %j',
    async (titles) => {
      const [{ blocks, listed }] = (await read(`# Also by A. Writer\n\n${titles}\n\n`)).book.sections;
      expect(blocks.map(({ kind, role, inlines }) => [kind, role, plainText(inlines)])).toEqual([
        ['paragraph', undefined, 'Ebb'],
        ['paragraph', undefined, 'Flood'],
      ]);
      expect(listed).toBe(false);
    },
  );

  test('each review has its source', async () => {
    const [{ blocks }] = (await read(PRAISE)).book.sections;
    expect(blocks.map(({ role, attribution }) => [role, plainText(attribution)])).toEqual([
      ['praise', '— The Pilot'],
      ['praise', '— The Diver'],
    ]);
  });

  test('a poem of praise is no page of reviews', async () => {
    const [poem] = (await read('# Praise for the Rain\n\n| It falls\n| and falls\n\n')).book.sections;
    expect(poem.page).toBeUndefined();
  });

  test("the author's picture is a portrait, and the publisher's mark is among the images", async () => {
    const { book } = await read('', {
      settings: 'publisher-logo: a.svg\n',
      back: '# About the Author\n\n![A. Writer](a.svg)\n',
    });
    expect(book.sections.at(-1).blocks[0].role).toBe('portrait');
    expect(book.images[book.logo.asset].name).toBe('a.svg');
  });
});

describeWith(['pdftotext'], 'in print', () => {
  const pagesOf = async (prepared) =>
    (await pdfWords((await render(print, prepared)).path)).map(({ words }) =>
      words
        .map(({ text }) => text)
        .join('')
        .toLowerCase(),
    );

  test('a frontispiece faces the title, and the copyright is behind it', async () => {
    const pages = await pagesOf(await read(ALSO_BY + FRONTISPIECE));
    expect(pages.slice(0, 6)).toEqual(['salt', '', 'alsobya.writerebbflood', 'thequay', 'salt', 'saltmine.']);
  });

  test.each([
    ['', {}, false],
    ['', { story: CHAPTERS.replace('Chapter 2', 'Chapter 2: Ebb') }, true],
    ['', { settings: 'printed-contents: always\n' }, true],
    ['', { settings: 'contents-depth: 1\n' }, true],
    ['# Contents\n\n', {}, true],
  ])('contents of bare numbers: %j with %j', async (front, options, printed) => {
    const pages = await pagesOf(await read(front, options));
    expect(pages.some((text) => text.startsWith('contents'))).toBe(printed);
  });
});
