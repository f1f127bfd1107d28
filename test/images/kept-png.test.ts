import { statSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { epub } from '../../src/formats/epub/format.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { print } from '../../src/formats/print/format.js';
import { makeRenditions } from '../../src/images/renditions.js';
import { describeWith } from '../support/needs.js';
import { difference, pdfImages, pdfPicture } from '../support/pdf.js';
import { photograph, svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const WIDTH = 1801;
const SHAPES = '<rect width="50" height="50" fill="red"/><circle cx="150" cy="50" r="40" fill="navy"/>';
const drawing = () =>
  sharp(Buffer.from(svgOf(SHAPES, `width="${WIDTH}" height="900" viewBox="0 0 200 100"`))).flatten({
    background: 'white',
  });
const bookWith = async (bytes) =>
  preparedBook({ 'a.md': '# One\n\n![Pic](p.png){width=100%}\n', 'p.png': await bytes });

function chunk(type, data = Buffer.alloc(0)) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}
const HEADER_END = 33;

async function withSuggestedPalette() {
  const png = await drawing().png().toBuffer();
  return Buffer.concat([
    png.subarray(0, HEADER_END),
    chunk('PLTE', Buffer.alloc(6)),
    png.subarray(HEADER_END),
  ]);
}

describeWith(['pdfimages', 'pdftoppm'], 'a compact PNG in a PDF', () => {
  const lastPage = ({ path, pages }) => pdfPicture(path, pages, 40);

  test.each([
    ['in colour', () => drawing().png().toBuffer()],
    ['in grey', () => drawing().toColourspace('b-w').png().toBuffer()],
    ...[2, 4, 16, 256].map((colours) => [
      `with a palette of ${colours}`,
      () => drawing().png({ colours, effort: 1, dither: 0 }).toBuffer(),
    ]),
    ['in colour that suggests a palette', withSuggestedPalette],
  ])('%s keeps its pixels, and looks as it does when it is reduced', async (_, make) => {
    const source = await make();
    const kept = await render(pdf, await bookWith(source));
    const reduced = await render(pdf, await bookWith(sharp(source).ensureAlpha().png().toBuffer()));
    expect(await pdfImages(kept.path)).toMatchObject([{ width: WIDTH }]);
    expect(await pdfImages(reduced.path)).toMatchObject([{ dpi: expect.closeTo(222, -1) }]);
    expect(await difference(await lastPage(kept), await lastPage(reduced))).toBeLessThan(0.02);
  });

  test('is reduced for print', async () => {
    const made = await render(print, await bookWith(drawing().png({ palette: true, effort: 1 }).toBuffer()));
    expect(await pdfImages(made.path)).toMatchObject([{ dpi: expect.closeTo(302, -1) }]);
  });
});

test('a PNG that is not compact is still kept where encoding it again gives more bytes', async () => {
  const request = { maxWidth: 380, maxHeight: 380, svg: 'keep', quality: 95, leanPngPixels: 1e6 };
  const dithered = await (await photograph(400, 300)).png({ colours: 16, effort: 1 }).toBuffer();
  const smooth = await (await photograph(400, 300)).png().toBuffer();
  const widthOf = async (bytes) => (await makeRenditions(bytes, [request])).renditions[0].width;
  expect(dithered.length).toBeGreaterThan(380 * 285 * 0.15);
  expect([await widthOf(dithered), await widthOf(smooth)]).toEqual([400, 380]);
});

test.each([
  ['lacks its last rows', (rows) => deflateSync(rows.subarray(0, -101))],
  ['has a row with an unknown filter', (rows) => deflateSync(rows.fill(9, 5050, 5051))],
  ['cannot be inflated', (rows) => deflateSync(rows).fill(255, 2, 8)],
])('a grey PNG with sound checksums that %s fails the format', async (_, pack) => {
  const blank = sharp(Buffer.alloc(100 * 100), { raw: { width: 100, height: 100, channels: 1 } });
  const header = (await blank.toColourspace('b-w').png().toBuffer()).subarray(0, HEADER_END);
  const withRows = (packed) => bookWith(Buffer.concat([header, chunk('IDAT', packed), chunk('IEND')]));
  const rows = () => Buffer.alloc(101 * 100);
  expect(statSync((await render(epub, await withRows(deflateSync(rows())))).path).size).toBeGreaterThan(0);
  for (const format of [pdf, epub])
    await expect(render(format, await withRows(pack(rows())))).rejects.toThrow(
      /p\.png at a\.md:3 cannot be read/,
    );
});
