// The built-in AZW3 writer. What other programs read in its file is compared with the Kindle EPUB that it was given.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { execa } from 'execa';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { menuEntries } from '../../src/formats/azw3/file/menu.js';
import { textRecords } from '../../src/formats/azw3/file/text-records.js';
import { azw3 } from '../../src/formats/azw3/format.js';
import { layOutFlows } from '../../src/formats/azw3/text/flows.js';
import { kindleEpub } from '../../src/formats/epub/format.js';
import {
  openWithLingo,
  readingOf,
  readWithCalibre,
  readWithLingo,
  readWithMobitool,
  unpackWithMobitool,
} from '../support/azw3.js';
import { folderWith } from '../support/folder.js';
import { preparedBookAt, shownTexts } from '../support/kindle-books.js';
import { describeWith, ROOT, shared } from '../support/needs.js';
import { randomBook } from '../support/random-book.js';
import { render } from '../support/render.js';

async function write(manuscript) {
  const prepared = await preparedBookAt(manuscript);
  const epub = await render(kindleEpub, prepared);
  const inputs = { 'kindle-epub': epub };
  const { path, textLength, diagnostics } = await render(azw3, prepared, { inputs, kindleVia: 'builtin' });
  expect(diagnostics).toEqual([]);
  const zipped = unzipSync(readFileSync(epub.path));
  const file = (name) => Buffer.from(zipped[`OEBPS/${name}`]);
  const spine = [
    ...file('content.opf')
      .toString()
      .matchAll(/idref="([^"]+)"/g),
  ];
  const reading = readingOf(spine.map(([, name]) => [name, file(name).toString()]));
  return { path, textLength, book: prepared.book, epub: epub.path, file, reading };
}

const once = (make) => {
  const kept = {};
  return () => {
    kept.made ??= make();
    return kept.made;
  };
};
const fromFiles = (files) => write(join(folderWith(files), 'book.md'));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

