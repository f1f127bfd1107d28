import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { epubcheck, verapdf } from '../support/judges.js';
import { describeWith, ROOT } from '../support/needs.js';
import { epubPictures, htmlPictures, launchWithOwnFonts, pdfPictures } from './capture.js';
import { changedPixels, difference, pixelsOf, sheetOf, smallPng } from './compare.js';
import { GOLDEN_THEMES, isKept } from './themes.js';

const SPECIMEN = join(import.meta.dirname, 'specimen/book.md');
const PICTURES = join(import.meta.dirname, 'pictures');
const REVIEW = join(import.meta.dirname, 'review');
const RENEWING = Boolean(process.env.CODEXIS_RENEW_GOLDEN);

const THEMES = Object.keys(GOLDEN_THEMES);
const WHOLE_THEMES = THEMES.filter((theme) => GOLDEN_THEMES[theme] === 'every page');

/** Beside the themes, there are pictures of 200 varied formulas. */
const MATHEMATICS = 'mathematics';

function formulaBook() {
  const formulas = readFileSync(join(ROOT, 'test/math/formulas.txt'), 'utf8').trim().split('\n');
  const text = formulas.map(
    (tex, index) => `${index % 50 ? '' : `# Formulas from ${index + 1}\n\n`}$$${tex}$$`,
  );
  const settings = 'title: Mathematics\ncontents-depth: 0\nrunning-heads: chapter';
  return join(folderWith({ 'book.md': `---\n${settings}\n---\n\n${text.join('\n\n')}\n` }), 'book.md');
}

const builds = new Map();

/** The specimen in one format, from the shipped command, which runs once for each theme. */
async function built(theme, format) {
  if (!builds.has(theme)) {
    const out = folderWith();
    const [book, design] = theme === MATHEMATICS ? [formulaBook(), 'technical'] : [SPECIMEN, theme];
    const flags = ['--theme', design, '--formats', 'pdf,epub,html', '--out', out, '--strict', '--no-cache'];
    builds.set(theme, { out, run: codexis(['build', book, ...flags]) });
  }
  const { out, run } = builds.get(theme);
  const { exitCode, stderr } = await run;
  expect(exitCode, stderr).toBe(0);
  return join(
    out,
    readdirSync(out).find((name) => name.endsWith(`.${format}`)),
  );
}

/** Compares a format's pictures with the stored ones. Renewing rewrites only those that differ. */
async function expectGolden(theme, format, capture) {
  const pictures = await capture(await built(theme, format), (text) =>
    theme === MATHEMATICS ? /formulas/i.test(text) : isKept(theme, format, text),
  );
  expect(pictures.size).toBeGreaterThan(0);
  const [folder, review] = [join(PICTURES, theme), join(REVIEW, theme, format)];
  rmSync(review, { recursive: true, force: true });
  const save = (place, name, bytes) => {
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, name), bytes);
  };
  const stored = existsSync(folder) ? readdirSync(folder) : [];
  const unmatched = new Set(stored.filter((name) => name.startsWith(`${format}-`)));
  const faults = [];
  for (const [page, actual] of pictures) {
    const name = `${format}-${page}.png`;
    const fault = unmatched.delete(name)
      ? await difference(await pixelsOf(readFileSync(join(folder, name))), actual)
      : { words: 'is new' };
    if (!fault) continue;
    faults.push(`${name} ${fault.words}`);
    if (fault.picture) save(review, name, fault.picture);
    if (RENEWING) save(folder, name, await smallPng(actual));
  }
  for (const name of unmatched) {
    faults.push(`${name} is of no page`);
    if (RENEWING) rmSync(join(folder, name));
  }
  if (faults.length > 0) save(review, 'all.png', await sheetOf([...pictures.values()]));
  if (!RENEWING) expect(faults, `See ${review}. To accept: npm run golden -- ${theme}`).toEqual([]);
}

describeWith(['pdftoppm', 'pdftotext'], 'golden pages', () => {
  test.each(THEMES)('of %s in the PDF', (theme) => expectGolden(theme, 'pdf', pdfPictures));
  test(`of ${MATHEMATICS} in the PDF`, () =>
    expectGolden(MATHEMATICS, 'pdf', (path, wanted) => pdfPictures(path, wanted, 100)));
});

describeWith(['chromium'], 'golden pages', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchWithOwnFonts();
  });
  afterAll(() => browser?.close());

  test.each(THEMES)('of %s in the EPUB', (theme) =>
    expectGolden(theme, 'epub', (path, wanted) => epubPictures(browser, path, wanted)),
  );
  test.each([...WHOLE_THEMES, MATHEMATICS])('of %s in the HTML', (theme) =>
    expectGolden(theme, 'html', (path, wanted) => htmlPictures(browser, path, wanted)),
  );
});

describeWith(['verapdf'], 'veraPDF passes the shipped command’s specimen', () => {
  test.each(THEMES)('in %s', async (theme) => expect(await verapdf(await built(theme, 'pdf'))).toEqual([]));
});

describeWith(['epubcheck'], 'EPUBCheck passes the shipped command’s specimen', () => {
  test.each(THEMES)('in %s', async (theme) =>
    expect(await epubcheck(await built(theme, 'epub'))).toEqual([]),
  );
});

test('the specimen has every kind of node and every inline style', async () => {
  const source = readFileSync(join(ROOT, 'src/book/nodes.ts'), 'utf8');
  const styles = source.match(/type InlineStyle =([^;]+);/)[1].matchAll(/'(.+?)'/g);
  const wanted = [...source.matchAll(/^ {2}kind: '(.+?)';/gm), ...styles].map(([, name]) => name);
  const { sections } = (await loadManuscript(SPECIMEN, {})).prepared.book;
  const nodes = sections.flatMap((section) => [...sectionBlocks(section), ...sectionInlines(section)]);
  const found = new Set(nodes.flatMap(({ kind, style }) => [kind, style]));
  expect(wanted).toContain('scene-break');
  expect(wanted.filter((name) => !found.has(name))).toEqual([]);
});

test('the specimen has the blocks that only a role or a class tells apart', async () => {
  const { sections } = (await loadManuscript(SPECIMEN, {})).prepared.book;
  const blocks = sections.flatMap((section) => [...sectionBlocks(section)]);
  const found = new Set(
    blocks.flatMap(({ role, classes = [], panels }) => [role, ...classes, panels && 'panels']),
  );
  const wanted = ['letter', 'written-note', 'messages', 'song', 'theorem', 'proof', 'panels', 'entry'];
  expect(wanted.filter((name) => !found.has(name))).toEqual([]);
});

test('only listed themes have pictures', () => {
  expect(readdirSync(PICTURES).sort()).toEqual([...THEMES, MATHEMATICS].sort());
});

describe('comparing pictures', () => {
  const row = (...greys) => ({
    data: Buffer.from(greys.flatMap((grey) => [grey, grey, grey])),
    width: greys.length,
    height: 1,
  });
  const stroke = row(255, 255, 128, 0, 255, 255);

  test('allows a softer edge', () => {
    expect(changedPixels(stroke, row(255, 255, 160, 20, 255, 255))).toEqual([]);
  });

  test.each([
    ['a shift of one pixel', row(255, 255, 255, 128, 0, 255)],
    ['a pale tint', row(245, 245, 123, 0, 245, 245)],
    ['grey for black', row(255, 255, 180, 100, 255, 255)],
  ])('finds %s', (_, changed) => {
    expect(changedPixels(stroke, changed)).not.toEqual([]);
  });
});
