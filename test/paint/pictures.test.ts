import { statSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openFonts } from '../../src/fonts/fonts.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { print } from '../../src/formats/print/format.js';
import { pathOperators } from '../../src/paint/pdf/drawings/geometry.js';
import { Operators } from '../../src/paint/pdf/operators.js';
import { sheetOf } from '../../src/paint/sheet.js';
import { sheetToSvg } from '../../src/paint/svg/page.js';
import { typesetBook } from '../../src/typeset/typeset.js';
import { pdfText } from '../support/judges.js';
import { describeWith } from '../support/needs.js';
import { difference, pdfImages, pdfPicture, pdfSource, pixelsOf, plainPicture } from '../support/pdf.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { render, resourcesOf } from '../support/render.js';

const withDrawing = (inside, settings = '') =>
  preparedBook({
    'codexis.yaml': `title: T\n${settings}`,
    'a.md': '# One\n\n![A drawing](d.svg)\n',
    'd.svg': svgOf(inside, 'width="3in" height="1.5in" viewBox="0 0 200 100"'),
  });
const lastPage = async ({ path, pages }) => (await pixelsOf(await pdfPicture(path, pages, 72))).all();
const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];
const is = (pixel, color) => pixel.every((part, index) => Math.abs(part - color[index]) < 4);
const count = (pixels, color) => pixels.filter((pixel) => is(pixel, color)).length;

