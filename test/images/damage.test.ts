import { copyFileSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { html } from '../../src/formats/html/format.js';
import { kfx } from '../../src/formats/kfx/format.js';
import { decodeWhole } from '../../src/images/decode.js';
import { renderImage } from '../../src/images/render.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { ROOT } from '../support/needs.js';
import { pixelsOf, plainPicture } from '../support/pdf.js';
import { preparedBook, read } from '../support/read.js';
import { render, resourcesOf } from '../support/render.js';

const SIDE = 160;
const pixels = Buffer.from(Array.from({ length: SIDE * SIDE * 3 }, (_, index) => (index * index) % 251));
const busy = (format) =>
  sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 3 } })
    .toFormat(format)
    .toBuffer();
const bookWith = (bytes, name = 'p') => ({ 'a.md': `# One\n\n![Pic](${name})\n`, [name]: bytes });
const svgOf = (content) => `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">${content}</svg>`;
const embedding = (type, bytes) =>
  svgOf(`<image width="40" height="40" href="data:image/${type};base64,${bytes.toString('base64')}"/>`);
const placesOf = ({ diagnostics }) =>
  diagnostics
    .filter(({ severity }) => severity !== 'info')
    .map(({ file, line, code }) => `${file}:${line} ${code}`);

describe.each(['jpeg', 'png', 'gif', 'webp', 'tiff', 'avif'])('a file in %s', (format) => {
  test('is refused at its line when it is cut short, and taken with other bytes after its end', async () => {
    const whole = await busy(format);
    expect(placesOf(await read(bookWith(whole.subarray(0, whole.length * 0.6))))).toEqual([
      'a.md:3 bad-image',
    ]);
    expect(placesOf(await read(bookWith(Buffer.concat([whole, Buffer.alloc(16)]))))).toEqual([]);
  });
});

test.each(['jpeg', 'png'])(
  'a %s whose download stopped, leaving zeros, is refused at its line',
  async (format) => {
    const bytes = await busy(format);
    expect(placesOf(await read(bookWith(bytes.fill(0, bytes.length >> 1))))).toEqual(['a.md:3 bad-image']);
  },
);

test('a JPEG that has lost its middle fails the format, and one with stray bytes between segments does not', async () => {
  const whole = await busy('jpeg');
  const holed = Buffer.concat([whole.subarray(0, whole.length >> 1), whole.subarray(-2)]);
  await expect(render(html, await preparedBook(bookWith(holed, 'p.jpg')))).rejects.toThrow(
    /p\.jpg at a\.md:3 cannot be read/,
  );
  const scan = whole.indexOf(Buffer.from('ffda', 'hex'));
  const padded = Buffer.concat([whole.subarray(0, scan), Buffer.alloc(3), whole.subarray(scan)]);
  expect((await render(html, await preparedBook(bookWith(padded)))).diagnostics).toEqual([]);
});

test('JPEGs that are decoded together are each judged by their own faults', async () => {
  const whole = await busy('jpeg');
  const holed = Buffer.concat([whole.subarray(0, whole.length >> 1), whole.subarray(-2)]);
  const scan = whole.indexOf(Buffer.from('ffda', 'hex'));
  const padded = Buffer.concat([whole.subarray(0, scan), Buffer.alloc(3), whole.subarray(scan)]);
  const files = Array(40).fill([holed, whole, padded]).flat();
  const results = await Promise.allSettled(
    files.map((file) => decodeWhole(file, (image) => image.raw().toBuffer())),
  );
  expect(results.map(({ status }) => status)).toEqual(
    files.map((file) => (file === holed ? 'rejected' : 'fulfilled')),
  );
});

describe('an SVG', () => {
  test.each([
    ['a picture that is none', async () => embedding('png', Buffer.from('not a picture'))],
    ['a picture cut short', async () => embedding('jpeg', (await busy('jpeg')).subarray(0, 3000))],
    ['a use of what it lacks', async () => svgOf('<use href="#gone"/>')],
  ])('with %s gets a warning at its line', async (_, svg) => {
    expect(placesOf(await read(bookWith(await svg())))).toEqual(['a.md:3 svg-cleaned']);
  });

  test.each([
    ['gif', 'gif'],
    ['webp', 'webp'],
    ['jpeg', 'png'],
  ])('shows a %s picture that it calls %s', async (format, type) => {
    const prepared = await preparedBook(bookWith(embedding(type, await plainPicture(9, 9, 'black', format))));
    const request = { maxWidth: 90, maxHeight: 90, svg: 90, opaque: true };
    const { bytes } = await renderImage(
      Object.values(prepared.book.images)[0],
      request,
      resourcesOf(prepared),
    );
    expect((await pixelsOf(bytes)).at(20, 20)[0]).toBeLessThan(20);
  });
});

describe('text that is rasterised', () => {
  /** No version of Unicode assigns it. */
  const UNDRAWABLE = '\u0378';

  test('is reported where no font has it, and again from the memo', async () => {
    const prepared = await preparedBook({
      'a.md': `# One\n\n![Pic](p.svg)\n\n$$\\text{${UNDRAWABLE}}$$`,
      'p.svg': svgOf(`<text y="30">Ωक${UNDRAWABLE}</text>`),
    });
    const kept = new Map();
    for (const _ of ['cold', 'warm']) {
      const made = await render(kfx, prepared, { kept, kfxVia: 'builtin' });
      expect(placesOf(made).sort()).toEqual(['a.md:3 missing-glyph', 'a.md:5 missing-glyph']);
      for (const { message } of made.diagnostics) expect(message).toContain(`has ${UNDRAWABLE},`);
    }
  });

  // Other systems have no font folders that a test can stand in for.
  test.runIf(process.platform === 'linux')('is drawn again when a font is installed', async () => {
    const cwd = folderWith(bookWith(svgOf('<text y="30" font-family="Literata">Ω🦀</text>'), 'p.svg'));
    const fonts = join(cwd, '.data/fonts');
    mkdirSync(fonts, { recursive: true });
    const config = folderWith({
      'fonts.conf': `<fontconfig><dir>${fonts}</dir><cachedir>${folderWith()}</cachedir></fontconfig>`,
    });
    const env = { FONTCONFIG_FILE: join(config, 'fonts.conf'), XDG_DATA_HOME: join(cwd, '.data') };
    const cache = folderWith();
    const build = async () => {
      const args = ['build', 'a.md', '-f', 'html', '-o', folderWith(), '--cache-dir', cache, '--json'];
      const result = JSON.parse((await codexis(args, { cwd, env })).stdout);
      return { places: placesOf(result), ...result.formats.html };
    };
    let second = 0;
    const install = (name) => {
      copyFileSync(join(ROOT, 'lib/fonts', name), join(fonts, name));
      // fontconfig misses a change that falls in the same second as the last.
      utimesSync(fonts, ++second, second);
    };

    const bare = await build();
    expect(bare.places).toEqual(['a.md:3 missing-glyph']);
    expect(await build()).toMatchObject({ places: bare.places, cached: false });
    install('NotoEmoji_400Regular.ttf');
    const complete = await build();
    expect(complete.places).toEqual([]);
    expect((await build()).cached).toBe(true);
    install('Literata_400Regular.ttf');
    expect(new Set([bare, complete, await build()].map(({ sha256 }) => sha256)).size).toBe(3);
  });
});
