import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { defaultSettings } from '../../src/config/resolve.js';
import { parseTrim } from '../../src/config/trim.js';
import { loadWithPlaces } from '../../src/manuscript/load.js';
import { checkEpubContents, checkFileSize } from '../../src/stores/check-files.js';
import { checkCover, checkLanguage, checkMetadata } from '../../src/stores/check-listing.js';
import {
  checkColor,
  checkIngramLength,
  checkLength,
  checkMargins,
  checkPaper,
} from '../../src/stores/check-paperback.js';
import { runEpubcheck } from '../../src/stores/epubcheck.js';
import { mostPages } from '../../src/stores/page-limits.js';
import { adviseShortening } from '../../src/stores/shorten.js';
import { adviseVolumes } from '../../src/stores/volumes.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { resourcesOf } from '../support/render.js';

const LISTED = 'title: T\nauthor: A\nlang: en\ndescription: D\n';
const picture = (width, height, format = 'jpeg') =>
  sharp({ create: { width, height, channels: 3, background: 'navy' } })
    .toFormat(format)
    .toBuffer();
const outline = (findings) =>
  findings.map(({ rule, line, code }) => [rule?.store, line, code].filter(Boolean).join(' '));

async function bookWith(yaml, files = {}) {
  const cwd = folderWith({ 'codexis.yaml': yaml, 'a.md': 'Text.', ...files });
  const { manuscript, stated } = await loadWithPlaces('a.md', { cwd });
  return { ...manuscript.prepared, stated };
}

describe('the paperback', () => {
  test.each([
    ['6x9', {}, 828],
    ['6x9', { paper: 'cream' }, 776],
    ['6x9', { paper: 'cream', color: true }, 828],
    ['a5', { paper: 'groundwood' }, 812],
    ['8.25x6', {}, 800],
    ['a4', {}, 780],
    ['a4', { color: true }, 590],
    ['letter', {}, 590],
    ['8.25x11', { binding: 'hardcover' }, 550],
    ['royal', { binding: 'hardcover' }, 550],
    ['5x8', { binding: 'hardcover' }, undefined],
    ['9x12', {}, undefined],
    ['a6', {}, undefined],
  ])('at %s %j has at most %s pages', (trim, print, most) => {
    expect(mostPages(parseTrim(trim), { ...defaultSettings().print, ...print })).toBe(most);
  });

  test.each([
    ['trim: 6x9', 22, ['kdp page-count']],
    ['trim: 6x9', 24, []],
    ['trim: 6x9', 828, []],
    ['trim: 6x9', 830, ['kdp 1 page-count']],
    ['trim: 9x12', 100, ['kdp 1 trim-not-offered']],
    ['print: {binding: hardcover}', 74, ['kdp page-count']],
    ['print: {binding: hardcover}', 76, []],
    ['print: {binding: hardcover}', 552, ['kdp page-count']],
    ['trim: a5\nprint: {binding: hardcover}', 100, ['kdp 1 trim-not-offered']],
  ])('with %s and %i pages', async (yaml, pages, expected) => {
    const { settings, stated } = await bookWith(yaml);
    expect(outline(await checkLength(pages, settings, stated, async () => 'Shorten it.'))).toEqual(expected);
  });

  test.each([
    ['', 828, { inner: 0.875 }, []],
    ['', 828, { inner: 0.87 }, ['kdp narrow-margin']],
    ['', 100, { inner: 0.4 }, ['ingram narrow-margin']],
    ['margins: 1in', 100, { top: 0.3 }, ['ingram 1 narrow-margin']],
    ['margins:\n  outer: 0.3in', 100, { outer: 0.3 }, ['ingram 2 narrow-margin']],
    ['print: {bleed: true}', 100, { outer: 0.3 }, ['kdp narrow-margin', 'ingram narrow-margin']],
  ])('has its ink judged with %j at %i pages and %j', async (yaml, pages, near, expected) => {
    const { settings, stated } = await bookWith(yaml);
    const sides = Object.entries({ inner: 1, outer: 1, top: 1, bottom: 1, ...near });
    const margins = Object.fromEntries(
      sides.map(([side, inches]) => [side, { points: inches * 72, page: 3 }]),
    );
    expect(outline(checkMargins(pages, margins, settings, stated))).toEqual(expected);
  });

  test.each([
    ['white', 16, ['ingram page-count']],
    ['white', 18, []],
    ['white', 1200, []],
    ['white', 1202, ['ingram page-count']],
    ['cream', 1052, ['ingram page-count']],
  ])('at IngramSpark on %s paper with %i pages', async (paper, pages, expected) => {
    const { settings } = await bookWith(`print: {paper: ${paper}}`);
    expect(outline(checkIngramLength(pages, settings))).toEqual(expected);
  });

  test('may be on groundwood, and a hardcover may not', async () => {
    const { settings, stated } = await bookWith('print:\n  paper: groundwood');
    expect(checkPaper(settings, stated)).toEqual([]);
    settings.print.binding = 'hardcover';
    expect(outline(checkPaper(settings, stated))).toEqual(['kdp 2 paper-not-offered']);
  });

  test.each([
    ['hi', { print: true }, ['kdp 1 language-not-offered']],
    ['zh-Hant', { print: true }, ['kdp 1 language-not-offered']],
    ['hi', {}, []],
    ['lt', {}, ['kdp 1 language-not-offered']],
    ['pt-BR', { print: true }, []],
  ])('in %s as %j', async (lang, files, expected) => {
    const { book, stated } = await bookWith(`lang: ${lang}`);
    expect(outline(checkLanguage(book, stated, files))).toEqual(expected);
  });

  test('in colour is not what IngramSpark asks for', async () => {
    const { settings, stated } = await bookWith('print:\n  color: true');
    expect(outline(checkColor(settings, stated))).toEqual(['ingram 2 store-advice']);
  });

  test.each([
    ['print: {paper: cream}', 800, /^Set print.paper to white/],
    ['theme: large-print', 900, /^No trim .* 2 volumes/],
    ['', 900, /^No trim .* 2 volumes/],
  ])('is never advised settings that did not fit: %j', async (yaml, pages, advice) => {
    const { settings, stated } = await bookWith(yaml);
    expect(await adviseShortening(pages, settings, stated, async () => ({ pages, starts: [] }))).toMatch(
      advice,
    );
  });
});

