// A picture is decoded once for the jobs of a build, and no file depends on which of them did it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { pdf } from '../../src/formats/pdf/format.js';
import { renderImage } from '../../src/images/render.js';
import { makeRenditions } from '../../src/images/renditions.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { render, resourcesOf } from '../support/render.js';

const plot = (width, height, ground = '<rect width="9" height="6" fill="white"/>') =>
  sharp(
    Buffer.from(
      svgOf(
        `${ground}<path d="M0 6L4 1L9 5" fill="none" stroke="navy" stroke-width="0.05"/>`,
        `width="${width}" height="${height}" viewBox="0 0 9 6"`,
      ),
    ),
  )
    .png()
    .toBuffer();

const BOOK = {
  'book.md': `---
title: Tides
date: 2020-01-01
---

# Plots

![Small enough to keep](lean.png)

![Reduced](large.png){width=60%}

![Flattened](clear.png)

> ![Narrower than was foreseen](quoted.png)
`,
  'lean.png': await plot(1650, 1100),
  'large.png': await plot(2550, 1700),
  'clear.png': await plot(1500, 1000, ''),
  'quoted.png': await plot(1530, 1020),
};

const SCREEN = { maxWidth: 1600, maxHeight: 2400, svg: 'keep', opaque: true, leanPngPixels: 3_840_000 };
const KINDLE = { maxWidth: 1600, maxHeight: 2400, svg: 1600, opaque: true };
const unreadable = () => Promise.reject(new Error('It was read again.'));

const opaque = () => sharp(BOOK['lean.png']).removeAlpha();

test.each([
  ['a compact PNG', () => sharp(BOOK['lean.png'])],
  ['a large PNG', () => sharp(BOOK['large.png'])],
  ['a transparent PNG', () => sharp(BOOK['clear.png'])],
  ['a PNG without alpha', opaque],
  ['a PNG with a colour profile', () => opaque().withIccProfile('p3')],
  ['a PNG with a palette', () => opaque().png({ palette: true, effort: 1 })],
  ['a grey PNG', () => opaque().toColourspace('b-w')],
  ['a 16-bit PNG', () => opaque().toColourspace('rgb16')],
  ['a PNG that is to be turned', () => opaque().withMetadata({ orientation: 6 })],
])('whichever job decodes %s leaves the other the rendition that it would have made', async (_, make) => {
  const prepared = await preparedBook({
    'book.md': '# One\n\n![A](a.png)',
    'a.png': await make().toBuffer(),
  });
  const [image] = Object.values(prepared.book.images);
  const requests = [SCREEN, { maxWidth: 900, maxHeight: 900, svg: 900, opaque: true, grey: true }];
  for (const [own, other] of [requests, requests.toReversed()]) {
    const resources = resourcesOf(prepared);
    const first = await renderImage(image, own, { ...resources, alsoWanted: async () => [other] });
    expect(first).toEqual(await renderImage(image, own, resourcesOf(prepared)));
    expect(await renderImage(image, other, { ...resources, readAsset: unreadable })).toEqual(
      await renderImage(image, other, resourcesOf(prepared)),
    );
  }
});

test('line art that fits two requests is encoded once, and a grey request has its own', async () => {
  const roomy = { maxWidth: 2000, maxHeight: 2000, svg: 'keep', opaque: true };
  const requests = [roomy, { ...roomy, maxWidth: 1900, quality: 95 }, { ...roomy, grey: true }];
  const { renditions } = await makeRenditions(BOOK['clear.png'], requests);
  expect(renditions[1]).toBe(renditions[0]);
  for (const [index, request] of requests.entries()) {
    const [alone] = (await makeRenditions(BOOK['clear.png'], [request])).renditions;
    expect(alone.bytes.equals(renditions[index].bytes)).toBe(true);
  }
});

test('line art is reduced once for two requests of one size', async () => {
  const { renditions } = await makeRenditions(BOOK['large.png'], [SCREEN, KINDLE]);
  expect(renditions[0].width).toBe(1600);
  expect(renditions[1]).toBe(renditions[0]);
});

test('the Kindle’s EPUB shares the renditions of all but a PNG that the EPUB may keep', async () => {
  const photo = await sharp(BOOK['large.png']).jpeg().toBuffer();
  const prepared = await preparedBook({
    ...BOOK,
    'book.md': `${BOOK['book.md']}\n![Photo](a.jpg)`,
    'a.jpg': photo,
  });
  const shared = [];
  for (const image of Object.values(prepared.book.images)) {
    const resources = resourcesOf(prepared);
    await renderImage(image, SCREEN, resources);
    const found = await renderImage(image, KINDLE, { ...resources, readAsset: unreadable }).catch(() => {});
    if (!found) continue;
    expect(found).toEqual(await renderImage(image, KINDLE, resourcesOf(prepared)));
    shared.push(image.name);
  }
  expect(shared.sort()).toEqual(['a.jpg', 'large.png']);
});

test('nothing is made for other jobs where it could not be kept', async () => {
  const prepared = await preparedBook(BOOK);
  const resources = resourcesOf(prepared);
  const alsoWanted = vi.fn(async () => []);
  const memo = { ...resources.memo, forgets: true };
  await renderImage(Object.values(prepared.book.images)[0], SCREEN, { ...resources, memo, alsoWanted });
  expect(alsoWanted).not.toHaveBeenCalled();
});

test('the PDF foresees its request for each picture that has the measure to stand in', async () => {
  const prepared = await preparedBook(BOOK);
  const kept = new Map();
  await render(pdf, prepared, { kept });
  const foreseen = [];
  for (const [asset, request] of await pdf.likelyRequests(prepared.book, prepared.settings.design)) {
    const image = prepared.book.images[asset];
    const resources = { ...resourcesOf(prepared, kept), readAsset: unreadable };
    if (await renderImage(image, request, resources).catch(() => false)) foreseen.push(image.name);
  }
  expect(foreseen).toEqual(['lean.png', 'large.png', 'clear.png']);
});

test('formats that are built together have the bytes of those that share nothing', async () => {
  const cwd = folderWith(BOOK);
  const formats = ['pdf', 'epub', 'html'];
  const build = async (out, ...flags) => {
    const args = ['build', 'book.md', '--formats', formats.join(), '--out', out, ...flags];
    expect((await codexis(args, { cwd })).exitCode).toBe(0);
    return formats.map((format) => readFileSync(join(cwd, out, `book.${format}`)));
  };
  const [shared, alone] = [await build('shared', '--cache-dir', 'cache'), await build('alone', '--no-cache')];
  expect(shared.map((file, index) => file.equals(alone[index]))).toEqual([true, true, true]);
});
