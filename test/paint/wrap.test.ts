import { expect, test } from 'vitest';
import { cover } from '../../src/formats/cover/format.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { folderWith } from '../support/folder.js';
import { pdfText } from '../support/judges.js';
import { describeWith } from '../support/needs.js';
import { pdfImages, pdfPicture, pdfSource, pdfWords, pixelsOf, plainPicture } from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const MM = 72 / 25.4;

const filesOf = (settings, files) => ({
  'codexis.yaml': JSON.stringify({ title: 'Neap', author: 'A. N. Author', ...settings }),
  'a.md': '# One\n\nText.\n',
  ...files,
});
const wrap = async (settings, pages = 300, files = {}) =>
  render(cover, await preparedBook(filesOf(settings, files)), { inputs: { print: { pages } } });
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

const BACK = {
  isbn: '978-0-306-40615-7',
  publisher: 'PRESS',
  'publisher-logo': 'mark.png',
  'back-cover': {
    praise: [{ quote: 'PRAISE', by: 'CRITIC' }],
    blurb: `${'A story of *tides* and ledgers. '.repeat(12)}\n\nSECOND`,
    'author-photo': 'photo.png',
    'author-bio': 'BIO',
  },
};
const pictures = async () => ({
  'mark.png': await plainPicture(300, 200, '#000000'),
  'photo.png': await plainPicture(500, 600),
});

describeWith(['pdftotext', 'pdftoppm', 'pdfimages', 'qpdf'], 'the wrap', () => {
  test.each([
    ['cream', 116, 0.479],
    ['white', 128, 0.477],
  ])('of a hardcover on %s paper with %i pages has a spine of %f in', async (paper, pages, spine) => {
    const { path } = await wrap({ trim: '5.5x8.5', print: { binding: 'hardcover', paper } }, pages);
    const [{ width, height }] = await pdfWords(path);
    expect((width - 2 * (396 + 20 * MM)) / 72).toBeCloseTo(spine, 3);
    expect(height).toBeCloseTo(612 + 36 * MM, 1);
  });

  test('of a hardcover keeps its text out of the hinges and on the boards', async () => {
    const title = 'Circumnavigation';
    const settings = { ...BACK, title, theme: 'large-print', print: { binding: 'hardcover' } };
    const [{ width, height, words }] = await pdfWords((await wrap(settings, 300, await pictures())).path);
    const fold = 432 + 20 * MM;
    const hinges = [fold - 10 * MM, width - fold];
    const edge = 15 * MM + 9;
    const stray = ({ left, right, top, bottom }) =>
      hinges.some((start) => right > start && left < start + 10 * MM) ||
      Math.min(left, top, width - right, height - bottom) < edge;
    expect(words.filter(({ text }) => text === title)).toHaveLength(2);
    expect(words.filter(stray)).toEqual([]);
  });

  test.each([
    [{ store: 'ingram', print: { spine: '0.61in' } }, 0.61, []],
    [{ store: 'ingram' }, 0.676, ['spine-width']],
    [{ print: { spine: '2in' } }, 2, ['spine-width']],
  ])('with %j has a spine of %f in', async (settings, spine, expected) => {
    const made = await wrap(settings);
    expect((await pdfWords(made.path))[0].width / 72 - 12.25).toBeCloseTo(spine, 3);
    expect(codes(made)).toEqual(expected);
  });

  test('has praise, the blurb, the author and the mark on its back, in that order', async () => {
    const { path, diagnostics } = await wrap({ ...BACK, description: 'LISTING' }, 300, await pictures());
    const [{ words }] = await pdfWords(path);
    const tops = ['“PRAISE”', 'CRITIC', 'tides', 'SECOND', 'BIO', 'PRESS'].map(
      (word) => words.find(({ text }) => text === word).top,
    );
    expect(tops).toEqual(tops.toSorted((a, b) => a - b));
    expect(await pdfText(path)).not.toContain('LISTING');
    expect((await pdfImages(path)).filter(({ type }) => type === 'image')).toHaveLength(2);
    expect(diagnostics).toEqual([]);
  });

  test.each([
    ['A *tide* turns.\n\nThen ebbs.', true],
    ['A *tide* turns.\nThen ebbs.\n', true],
    ['A *tide*\nturns. Then ebbs.', false],
  ])('sets the description %j with its italics, and as two paragraphs: %s', async (description, two) => {
    const { path } = await wrap({ description, theme: 'large-print' }, 40);
    const [{ words }] = await pdfWords(path);
    const top = (word) => words.find(({ text }) => text === word).top;
    expect(top('Then') > top('turns.')).toBe(two);
    expect(await pdfSource(path)).toMatch(/\/FontName \S*It/);
  });

  test('of a right-to-left book has its barcode at the lower left of the back', async () => {
    const [{ width, height, words }] = await pdfWords((await wrap({ lang: 'he', isbn: BACK.isbn })).path);
    const { left, top } = words.find(({ text }) => text === 'ISBN');
    const back = width - 9 - 432;
    expect(left - back).toBeGreaterThan(18);
    expect(left - back).toBeLessThan(18 + 72);
    expect(top).toBeGreaterThan(height - 2 * 72);
  });

  test('from a designer fills the sheet, and has nothing drawn on it', async () => {
    const files = { 'w.png': await plainPicture(3750, 2775, '#ff0000') };
    const { path, diagnostics } = await wrap({ 'cover-wrap': 'w.png', isbn: BACK.isbn }, 112, files);
    const pixels = await pixelsOf(await pdfPicture(path, 1, 20));
    for (const [red, green] of [pixels.at(0, 0), pixels.at(248, 183)])
      expect(red - green).toBeGreaterThan(250);
    expect((await pdfText(path)).trim()).toBe('');
    expect(diagnostics).toEqual([]);
  });

  test('from a designer is told the size that it should have', async () => {
    const { diagnostics } = await wrap({ 'cover-wrap': 'w.png' }, 300, {
      'w.png': await plainPicture(500, 370),
    });
    expect(diagnostics[0]).toMatchObject({
      code: 'wrap-size',
      line: 1,
      message: expect.stringMatching(/0\.426 in too narrow.*12\.926x9\.25 in.*0\.676 in/),
      hint: expect.stringContaining('3878x2775'),
    });
  });
});

test.each([
  [500, 370, '6x9', ['cover-shape']],
  [400, 400, '6x9', []],
  [500, 370, '8.25x6', []],
])('a cover-image of %ix%i for %s gives %j', async (width, height, trim, expected) => {
  const files = filesOf({ 'cover-image': 'c.png', trim }, { 'c.png': await plainPicture(width, height) });
  const read = await loadManuscript('.', { cwd: folderWith(files) });
  expect(codes(read)).toEqual(expected);
  for (const { hint } of read.diagnostics) expect(hint).toContain('cover-wrap');
});