test.each([
  [
    [
      [0, 10],
      [1, 500],
      [0, 600],
    ],
    '2 volumes of at most 600 pages, starting a new one at Page 600 (a.md:600)',
  ],
  [
    [
      [0, 10],
      [1, 500],
      [0, 900],
    ],
    '2 volumes of at most 510 pages, starting a new one at Page 500 (a.md:500)',
  ],
  [
    [
      [0, 10],
      [0, 990],
    ],
    '2 volumes or more',
  ],
])('volumes start with a part if they can, or else with a chapter (%#)', (places, advice) => {
  const starts = places.map(([depth, page]) => ({
    page,
    section: { depth, title: [{ kind: 'text', text: `Page ${page}` }], at: { file: 'a.md', line: page } },
  }));
  expect(adviseVolumes({ pages: 1000, starts }, 828)).toBe(advice);
});

describe('the listing', () => {
  test.each([
    ['', ['missing-metadata', 'missing-metadata', 'thin-metadata', 'thin-metadata']],
    [`${LISTED}isbn: 978-0-306-40615-7`, []],
    [`${LISTED}isbn: 0-8044-2957-X`, []],
    [`${LISTED}isbn: 978-0-306-40615-8`, ['5 bad-isbn']],
    [`${LISTED}identifier: urn:isbn:12345`, ['5 bad-isbn']],
  ])('with %j', async (yaml, expected) => {
    const { book, stated } = await bookWith(yaml);
    expect(outline(checkMetadata(book, stated, 'a'))).toEqual(expected);
  });

  test.each([
    [1600, 2560, 'jpeg', []],
    [1600, 2560, 'png', ['kdp 1 store-advice']],
    [625, 1000, 'jpeg', ['apple 1 cover-size']],
    [624, 1000, 'jpeg', ['kdp 1 cover-size', 'apple 1 cover-size']],
    [2000, 1500, 'jpeg', ['1 cover-shape']],
    [1400, 10_001, 'jpeg', ['kdp 1 cover-size']],
  ])('with a cover of %ix%i in %s', async (width, height, format, expected) => {
    const prepared = await bookWith('cover: c', { c: await picture(width, height, format) });
    expect(outline(await checkCover(prepared.book, prepared.stated, resourcesOf(prepared)))).toEqual(
      expected,
    );
  });

  test("an ebook for one store is judged by its listing cover, which is a JPEG of a size that's taken", async () => {
    const prepared = await bookWith('cover: c\nstore: kdp', { c: await picture(1400, 10_001, 'png') });
    expect(await checkCover(prepared.book, prepared.stated, resourcesOf(prepared))).toEqual([]);
  });

  test.each([
    ['', ['kdp 1 cover-color', 'apple 1 cover-color']],
    ['store: kdp', ['kdp 1 store-advice', 'apple 1 store-advice']],
  ])('with a CMYK cover and %j', async (yaml, expected) => {
    const c = await sharp(await picture(1400, 2100))
      .toColourspace('cmyk')
      .jpeg()
      .toBuffer();
    const prepared = await bookWith(`cover: c\n${yaml}`, { c });
    expect(outline(await checkCover(prepared.book, prepared.stated, resourcesOf(prepared)))).toEqual(
      expected,
    );
  });
});