/** Everything in it is longer than a fragment, and its characters are of every length. */
const LONG_THINGS = `---
title: Long & <things>
---

# Начало {#start}

[prose](#prose), [script](#script), [code](#code), [list](#list), [end](#конец), [web](https://example.com/?a=1&b=é).[^long]

## Prose {#prose}

${times(1500, (n) => (n % 40 ? `wörd${n} ` : `[*link${n}*]{#w${n}} [back](#w${n - (n % 400)}) `))}

## Script {#script}

${times(2500, () => '潮汐𠮷&é')}

~~~ {#code}
${times(900, (n) => `if (a${n} < b && c) {}\n`)}~~~

::: {#list}
${times(300, (n) => `- item ${n} [up](#start)\n  - *inner ${n}*\n`)}
:::

| A | B |
|---|---|
${times(300, (n) => `| left ${n} | [right](#tbl-long) |\n`)}
: Long {#tbl-long}

# Конец {#конец}

The end.

[^long]: ${times(2000, (n) => `note${n} `)}
`;

/** Its menu's rows and titles each need more than one record. */
const LONG_MENU = times(
  30,
  (chapter) =>
    `# Tide ${chapter}\n\n${times(120, (n) => `## Hour ${n} of the tide numbered ${chapter}\n\nText.\n\n`)}`,
);

const SPECIMEN = once(() => write(join(ROOT, 'test/golden/specimen/book.md')));
const LONG = once(() => fromFiles({ 'book.md': LONG_THINGS }));
const MENU = once(() =>
  fromFiles({ 'book.md': `---\ntitle: Hours\ncontents-depth: 2\n---\n\n${LONG_MENU}` }),
);

const OWN_BOOKS = [
  ['the specimen', SPECIMEN],
  ['a book of long things', LONG],
  ['a book with a long menu', MENU],
  ...fc
    .sample(randomBook, { seed: 20, numRuns: 2 })
    .map(({ files }, index) => [`generated book ${index + 1}`, once(() => fromFiles(files))]),
];
const CORPUS = ['nomicon', 'hamlet.md', 'moby-dick.md'].map((name) => [
  name,
  once(() => write(shared('corpus', name))),
]);

for (const [reader, needs, read] of [
  ['mobi-parser', [], readWithLingo],
  ['mobitool', ['mobitool'], readWithMobitool],
  ['Calibre', ['calibre-debug'], readWithCalibre],
]) {
  const findsEverythingIn = (books) => () =>
    it.each(books)('every word, picture and link of %s', async (_, written) => {
      const { path, reading } = await written();
      const found = readingOf(await read(path));
      expect(found.words).toEqual(reading.words);
      expect(found.pictures).toEqual(reading.pictures);
      expect(found.links).toEqual(reading.links);
    });
  describeWith(needs, `${reader} finds`, findsEverythingIn(OWN_BOOKS));
  describeWith([...needs, '../shared'], `${reader} finds, in the corpus,`, findsEverythingIn(CORPUS));
}

describe('the file', () => {
  it('is compared with a reading that has the text of the book, and links that lead somewhere', async () => {
    const { book, reading } = await LONG();
    const text = reading.words.join('');
    expect(shownTexts(book).filter((piece) => !text.includes(piece.replace(/\s/g, '')))).toEqual([]);
    expect(reading.links.length).toBeGreaterThan(600);
    expect(reading.links.filter(([, to]) => typeof to !== 'number')).toEqual([
      [expect.any(Number), expect.stringContaining('example.com')],
    ]);
  });

  it('reports a link that leads nowhere', () => {
    const bytes = Buffer.from('<html><body><p><a href="#lost">Text</a></p></body></html>');
    const reported = [];
    layOutFlows({ documents: [{ name: 'a.xhtml', bytes }], styleSheets: [] }, [], (found) =>
      reported.push(found),
    );
    expect(reported).toMatchObject([{ code: 'dead-link', message: expect.stringContaining('#lost') }]);
  });

  it.each([
    [/(?<=kindle:pos:fid:)0/, 'V', /link that leads outside/],
    [/(?<=:off:)0/, 'V', /link that leads outside/],
    [/(?<=kindle:embed:)0(?=\w+\?mime)/, 'V', /lacks a picture/],
    [/(?<=FDST.{12})\0/s, 'V', /does not cover its text/],
    [/\0(?=.{11}(?<!BOOK)MOBI)/s, 'V', /lacks some of its text/],
  ])('does not pass its check when %s becomes %s', async (pattern, replacement, flaw) => {
    const { path, textLength } = await SPECIMEN();
    const damaged = Buffer.from(readFileSync(path, 'latin1').replace(pattern, replacement), 'latin1');
    expect(await azw3.verify(damaged, { textLength })).toMatch(flaw);
  });

  it('has the same bytes twice', async () => {
    const [first, second] = [await LONG(), await fromFiles({ 'book.md': LONG_THINGS })];
    expect(readFileSync(second.path).equals(readFileSync(first.path))).toBe(true);
  });

  it('has short fragments, each of whole elements and whole characters', async () => {
    const book = await openWithLingo((await LONG()).path);
    const utf8 = new TextDecoder('utf-8', { fatal: true });
    const fragments = book.getSpine().flatMap(({ skel, frags }) =>
      frags.map(({ offset, length, selector }) => {
        const start = skel.offset + skel.length + offset;
        const skeleton = utf8.decode(book.loadRaw(skel.offset, skel.offset + skel.length));
        expect(skeleton).toContain(` aid="${/'(\w+)'/.exec(selector)[1]}"`);
        expect(length).toBeLessThanOrEqual(8192);
        return utf8.decode(book.loadRaw(start, start + length));
      }),
    );
    expect(fragments.length).toBeGreaterThan(20);
    for (const fragment of fragments) parseXml(`<fragment>${fragment}</fragment>`);
  });

  it('has a nested menu, the places of "Go to", metadata and a cover', async () => {
    const { path, file } = await SPECIMEN();
    const book = await openWithLingo(path);
    const outline = (items) =>
      items.map(({ label, children }) => (children ? [label, outline(children)] : label));
    const [part] = outline(book.getToc());
    expect(part).toEqual([
      'Part One: The Harbour',
      ['Chapter 1. Slack Water', ['Chapter 2. Letters', ['Nora']], expect.stringMatching(/^Chapter 3/)],
    ]);
    const opens = ({ href }) => book.loadChapter(book.resolveHref(href).id).html;
    expect(opens(book.getToc()[0].children[1])).toContain('She wrote every week');
    const guide = Object.fromEntries(book.getGuide().map((place) => [place.type, opens(place)]));
    expect(guide).toEqual({
      text: expect.stringContaining('The Harbour'),
      'title-page': expect.stringContaining('A Specimen of Every Page'),
      toc: expect.stringContaining('contents-list'),
    });
    expect(book.getMetadata()).toMatchObject({
      title: 'The Tide Clerk: A Specimen of Every Page',
      author: ['A. N. Author'],
      publisher: 'Quay Press',
      language: 'en',
    });
    expect(readFileSync(book.getCoverImage()).equals(file('images/cover.jpg'))).toBe(true);
  });

  it('keeps a menu that fills several records', async () => {
    const menu = (await openWithLingo((await MENU()).path)).getToc();
    expect(menu.map(({ children }) => children.length)).toEqual(Array(30).fill(120));
    expect(menu.at(-1).children.at(-1).label).toContain('Hour 119 of the tide numbered 29');
  });
});

describeWith(['mobitool'], 'mobitool unpacks', () => {
  const font = readFileSync(join(ROOT, 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSerif.ttf'));
  const square = (n) =>
    sharp({ create: { width: 10 + n, height: 10, channels: 3, background: 'navy' } })
      .png()
      .toBuffer();
  const made = {};
  beforeAll(async () => {
    const pictures = await Promise.all(
      Array.from({ length: 40 }, async (_, n) => [`${n}.png`, await square(n)]),
    );
    const settings = 'title: ספר\nlang: he\nfonts: { body: own.ttf }\ncss: extra.css';
    const { path, file } = await fromFiles({
      ...Object.fromEntries(pictures),
      'own.ttf': font,
      'extra.css': 'p { letter-spacing: 0.07em }',
      'book.md': `---\n${settings}\n---\n\n# אחד\n\n${times(40, (n) => `![${n}](${n}.png) `)}`,
    });
    const folder = await unpackWithMobitool(path);
    const all = (pattern) => readdirSync(folder).filter((name) => pattern.test(name));
    Object.assign(made, { path, file, all, read: (name) => readFileSync(join(folder, name)) });
  });

  it('the right picture for each place, and a thumbnail', async () => {
    const markup = made
      .all(/\.html$/)
      .map(made.read)
      .join('');
    const sizes = (names) => Promise.all(names.map((name) => sharp(made.read(name)).metadata()));
    const shown = await sizes([...markup.matchAll(/<img src="([^"]+)"/g)].map(([, name]) => name));
    expect(shown.map(({ width }) => width)).toEqual(Array.from({ length: 40 }, (_, n) => 10 + n));
    expect((await sizes(made.all(/\.jpg$/))).map(({ height }) => height)).toEqual([470, 2160]);
  });

  it("the style sheet, and the author's font where that names it", () => {
    const css = made.read(made.all(/\.css$/)[0]).toString();
    const withoutUrls = (text) => text.replace(/url\(.*?\)/g, '');
    expect(css).toContain('letter-spacing:0.07em');
    expect(withoutUrls(css)).toBe(withoutUrls(made.file('style.css').toString()));
    expect(made.read(/url\((.*?)\)/.exec(css)[1]).equals(font)).toBe(true);
  });

  it('the language, and pages that turn to the left', async () => {
    const { stdout } = await execa('mobitool', ['-i', made.path]);
    expect(stdout).toMatch(/\(524\): he/);
    expect(stdout).toMatch(/\(527\): rtl/);
  });
});

// No reader but a Kindle looks at what trails a record of text, so Calibre's own file is the measure.
describeWith(['ebook-convert'], "given the text and menu of Calibre's file", () => {
  it.each([
    ['nested', (n) => 1 + ((n * n + (n >> 2)) % 3)],
    ['flat', () => 1],
  ])('the records of text are as Calibre cuts them, for a %s menu', async (kind, levelOf) => {
    let level = 0;
    const text = times(90, (n) => {
      level = Math.min(level + 1, levelOf(n));
      return `${'#'.repeat(level)} Tide ${n}\n\n${'é潮 '.repeat([3, 90, 2200, 20, 500][(n * 7) % 5])}\n\n`;
    });
    const { epub } = await fromFiles({ 'book.md': `---\ntitle: Tides\ncontents-depth: 3\n---\n\n${text}` });
    const folder = folderWith({ 'in.epub': readFileSync(epub) });
    const env = { QT_QPA_PLATFORM: 'offscreen' };
    await execa('ebook-convert', ['in.epub', 'out.azw3', '--dont-compress', '--no-inline-toc'], {
      cwd: folder,
      env,
    });

    const book = await openWithLingo(join(folder, 'out.azw3'));
    const starts = (items) =>
      items.map(({ label, offset, children = [] }) => ({
        title: label,
        href: offset,
        children: starts(children),
      }));
    const menu = menuEntries(
      starts(book.mobiFile.getNCX()),
      (absolute) => ({ absolute }),
      book.fdstTable[0][1],
    );
    expect(Math.max(...menu.map(({ depth }) => depth))).toBe(kind === 'flat' ? 0 : 2);
    const ours = textRecords(Buffer.from(book.loadRaw(0, book.fullRawLength)), menu);
    const theirs = ours.map((_, index) => Buffer.from(book.mobiFile.loadRecord(index + 1)));
    const trailers = (records) => records.map((record) => record.subarray(4090).toString('hex'));
    expect(trailers(ours)).toEqual(trailers(theirs));
  });
});
