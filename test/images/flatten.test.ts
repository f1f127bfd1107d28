import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { encode } from '../../src/images/encode.js';
import { flattenInPlace } from '../../src/images/flatten.js';
import { probeImage } from '../../src/images/probe.js';
import { renderImage } from '../../src/images/render.js';
import { svgOf } from '../support/pictures.js';
import { resourcesOf } from '../support/render.js';

const byte = fc.nat(255);
const pixels = fc.oneof(
  ...[fc.constant(255), fc.constant(0), fc.constantFrom(0, 255), byte].map((alpha) =>
    fc.array(fc.tuple(byte, byte, byte, alpha), { minLength: 1, maxLength: 13 }),
  ),
);

test('any pixels are laid on white, to the nearest value', () => {
  const isRight = (some, times) => {
    const all = Array.from({ length: times }, () => some).flat();
    const { rgb, wasTransparent } = flattenInPlace(Buffer.from(Uint8Array.from(all.flat()).buffer));
    const onWhite = ([r, g, b, alpha]) =>
      [r, g, b].map((value) => 255 - Math.round(((255 - value) * alpha) / 255));
    expect(rgb.equals(Buffer.from(all.flatMap(onWhite)))).toBe(true);
    expect(wasTransparent).toBe(all.some((pixel) => pixel[3] < 255));
  };
  fc.assert(fc.property(pixels, fc.constantFrom(1, 1, 1, 701), isRight), { seed: 20, numRuns: 100 });
});

const REQUEST = { maxWidth: 300, maxHeight: 300, svg: 'keep', opaque: true };

/** Over a million pixels, and so made in the thread. Its left third is navy, and its middle third half so. */
const large = () =>
  sharp(
    Buffer.from(
      svgOf(
        '<path d="M0 0h401v901H0z" fill="navy"/><path d="M401 0h400v901H401z" fill="navy" opacity="0.5"/>',
        'width="1201" height="901"',
      ),
    ),
  );

async function stored(bytes) {
  const asset = digest(bytes);
  const image = { asset, name: 'large', ...(await probeImage(bytes)) };
  return { image, resources: resourcesOf({ assets: { [asset]: { base64: bytes.toString('base64') } } }) };
}

test.each([
  ['PNG', () => large().png()],
  ['16-bit PNG', () => large().toColourspace('rgb16').png()],
  ['grey PNG', () => large().toColourspace('b-w').png()],
  ['turned TIFF', () => large().withMetadata({ orientation: 6 }).tiff({ compression: 'lzw' })],
])(
  'a large %s is flattened as libvips would, with the same bytes in the thread and out of it',
  async (_, make) => {
    const bytes = await make().toBuffer();
    const { image, resources } = await stored(bytes);
    const made = await renderImage(image, REQUEST, resources);
    expect(made.bytes.equals((await encode(bytes, REQUEST)).bytes)).toBe(true);
    const small = (picture) => picture.resize(6, 6, { fit: 'fill' }).toColourspace('srgb').raw().toBuffer();
    const ours = await small(sharp(made.bytes));
    const theirs = await small(sharp(bytes).autoOrient().flatten({ background: 'white' }));
    expect(ours).toHaveLength(theirs.length);
    expect(Math.max(...ours.map((value, at) => Math.abs(value - theirs[at])))).toBeLessThan(4);
  },
);

test('a large picture that was flattened is not decoded again to see that it is opaque', async () => {
  const { image, resources } = await stored(await large().flatten().ensureAlpha().png().toBuffer());
  const kept = new Map();
  const memo = { get: async (key) => kept.get(key), set: async (key, bytes) => void kept.set(key, bytes) };
  const readAsset = vi.fn(resources.readAsset);
  for (const opaque of [true, false]) await renderImage(image, { ...REQUEST, opaque }, { memo, readAsset });
  expect(readAsset).toHaveBeenCalledOnce();
});

test('damage that the thread finds is the fault of the image', async () => {
  const bytes = await large().png().toBuffer();
  const { image } = await stored(bytes);
  const resources = { ...(await stored(bytes)).resources, readAsset: async () => bytes.subarray(0, 2000) };
  await expect(renderImage(image, REQUEST, resources)).rejects.toMatchObject({
    code: 'input',
    message: expect.stringContaining('The image large cannot be read'),
  });
});
