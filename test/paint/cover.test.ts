import { readFileSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { cover } from '../../src/formats/cover/format.js';
import { coverImage } from '../../src/paint/cover-image.js';
import { pdfText } from '../support/judges.js';
import { describeWith } from '../support/needs.js';
import { difference, pdfImages, pdfPicture, pdfWords, pixelsOf, plainPicture } from '../support/pdf.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { render, resourcesOf } from '../support/render.js';

const THEMES = ['novel', 'technical', 'large-print'];
const BLEED = 9;

const prepared = (settings, files) =>
  preparedBook({
    'codexis.yaml': JSON.stringify({ title: 'Ångström’s Springy Year', author: 'A. N. Author', ...settings }),
    'a.md': '# One\n\nText.\n',
    ...files,
  });
const wrap = async (settings, pages = 300, files = {}) =>
  render(cover, await prepared(settings, files), { inputs: { print: { pages } } });

describeWith(['pdftotext', 'pdftoppm', 'pdfimages'], 'the wrap', () => {
  test('is as wide as its paper makes the spine, and has the same bytes twice', async () => {
    const settings = { trim: '5x8', print: { paper: 'cream' } };
    const { path } = await wrap(settings, 400);
    expect(await pdfWords(path)).toMatchObject([{ width: (10.25 + 1) * 72, height: 8.25 * 72 }]);
    expect(readFileSync(path).equals(readFileSync((await wrap(settings, 400)).path))).toBe(true);
  });

  test.each([
    [78, false],
    [130, true],
    [300, true],
  ])('of %i pages has spine text: %s, and none near a fold', async (pages, lettered) => {
    const scale = 3;
    const pixels = await pixelsOf(await pdfPicture((await wrap({}, pages)).path, 1, 72 * scale));
    const [start, width] = [BLEED + 432, pages * 0.002252 * 72];
    const inked = [];
    for (let x = Math.ceil(start * scale) + 1; x < (start + width) * scale - 2; x++)
      for (let y = 0; y < pixels.height - 1; y++) if (pixels.at(x, y)[1] > 160) inked.push(x / scale - start);
    expect(inked.length > 0).toBe(lettered);
    expect(inked.filter((x) => x < 4.5 - 1 / scale || x > width - 4.5)).toEqual([]);
  });

  test('says how many pages a blank spine lacks', async () => {
    const [blank] = (await wrap({}, 40)).diagnostics;
    expect(blank).toMatchObject({ severity: 'info', code: 'blank-spine' });
    const fewest = Number(/needs (\d+)/.exec(blank.message)[1]);
    expect((await wrap({}, fewest - 2)).diagnostics).toHaveLength(1);
    expect((await wrap({}, fewest)).diagnostics).toEqual([]);
  });

  test.each(THEMES)(
    'of the %s theme keeps long text whole, clear of the cuts and of the barcode area',
    async (theme) => {
      const title =
        'The Life and Strange Adventures of a Tide Clerk, Who Lived Eight and Twenty Years Alone on a Pier';
      const subtitle = 'Donaudampfschifffahrtsgesellschaft';
      const author = [...'ABCDEFGH'].map((letter) => `${letter}. Author`);
      const description = `${`${'A story of tides and ledgers. '.repeat(25)}\n\n`.repeat(3)}LASTWORD`;
      const { path } = await wrap({ theme, title, subtitle, author, description, trim: '5x8' });
      const [{ width, height, words }] = await pdfWords(path);
      const front = words.filter(({ left }) => left > width - BLEED - 360);
      expect(front.map(({ text }) => text)).toEqual(expect.arrayContaining([...title.split(' '), subtitle]));
      const edge = BLEED + 18;
      expect(
        words.filter(
          (word) => Math.min(word.left, word.top, width - word.right, height - word.bottom) < edge,
        ),
      ).toEqual([]);
      expect(words.find(({ text }) => text === 'LASTWORD').bottom).toBeLessThan(height - edge - 1.2 * 72);
    },
  );

  test.each([
    [{ description: 'Far too long. '.repeat(900) }, /description/],
    [{ title: 'Endless '.repeat(40) }, /too long for the spine/],
    [{ isbn: '978-0-306-40615-8' }, /not a valid ISBN/],
  ])('says what it could not set well (%#)', async (settings, message) => {
    expect((await wrap(settings)).diagnostics).toMatchObject([
      { code: 'cover-text', message: expect.stringMatching(message) },
    ]);
  });

  test('fills the front and its bleed with art, and gives the back its colour', async () => {
    const band = { input: await plainPicture(1000, 300, '#ffff00'), gravity: 'south' };
    const art = await sharp(await plainPicture(1000, 1600, '#104080'))
      .composite([band])
      .png()
      .toBuffer();
    const { path, diagnostics } = await wrap({ 'cover-image': 'art.png', description: 'Tides.' }, 300, {
      'art.png': art,
    });
    const pixels = await pixelsOf(await pdfPicture(path, 1, 72));
    const bottom = pixels.height - 2;
    expect(pixels.at(pixels.width - 2, bottom)).toEqual([255, 255, 0]);
    expect(pixels.at(pixels.width - 440, bottom)).toEqual([255, 255, 0]);
    for (const x of [0, pixels.width - 444])
      for (const [part, wanted] of [0x10, 0x40, 0x80].entries())
        expect(Math.abs(pixels.at(x, bottom)[part] - wanted)).toBeLessThanOrEqual(16);
    expect(diagnostics).toMatchObject([
      { code: 'low-resolution', message: expect.stringContaining('163 dpi') },
    ]);
  });

  test('shows art of another shape whole', async () => {
    const { path } = await wrap({ 'cover-image': 'art.png' }, 300, {
      'art.png': await plainPicture(1800, 1800),
    });
    expect(await pdfImages(path)).toMatchObject([{ dpi: 300 }]);
  });

  test('of a right-to-left book has its front on the left', async () => {
    const [{ width, words }] = await pdfWords(
      (await wrap({ lang: 'he', title: 'FRONT', description: 'BACK' }, 40)).path,
    );
    expect(words.find(({ text }) => text === 'FRONT').right).toBeLessThan(width / 2);
    expect(words.find(({ text }) => text === 'BACK').left).toBeGreaterThan(width / 2);
  });

  test.each(THEMES)('has the same front as the ebook in the %s theme', async (theme) => {
    const made = await prepared({ theme });
    const { bytes } = await coverImage(
      made.book,
      made.settings.design,
      { maxWidth: 864, maxHeight: 9999, svg: 'keep' },
      resourcesOf(made),
    );
    const picture = sharp(await pdfPicture((await wrap({ theme }, 0)).path, 1, 144));
    const front = await picture
      .extract({ left: 2 * (BLEED + 432), top: 2 * BLEED, width: 864, height: 1296 })
      .toBuffer();
    expect(await difference(front, bytes)).toBeLessThan(0.002);
  });
});

describeWith(['pdftotext', 'pdftoppm', 'zbarimg'], 'the barcode', () => {
  test.each([
    ['978-0-306-40615-7', '9780306406157'],
    ['979-1-234-56789-6', '9791234567896'],
    ['0-8044-2957-X', '9780804429573'],
  ])('of %s scans as %s', async (isbn, ean) => {
    const { path } = await wrap({ isbn });
    writeFileSync(`${path}.png`, await pdfPicture(path, 1, 200));
    expect((await execa('zbarimg', ['--quiet', '--nodbus', `${path}.png`])).stdout).toBe(`EAN-13:${ean}`);
    expect((await pdfText(path)).replaceAll('-', '')).toContain(`ISBN ${ean}`);
  });
});

describe('the cover image', () => {
  const REQUEST = { maxWidth: 1600, maxHeight: 2560, svg: 'keep' };
  const imageOf = (made, kept) =>
    coverImage(made.book, made.settings.design, REQUEST, resourcesOf(made, kept));

  test('is the author’s art as a JPEG, even when that is a drawing', async () => {
    const art = svgOf('<rect width="5" height="8" fill="#f00"/>', 'viewBox="0 0 5 8"');
    const { bytes } = await imageOf(await prepared({ 'cover-image': 'art.svg' }, { 'art.svg': art }));
    expect(await sharp(bytes).metadata()).toMatchObject({ format: 'jpeg', width: 1440, height: 2304 });
  });

  test('is drawn once for a title, and again when the title changes', async () => {
    const kept = new Map();
    const first = await imageOf(await prepared({}), kept);
    expect(await sharp(first.bytes).metadata()).toMatchObject({
      format: 'jpeg',
      width: first.width,
      height: first.height,
    });
    expect(first.width).toBeGreaterThanOrEqual(1400);

    kept.set = () => expect.unreachable('It was drawn again.');
    const again = await imageOf(await prepared({}, { 'a.md': '# Two\n\nOther text.\n' }), kept);
    expect({ ...again, bytes: again.bytes.equals(first.bytes) }).toEqual({ ...first, bytes: true });
    delete kept.set;
    expect((await imageOf(await prepared({ title: 'Neap' }), kept)).bytes.equals(first.bytes)).toBe(false);
  });

  test('reports a character of the title that no font has', async () => {
    const made = await prepared({ title: 'Tide \u0378' });
    const found = [];
    await coverImage(made.book, made.settings.design, REQUEST, {
      ...resourcesOf(made),
      report: (one) => found.push(one),
    });
    expect(found).toMatchObject([{ code: 'missing-glyph', message: expect.stringContaining('U+0378') }]);
    expect(found[0]).not.toHaveProperty('file');
  });

  test('is not kept when it depends on the fonts of this machine', async () => {
    const kept = new Map();
    expect(await imageOf(await prepared({ title: '潮' }), kept)).toMatchObject({ usedEnvironment: true });
    expect(kept.size).toBe(0);
  });
});
