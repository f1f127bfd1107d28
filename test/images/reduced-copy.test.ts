// A very large PNG is decoded once, and its renditions look like those made from the whole.
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { renderImage } from '../../src/images/render.js';
import { SCREEN } from '../../src/images/rendition.js';
import { makeRenditions } from '../../src/images/renditions.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { resourcesOf } from '../support/render.js';

const SHAPES =
  '<rect width="3" height="6" fill="#e02010"/><circle cx="6" cy="3" r="2" fill="teal" opacity="0.5"/>';
const drawn = await sharp(Buffer.from(svgOf(SHAPES, 'width="3900" height="2600" viewBox="0 0 9 6"')))
  .png({ compressionLevel: 1 })
  .toBuffer();
const flat = () => sharp(drawn).flatten({ background: 'white' });

const EBOOK = { ...SCREEN, svg: 'keep', opaque: true, leanPngPixels: 3_840_000 };
const WEB = { ...EBOOK, opaque: false };
const PAGE = { maxWidth: 1000, maxHeight: 1000, svg: 1000, opaque: true };

async function stored(bytes) {
  const prepared = await preparedBook({ 'book.md': '# One\n\n![A](a.png)', 'a.png': bytes });
  const resources = resourcesOf(prepared);
  const [image] = Object.values(prepared.book.images);
  return { image, resources: { ...resources, readAsset: vi.fn(resources.readAsset) } };
}

/** The mean difference of their samples, out of 255. */
async function difference(one, other) {
  const [a, b] = await Promise.all(
    [one, other].map(({ bytes }) => sharp(bytes).resize(90, 60).raw().toBuffer()),
  );
  expect(a.length).toBe(b.length);
  return a.reduce((sum, sample, at) => sum + Math.abs(sample - b[at]), 0) / a.length;
}

test.each([
  ['transparency and a colour profile', () => sharp(drawn).withIccProfile('p3')],
  ['only greys', () => flat().toColourspace('b-w')],
  ['16 bits and a colour profile', () => flat().toColourspace('rgb16').withIccProfile('p3')],
  ['a turn to be made', () => flat().withMetadata({ orientation: 6 })],
])('one with %s is read once for the ebook, the web page and the PDF', async (_, make) => {
  const bytes = await make().png({ compressionLevel: 1 }).toBuffer();
  const { image, resources } = await stored(bytes);
  for (const request of [EBOOK, WEB, PAGE]) {
    const made = await renderImage(image, request, resources);
    const [direct] = (await makeRenditions(bytes, [request])).renditions;
    expect(made.type).toBe('image/png');
    expect(Math.abs(made.width - direct.width) + Math.abs(made.height - direct.height)).toBeLessThanOrEqual(
      1,
    );
    expect(await difference(made, direct)).toBeLessThan(1);
    const { icc, orientation, channels } = await sharp(made.bytes).metadata();
    expect([icc, orientation]).toEqual([undefined, undefined]);
    expect(channels).toBe((await sharp(direct.bytes).metadata()).channels);
  }
  expect(resources.readAsset).toHaveBeenCalledOnce();
});

test.each([1400, 2400])('a rendition %i pixels wide is made from the whole', async (maxWidth) => {
  const { image, resources } = await stored(drawn);
  const request = { ...PAGE, maxWidth, maxHeight: maxWidth };
  const [direct] = (await makeRenditions(drawn, [request])).renditions;
  expect((await renderImage(image, request, resources)).bytes.equals(direct.bytes)).toBe(true);
});

test('a job that uses the whole makes nothing for those that will use the copy', async () => {
  const { image, resources } = await stored(drawn);
  const set = vi.spyOn(resources.memo, 'set');
  const print = { ...PAGE, maxWidth: 2400, maxHeight: 2400 };
  await renderImage(image, print, { ...resources, alsoWanted: async () => [EBOOK, PAGE] });
  expect(set.mock.calls.filter(([key]) => key.startsWith('rendition'))).toHaveLength(1);
});

test('one that is cut short is named', async () => {
  const { image, resources } = await stored(drawn);
  const readAsset = async () => drawn.subarray(0, drawn.length >> 1);
  await expect(renderImage(image, EBOOK, { ...resources, readAsset })).rejects.toThrow('a.png');
});
