import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { cover } from '../../src/formats/cover/format.js';
import { print } from '../../src/formats/print/format.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { gutterFor, spineWidth } from '../../src/stores/paperback.js';
import { pdfText } from '../support/judges.js';
import { describeWith, shared } from '../support/needs.js';
import {
  pdfImages,
  pdfJson,
  pdfPicture,
  pdfSource,
  pdfWords,
  pixelsOf,
  plainPicture,
} from '../support/pdf.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const INCH = 72;

test('the gutter widens at each of the bands', () => {
  const pages = [24, 150, 151, 300, 301, 500, 501, 700, 701, 2000];
  expect(pages.map((count) => gutterFor(count) / INCH)).toEqual([
    0.375, 0.375, 0.5, 0.5, 0.625, 0.625, 0.75, 0.75, 0.875, 0.875,
  ]);
});

test.each([
  ['white', false, 2.252],
  ['cream', false, 2.5],
  ['groundwood', false, 2.35],
  ['white', true, 2.347],
])('a thousand pages on %s paper, colour %s, make a spine of %d in', (paper, color, inches) => {
  expect(spineWidth(1000, { paper, color }) / INCH).toBeCloseTo(inches, 6);
});

describeWith(['pdftotext', 'pdfimages', 'pdftoppm', 'qpdf'], 'the interior', () => {
  const build = async (settings) =>
    render(
      print,
      await preparedBook({
        'codexis.yaml': `title: Tides\n${settings}`,
        'a.md':
          '# One\n\nSee [the tables](https://example.com/tides).\n\n```js\nconst a = "b";\n```\n\n![Soft](soft.png){width=100%}\n\n![Sharp](sharp.jpg){width=100%}\n',
        'soft.png': await plainPicture(450, 90, '#c0302080'),
        'sharp.jpg': await plainPicture(6000, 1200, '#2040c0', 'jpeg'),
      }),
    );
  const hasColor = async ({ path }) => {
    const [{ page }] = await pdfImages(path);
    return (await pixelsOf(await pdfPicture(path, page, 50)))
      .all()
      .some(([red, green, blue]) => red !== green || green !== blue);
  };
  let grey = {};
  beforeAll(async () => {
    grey = await build('');
  });

  test('has only ink: no link, outline, tag or transparency, and the address spelt out', async () => {
    await execa('qpdf', ['--check', grey.path]);
    expect(await pdfSource(grey.path)).not.toMatch(
      /\/(Annots|Outlines|StructTreeRoot|MCID|SMask|Metadata|Group)\b/,
    );
    expect(await pdfText(grey.path)).toContain('example.com/tides');
    expect(grey.pages % 2).toBe(0);
  });

  test('is grey unless colour is asked for', async () => {
    expect((await pdfImages(grey.path)).map(({ color }) => color)).toEqual(['gray', 'gray']);
    expect(await pdfSource(grey.path)).not.toMatch(/\d (rg|RG)$/m);
    expect(await hasColor(grey)).toBe(false);
    expect(await hasColor(await build('print: { color: true }'))).toBe(true);
  });

  test('keeps 300 dpi of a large image, and reports a small one at its line', async () => {
    const [soft, sharp] = await pdfImages(grey.path);
    expect(sharp.dpi).toBeGreaterThanOrEqual(300);
    expect(sharp.dpi).toBeLessThan(305);
    expect(grey.diagnostics).toMatchObject([{ code: 'low-resolution', file: 'a.md', line: 9 }]);
    expect(grey.diagnostics[0].message).toContain(`${soft.dpi} dpi`);
  });

  test.each([
    ['en', [0, 9]],
    ['ar', [9, 0]],
  ])('bleeds on the cut edges only, in a book in %s', async (lang, lefts) => {
    const [plain, bled] = [
      await build(`lang: ${lang}`),
      await build(`lang: ${lang}\nprint: { bleed: true }`),
    ];
    const { pages, objects } = await pdfJson(bled.path);
    for (const [index, left] of lefts.entries()) {
      expect(objects[pages[index].object]).toMatchObject({
        '/MediaBox': [0, 0, 6.125 * INCH, 9.25 * INCH],
        '/BleedBox': [0, 0, 6.125 * INCH, 9.25 * INCH],
        '/TrimBox': [left, 9, left + 6 * INCH, 9 + 9 * INCH],
      });
    }
    const [[before], [after]] = [(await pdfWords(plain.path))[0].words, (await pdfWords(bled.path))[0].words];
    expect(after.left - before.left).toBeCloseTo(lefts[0]);
    expect(after.top - before.top).toBeCloseTo(9);
  });
});

describeWith(['pdftotext', 'pdffonts', '../shared'], 'Pride and Prejudice', () => {
  test('meets KDP’s numbers, inside and out', async () => {
    const { prepared } = await loadManuscript('pride-and-prejudice.md', { cwd: shared('corpus') });
    const interior = await render(print, prepared);
    const pages = await pdfWords(interior.path);
    expect(pages.length % 2).toBe(0);
    expect(pages.length).toBeGreaterThan(300);
    expect(pages.length).toBeLessThanOrEqual(500);
    expect(new Set(pages.map(({ width, height }) => `${width}x${height}`))).toEqual(new Set(['432x648']));
    const straying = pages.flatMap(({ width, height, words }, index) =>
      words.filter(({ left, top, right, bottom }) => {
        const [inside, outside] = index % 2 === 0 ? [left, width - right] : [width - right, left];
        return inside < 0.625 * INCH || Math.min(outside, top, height - bottom) < 0.25 * INCH;
      }),
    );
    expect(straying).toEqual([]);
    expect(pages.map(({ words }) => (words.length > 0 ? 'x' : '-')).join('')).not.toContain('---');
    expect((await execa('pdffonts', [interior.path])).stdout).not.toMatch(/ no +(yes|no) +(yes|no) /);

    const [wrap] = await pdfWords((await render(cover, prepared, { inputs: { print: interior } })).path);
    const spine = pages.length * 0.002252 * INCH;
    expect(wrap.width).toBeCloseTo(12.25 * INCH + spine, 2);
    expect(wrap.height).toBe(9.25 * INCH);
    const onSpine = wrap.words.filter(({ left, right }) => Math.abs(left + right - wrap.width) < spine);
    expect(onSpine.map(({ text }) => text).join(' ')).toMatch(/Pride and Prejudice/);
  });
});