describeWith(['pdftotext', 'pdfimages', 'pdftoppm', 'qpdf'], 'pictures in a PDF', () => {
  test('an image is stored once, for the largest size at which it is shown', async () => {
    const prepared = await preparedBook({
      'a.md': '# One\n\n![Small](p.png){width=20%}\n\n![Large](copy.png){width=100%}\n',
      'p.png': await plainPicture(4000, 1000),
      'copy.png': await plainPicture(4000, 1000),
    });
    const [small, large] = await pdfImages((await render(pdf, prepared)).path);
    expect(small.object).toBe(large.object);
    expect(large.dpi).toBeGreaterThanOrEqual(220);
    expect(large.dpi).toBeLessThan(225);
  });

  test('a damaged image fails the format with its name, however many follow it', async () => {
    const files = { 'a.md': '# One\n\n' };
    for (let index = 0; index < 12; index++) {
      const bytes = await plainPicture(600 + index, 600, undefined, 'jpeg');
      // It still ends as a JPEG should, so only decoding shows the damage.
      const holed = Buffer.concat([bytes.subarray(0, bytes.length / 2), bytes.subarray(-2)]);
      files[`p${index}.jpg`] = index % 5 === 1 ? holed : bytes;
      files['a.md'] += `![Picture](p${index}.jpg)\n\n`;
    }
    await expect(render(pdf, await preparedBook(files))).rejects.toThrow(/p1\.jpg at a\.md:5 cannot be read/);
  });

  test('a plain SVG stays a drawing, upright, with text in an embedded font', async () => {
    const made = await render(
      pdf,
      await withDrawing(
        '<rect width="200" height="25" fill="#f00"/><rect y="75" width="100" height="25" fill="#00f"/><text x="9" y="55">Gauge</text>',
      ),
    );
    expect(await pdfImages(made.path)).toEqual([]);
    expect(await pdfText(made.path)).toContain('Gauge');
    expect(await pdfSource(made.path)).not.toContain('Helvetica');
    const pixels = await lastPage(made);
    const first = (color) => pixels.findIndex((pixel) => is(pixel, color));
    expect(first(RED)).toBeLessThan(first(BLUE));
    expect(count(pixels, RED) / count(pixels, BLUE)).toBeCloseTo(2, 0);
  });

  test('an SVG that would not be drawn faithfully becomes pixels at print resolution', async () => {
    const prepared = await withDrawing(
      '<style>g > rect { fill: #f00 }</style><g><rect width="200" height="100"/></g>',
    );
    const made = await render(pdf, prepared);
    expect((await pdfImages(made.path))[0].dpi).toBeGreaterThanOrEqual(300);
    expect(count(await lastPage(made), RED)).toBeGreaterThan(10_000);
  });

  test('so does a plain SVG that pdfkit refuses', async () => {
    const dots =
      '<path d="M9 50h180" stroke="red" stroke-width="9" stroke-linecap="round" stroke-dasharray="0 20"/><text y="20">Gauge</text>';
    expect(count(await lastPage(await render(pdf, await withDrawing(dots))), RED)).toBeGreaterThan(200);
  });

  test('in print, a drawing takes black ink alone, and one with transparency is flattened', async () => {
    const solid = await render(
      print,
      await withDrawing('<rect width="99" height="99" style="fill:red;stroke:blue;fill-opacity:1"/>'),
    );
    expect(await pdfImages(solid.path)).toEqual([]);
    expect(await pdfSource(solid.path)).not.toMatch(/DeviceRGB|\d (rg|RG)$|\/(ca|CA|SMask) /m);

    const veiled = await render(
      print,
      await withDrawing('<rect width="99" height="99" opacity="0.5"/>', 'print: { color: true }'),
    );
    expect(await pdfImages(veiled.path)).toMatchObject([{ type: 'image' }]);
    expect(await pdfSource(veiled.path)).not.toMatch(/\/(ca|CA|SMask) /);
  });

  test('a clipped drawing with text brings no transparency into print', async () => {
    const clipped =
      '<clipPath id="c"><rect width="50" height="50"/></clipPath><rect width="99" height="99" fill="red" clip-path="url(#c)"/><text y="70">Gauge</text>';
    const made = await render(print, await withDrawing(clipped, 'print: { color: true }'));
    expect(await pdfSource(made.path)).not.toMatch(/\/(SMask|Transparency)/);
    expect(await pdfImages(made.path)).toMatchObject([{ type: 'image' }]);
  });

  test("an element's own style outweighs the drawing's style sheet", async () => {
    const drawing =
      '<style>rect { fill: red }</style><rect width="200" height="100" style="fill: blue"/><text y="70">Gauge</text>';
    const pixels = await lastPage(await render(pdf, await withDrawing(drawing)));
    expect([count(pixels, BLUE) > 10_000, count(pixels, RED)]).toEqual([true, 0]);
  });

  test('math is drawn as text, and a repeated formula adds few bytes', async () => {
    const sized = async (times) => {
      const { path } = await render(
        pdf,
        await preparedBook(`# One\n\n${'$$\\int_0^\\infty \\alpha x^2 dx$$\n\n'.repeat(times)}`),
      );
      expect(await pdfImages(path)).toEqual([]);
      expect(await pdfText(path)).toContain('α');
      return statSync(path).size;
    };
    expect(((await sized(101)) - (await sized(1))) / 100).toBeLessThan(150);
  });

  test('a page looks the same as SVG, drawn by another program', async () => {
    const wide = `|${' Unbreakable |'.repeat(9)}\n|${'---|'.repeat(9)}\n|${' [Sideways](https://example.com) |'.repeat(9)}\n`;
    const prepared = await preparedBook({
      'a.md': `# One\n\nFirst, *then* q̣̇ and *שָׁלוֹם*, हिन्दी and $\\sqrt{x^2}$.\n\n$$\\boxed{\\sum_i \\frac{a}{b}}$$\n\n![Red](p.png)\n\n${wide}`,
      'p.png': await plainPicture(60, 30),
    });
    const { book, settings } = prepared;
    const resources = resourcesOf(prepared);
    const fonts = await openFonts(settings.design, resources);
    const tools = { fonts, memo: resources.memo, report() {}, progress() {} };
    const layout = await typesetBook(book, { design: settings.design, medium: 'screen' }, tools);
    const url = `data:image/png;base64,${(await plainPicture(60, 30)).toString('base64')}`;
    const { path } = await render(pdf, prepared);
    const body = [...layout.pages.entries()].filter(([, page]) => page.section);
    expect(JSON.stringify(body)).toContain('"turn"');
    for (const [index, page] of body) {
      const drawn = Buffer.from(sheetToSvg(sheetOf(page, layout.trim), { fonts, imageUrl: () => url }));
      const picture = await sharp(drawn, { density: 200 }).png().toBuffer();
      expect(await difference(await pdfPicture(path, index + 1, 200), picture)).toBeLessThan(0.01);
    }
  });
});

test('a quadratic curve becomes the same cubic, also after a path is closed', () => {
  expect(pathOperators('M0 0Q3 9 6 0ZQ-3 3 -6 0').trim().split('\n')).toEqual([
    '0 0 m',
    '2 6 4 6 6 0 c',
    'h',
    '-2 2 -4 2 -6 0 c',
  ]);
});

test('lengths are written to a hundredth, however many there are', () => {
  const out = new Operators();
  for (let round = 0; round < 2000; round++)
    for (const value of [0, -0.004, 0.05, -1.5, 10, 100.004, 648.256]) out.number(value);
  expect(out.bytes.toString()).toBe('0 0 0.05 -1.5 10 100 648.26 '.repeat(2000));
  expect(() => out.number(Number.NaN)).toThrow(RangeError);
});