test('files past the limits of stores', async () => {
  const epub = zipSync(
    {
      'a.xhtml': new Uint8Array(10_000_001),
      'big.jpg': await picture(2400, 2400),
      'ok.jpg': await picture(2000, 2800),
    },
    { level: 0 },
  );
  expect(outline(await checkEpubContents(epub))).toEqual(['kobo store-advice', 'apple file-too-large']);
  expect(outline([...checkFileSize('print', 651e6), ...checkFileSize('epub', 651e6)])).toEqual([
    'kdp file-too-large',
  ]);
});

describeWith(['epubcheck'], 'EPUBCheck', () => {
  test('has its errors passed on', async () => {
    const folder = folderWith({ 'bad.epub': zipSync({ mimetype: strToU8('application/epub+zip') }) });
    const { version, diagnostics } = await runEpubcheck(join(folder, 'bad.epub'));
    expect(version).toMatch(/^\d+\.\d+/);
    expect(diagnostics).toContainEqual(
      expect.objectContaining({ code: 'epubcheck-error', message: expect.stringContaining('container.xml') }),
    );
  });
});

describe('codexis check', () => {
  const env = { CODEXIS_EPUBCHECK: 'absent.jar' };
  const pages = (count) =>
    Array.from({ length: count }, (_, n) => `# Chapter ${n + 1}\n\nText.\n`).join('\n');
  async function check(cwd, ...flags) {
    const { stdout, exitCode, stderr } = await codexis(['check', '.', '--json', ...flags], { cwd, env });
    return { ...JSON.parse(stdout), exitCode, stderr };
  }

  test('passes a sound book, says what it did not check, and writes nothing', async () => {
    const cwd = folderWith({
      'codexis.yaml': `${LISTED}cover: c.jpg`,
      'a.md': pages(14),
      'c.jpg': await picture(1900, 2850),
    });
    const result = await check(cwd, '--strict');
    expect(result).toMatchObject({
      exitCode: 0,
      status: 'passed',
      stores: ['kdp', 'ingram', 'apple', 'kobo'],
      diagnostics: [{ severity: 'info', code: 'blank-spine' }],
    });
    expect(result.pages).toBeGreaterThanOrEqual(28);
    expect(result.notChecked.join('\n')).toMatch(/EPUBCheck did not run.*PDF\/X/s);
    expect(result.checked.join('\n')).not.toContain('EPUBCheck');
    expect(readdirSync(cwd).sort()).toEqual(['a.md', 'c.jpg', 'codexis.yaml']);
  });

  test('gives the printing cost, and a cheaper setting saves what it says', async () => {
    const checkWith = (yaml) =>
      check(folderWith({ 'codexis.yaml': `${LISTED}store: kdp\n${yaml}`, 'a.md': pages(70) }), '-f', 'print');
    const before = await checkWith('');
    const cents = 100 + 1.2 * before.pages;
    expect(before.printCost).toEqual({ amount: Math.round(cents) / 100, currency: 'USD' });
    expect(before.leastListPrice.amount).toBeCloseTo(2 * before.printCost.amount);
    const [best] = before.savings;
    expect(best.setting).toBe('chapter-start: any');
    const after = await checkWith(best.setting);
    expect(after.pages).toBe(best.pages);
    expect(before.printCost.amount - after.printCost.amount).toBeCloseTo(best.amount);
  });

  test('fails a wrap of the wrong size', async () => {
    const files = {
      'codexis.yaml': `${LISTED}cover-wrap: w.jpg`,
      'a.md': pages(14),
      'w.jpg': await picture(1300, 925),
    };
    const { exitCode, diagnostics } = await check(folderWith(files), '-f', 'print');
    expect(exitCode).toBe(1);
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
      { code: 'wrap-size', line: 5 },
    ]);
  });

  test('takes the cache flags', async () => {
    const cwd = folderWith({ 'codexis.yaml': LISTED, 'a.md': '# One\n\nText.' });
    await check(cwd, '-f', 'print', '--cache-dir', 'unused', '--no-cache');
    await check(cwd, '-f', 'print', '--cache-dir', 'used');
    expect(readdirSync(cwd).sort()).toEqual(['a.md', 'codexis.yaml', 'used']);
  });

  test("reports faults at their lines, with each store's rule", async () => {
    const text = '# One\n\n![](p.jpg){width=100%}\n\n### Deep\n\n[Gone](#gone)\n';
    const cwd = folderWith({
      'codexis.yaml': `${LISTED}isbn: 9780306406158\nmargins: {outer: 0.2in}`,
      'a.md': text,
      'p.jpg': await picture(200, 100),
    });
    const { exitCode, diagnostics, stderr } = await check(cwd, '--store', 'KDP');
    expect(exitCode).toBe(1);
    const places = diagnostics.map(({ file, line }) => `${file}:${line}`);
    expect(places.filter((place) => place.startsWith('a.md')).sort()).toEqual([
      'a.md:3',
      'a.md:3',
      'a.md:5',
      'a.md:7',
    ]);
    expect(stderr).toMatch(/^codexis.yaml:5: error: .*check digit would be 7/m);
    expect(diagnostics.flatMap(({ rule }) => rule ?? [])).toEqual(
      Array(2).fill(
        expect.objectContaining({
          store: 'kdp',
          asOf: expect.stringMatching(/^\d{4}/),
          source: expect.stringMatching(/^https:/),
        }),
      ),
    );
  });

  test('fails on a warning only with --strict, and makes no paperback for an ebook store', async () => {
    const cwd = folderWith({ 'codexis.yaml': LISTED, 'a.md': 'Text.' });
    const lenient = await check(cwd, '--store', 'kobo');
    expect([lenient.exitCode, lenient.pages]).toEqual([0, undefined]);
    expect((await check(cwd, '--formats', 'epub', '--strict')).exitCode).toBe(1);
  });

  test('fails for a book that cannot be read, and refuses an unknown store', async () => {
    const cwd = folderWith();
    expect(await check(cwd)).toMatchObject({
      exitCode: 1,
      checked: [],
      diagnostics: [{ code: 'empty-manuscript' }],
    });
    expect((await codexis(['check', '.', '--store', 'lulu'], { cwd })).exitCode).toBe(2);
  });

  test('gives advice for a book that is too long, and the advice works', async () => {
    const text = `# One\n\n${`${'The tide went out and the tide came in again. '.repeat(12)}\n\n`.repeat(520)}`;
    const cwd = folderWith({ 'a.md': `---\n${LISTED}font-size: 18\nmargins: 1.7in\n---\n${text}` });
    const { diagnostics } = await check(cwd, '--store', 'kdp', '-f', 'print');
    const tooLong = diagnostics.find(({ code }) => code === 'page-count');
    expect(tooLong.message).toContain('too long for 6x9');

    const advised = [...tooLong.hint.matchAll(/"(.*?)"/g)].map(([, line]) => line).join('\n');
    const after = await check(
      folderWith({ 'a.md': `---\n${LISTED}${advised}\n---\n${text}` }),
      '-f',
      'print',
    );
    expect(after).toMatchObject({ exitCode: 0, diagnostics: [] });
    expect(tooLong.hint).toContain(`${after.pages} pages`);
  });
});
