import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { cover } from '../../src/formats/cover/format.js';
import { print } from '../../src/formats/print/format.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { flawInPdf } from '../../src/paint/pdf/verify.js';
import { folderWith } from '../support/folder.js';
import { describeWith, GHOSTSCRIPT_PROFILE } from '../support/needs.js';
import { pdfImages, pdfJson, pdfSource, pixelsOf, plainPicture } from '../support/pdf.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { render } from '../support/render.js';

const filesOf = (settings, files) => ({
  'codexis.yaml': JSON.stringify({ title: 'Neap', author: 'A. N. Author', store: 'ingram', ...settings }),
  'a.md': '# One\n\nText, and `code`.\n\n> A quotation.\n',
  ...files,
});
const make = async (format, settings, files) =>
  (await render(format, await preparedBook(filesOf(settings, files)), { inputs: { print: { pages: 300 } } }))
    .path;

/** The most ink in all, the most that is not black, and the most black, as percentages of Ghostscript's pixels. */
async function inkIn(path) {
  const args = ['-q', '-sDEVICE=pamcmyk32', '-r50', '-o', '-', path];
  const { stdout } = await execa('gs', args, { encoding: 'buffer', stripFinalNewline: false });
  const most = { all: 0, color: 0, black: 0 };
  for (const page of Buffer.from(stdout)
    .toString('latin1')
    .split(/P7\nWIDTH.*?ENDHDR\n/s)) {
    const inks = Buffer.from(page, 'latin1');
    for (let at = 0; at < inks.length; at += 4) {
      const color = (inks[at] + inks[at + 1] + inks[at + 2]) / 2.55;
      most.color = Math.max(most.color, color);
      most.black = Math.max(most.black, Math.round(inks[at + 3] / 2.55));
      most.all = Math.max(most.all, color + inks[at + 3] / 2.55);
    }
  }
  return most;
}

/** Every sixteenth shade of every colour, half of them transparent. */
function everyColor() {
  const pixels = Array.from({ length: 4096 }, (_, n) =>
    [n >> 8, (n >> 4) & 15, n & 15].map((part) => 17 * part),
  );
  const data = Buffer.from([255, 128].flatMap((alpha) => pixels.flatMap((rgb) => [...rgb, alpha])));
  return sharp(data, { raw: { width: 128, height: 64, channels: 4 } })
    .png()
    .toBuffer();
}

const illustrated = async () => ({
  'a.md': '# One\n\n![A](a.png){width=100%}\n\n![B](b.svg)\n\n![C](c.svg)\n\n```js\nconst a = "b";\n```\n',
  'a.png': await everyColor(),
  'b.svg': svgOf('<rect width="50" height="50" fill="#100030" stroke="red"/>'),
  'c.svg': svgOf(
    '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient><rect width="50" height="50" fill="url(#g)"/>',
  ),
});

describeWith(['gs', 'qpdf', 'pdfinfo', 'pdfimages', 'ghostscript-profiles'], 'PDF/X-1a', () => {
  test('is declared, with its printing condition, in the interior and the cover', async () => {
    for (const path of [await make(print), await make(cover)]) {
      await execa('qpdf', ['--check', path]);
      expect((await execa('pdfinfo', [path])).stdout).toMatch(/PDF version: +1\.3.*PDF\/X-1/s);
      const { objects } = await pdfJson(path);
      const info = objects[objects.trailer['/Info']];
      expect(objects[info['/Trapped']]).toBe('/False');
      expect(objects[info['/GTS_PDFXConformance']]).toBe('u:PDF/X-1a:2001');
      const [intent] = objects[objects.trailer['/Root']]['/OutputIntents'];
      expect(objects[intent]).toMatchObject({
        '/S': '/GTS_PDFX',
        '/OutputConditionIdentifier': 'u:CGATS TR 001',
      });
    }
  });

  test('has black ink alone in a grey interior, and in the text of a coloured one', async () => {
    const grey = await make(print, {}, await illustrated());
    const text = await make(print, { print: { color: true } });
    for (const path of [grey, text]) expect(await inkIn(path)).toMatchObject({ color: 0, black: 100 });
  });

  test.each([[undefined], ['press.icc']])(
    'keeps colour within 240%% with the profile %s',
    async (profile) => {
      const files = { ...(await illustrated()), 'press.icc': readFileSync(GHOSTSCRIPT_PROFILE) };
      const settings = { print: { color: true, profile }, 'cover-image': 'art.png' };
      const art = { 'art.png': await sharp(files['a.png']).resize(64, 96, { fit: 'fill' }).toBuffer() };
      for (const format of [print, cover]) {
        const path = await make(format, settings, { ...files, ...art });
        const { all } = await inkIn(path);
        expect(all).toBeGreaterThan(220);
        expect(all).toBeLessThanOrEqual(240);
        const images = (await pdfImages(path)).filter(({ type }) => type);
        expect(new Set(images.map(({ type, color }) => `${type} ${color}`))).toEqual(new Set(['image cmyk']));
        expect((await pdfSource(path)).includes('/DestOutputProfile')).toBe(profile !== undefined);
      }
    },
  );

  test('prints colours that a SWOP press has about as they look on a screen', async () => {
    const colors = ['#e0ac8c', '#785046', '#f8f1e0', '#5a1a22', '#6a8f5a', '#50709a', '#464040', '#808080'];
    const input = await Promise.all(colors.map((color) => plainPicture(16, 100, color)));
    const stripes = await sharp(input, { join: { across: colors.length } })
      .png()
      .toBuffer();
    const path = await make(
      cover,
      { 'cover-wrap': 'w.png', print: { spine: '0.61in' } },
      { 'w.png': await sharp(stripes).resize(1286, 925, { fit: 'fill' }).toBuffer() },
    );
    // Ghostscript shows CMYK through a SWOP profile.
    const { stdout } = await execa('gs', ['-q', '-sDEVICE=png16m', '-r10', '-o', '-', path], {
      encoding: 'buffer',
      stripFinalNewline: false,
    });
    const shown = await pixelsOf(Buffer.from(stdout));
    for (const [index, color] of colors.entries()) {
      const wanted = Buffer.from(color.slice(1), 'hex');
      const errors = shown.at(16 * index + 8, 40).map((part, at) => Math.abs(part - wanted[at]));
      expect(Math.max(...errors), color).toBeLessThanOrEqual(16);
    }
  });

  test('is not what an RGB file passes for', async () => {
    const path = await make(
      cover,
      { print: { standard: 'none' }, 'cover-wrap': 'w.png' },
      { 'w.png': await plainPicture(140, 100, '#000000') },
    );
    expect((await inkIn(path)).all).toBeGreaterThan(240);
    expect(flawInPdf(readFileSync(path), 1, { mostInk: 240 })).toMatch(/is not PDF\/X-1a/);
  });

  test('makes the black of an RGB picture black ink, and keeps the inks of a CMYK one', async () => {
    const black = await plainPicture(140, 100, '#000000');
    const inksWith = async (bytes) => inkIn(await make(cover, { 'cover-wrap': 'w' }, { w: bytes }));
    expect(await inksWith(black)).toMatchObject({ color: 0, black: 100 });
    const rich = await sharp(black).removeAlpha().withIccProfile(GHOSTSCRIPT_PROFILE).jpeg().toBuffer();
    const { all, black: kept } = await inksWith(rich);
    // That profile's black is 90% of black ink, and 300% in all.
    expect([Math.round(all / 5), Math.round(kept / 5)]).toEqual([48, 18]);
  });

  test('is refused by our own check when a part of it is wrong', async () => {
    const bytes = readFileSync(await make(print, { print: { color: true } }, await illustrated()));
    const pages = Number(/\/Count (\d+)/.exec(bytes.toString('latin1'))[1]);
    const flawWith = (from, to, mostInk = 240) =>
      flawInPdf(Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1'), pages, { mostInk });
    expect(flawWith('', '')).toBeUndefined();
    expect(flawWith('', '', 200)).toMatch(/more than 200% ink/);
    expect(flawWith('%PDF-1.3', '%PDF-1.4')).toMatch(/PDF 1\.4/);
    expect(flawWith('/TrimBox', '/CropBox')).toMatch(/no trim box/);
    expect(flawWith('/False', '/Maybe')).toMatch(/Trapped/);
    expect(flawWith('/S /GTS_PDFX', '/S /GTS_PDFA')).toMatch(/printing condition/);
    expect(flawWith('/DeviceCMYK', '/DeviceRGB ')).toMatch(/neither CMYK nor grey/);
    expect(flawWith('/BitsPerComponent 8', '/SMask 1 0 R       ')).toMatch(/transparency/);
  });
});

test.each([
  [{}, 'missing-file'],
  [{ 'press.icc': 'Not a profile.' }, 'bad-setting'],
])('a profile that cannot be used is refused (%#)', async (files, code) => {
  const cwd = folderWith(filesOf({ print: { profile: 'press.icc' } }, files));
  expect((await loadManuscript('.', { cwd })).diagnostics).toMatchObject([{ code, file: 'codexis.yaml' }]);
});

test('a profile without PDF/X is told to have no effect', async () => {
  const cwd = folderWith(filesOf({ store: 'kdp', print: { profile: 'press.icc' } }));
  expect((await loadManuscript('.', { cwd })).diagnostics).toMatchObject([{ code: 'ignored-setting' }]);
});
