import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { dominantColor } from '../../src/images/color.js';
import { probeImage } from '../../src/images/probe.js';
import { renderImage } from '../../src/images/render.js';
import { diagram, photograph, svgOf } from '../support/pictures.js';
import { resourcesOf } from '../support/render.js';

const REQUEST = { maxWidth: 2000, maxHeight: 2000, svg: 'keep' };

async function stored(bytes) {
  const asset = digest(bytes);
  const image = { asset, name: 'picture', ...(await probeImage(bytes)) };
  return { image, resources: resourcesOf({ assets: { [asset]: { base64: bytes.toString('base64') } } }) };
}

async function rendition(bytes, request = {}) {
  const { image, resources } = await stored(Buffer.from(await bytes));
  return renderImage(image, { ...REQUEST, ...request }, resources);
}

async function pixel({ bytes }, left, top) {
  return [...(await sharp(bytes).extract({ left, top, width: 1, height: 1 }).raw().toBuffer())];
}

const near = (color) => color.map((value) => expect.toSatisfy((found) => Math.abs(found - value) < 24));

describe('probing', () => {
  test.each(['png', 'jpeg', 'gif', 'webp', 'avif', 'tiff'])('knows %s by its content', async (format) => {
    const bytes = await diagram().toFormat(format).toBuffer();
    expect(await probeImage(bytes)).toEqual({ format, width: 200, height: 100 });
    expect(await pixel(await rendition(bytes), 20, 20)).toEqual(near([255, 0, 0]));
  });

  test.each([
    ['width="2in" height="72pt"', 192, 96],
    ['viewBox="0 0 40 10"', 40, 10],
    ['width="100%" viewBox="0,0,40,10"', 40, 10],
    ['height="20" viewBox="0 0 40 10"', 80, 20],
    ['', 300, 150],
  ])('sizes an SVG with %s', async (attributes, width, height) => {
    expect(await probeImage(Buffer.from(svgOf('', attributes)))).toEqual({ format: 'svg', width, height });
  });

  test('reads an SVG saved as UTF-16', async () => {
    expect(await probeImage(Buffer.from(`\ufeff${svgOf('')}`, 'utf16le'))).toMatchObject({ format: 'svg' });
  });

  test.each([
    ['', /not a PNG/],
    ['version https://git-lfs.github.com/spec/v1', /not a PNG/],
    ['<svg><g></svg>', /not well-formed SVG/],
    ['<?xml version="1.0"?><html/>', /not svg/],
  ])('says what is wrong with %j', async (text, problem) => {
    expect((await probeImage(Buffer.from(text))).problem).toMatch(problem);
  });

  test('refuses too many pixels from the header alone', async () => {
    const jpeg = await diagram().jpeg().toBuffer();
    const frame = jpeg.indexOf(Buffer.from('ffc0', 'hex'));
    jpeg.writeUInt32BE(20_000 * 65_537, frame + 5);
    expect(await probeImage(jpeg)).toMatchObject({
      pastLimit: true,
      problem: expect.stringContaining('250 megapixels'),
    });
  });
});

describe('renditions', () => {
  test('a photograph becomes a JPEG with a JFIF header, in colour or grey', async () => {
    const photo = await photograph(400, 300);
    for (const source of [
      photo.clone().png(),
      photo.clone().ensureAlpha().png(),
      photo.clone().greyscale().png(),
    ]) {
      const { type, bytes } = await rendition(source.toBuffer());
      expect([type, bytes.toString('hex', 0, 4)]).toEqual(['image/jpeg', 'ffd8ffe0']);
    }
  });

  test('line art stays a PNG with the same pixels, and is not interlaced', async () => {
    const source = await diagram().png({ progressive: true }).toBuffer();
    const { type, bytes } = await rendition(source);
    expect(type).toBe('image/png');
    expect((await sharp(bytes).metadata()).isProgressive).toBe(false);
    expect((await sharp(bytes).raw().toBuffer()).equals(await sharp(source).raw().toBuffer())).toBe(true);
  });

  test('transparency is kept, or flattened onto white', async () => {
    const source = diagram({ transparent: true }).png().toBuffer();
    expect((await pixel(await rendition(source), 80, 80))[3]).toBe(0);
    expect(await pixel(await rendition(source, { opaque: true }), 80, 80)).toEqual([255, 255, 255]);
  });

  test('a photograph taken sideways is turned upright', async () => {
    const source = await diagram().withMetadata({ orientation: 6 }).jpeg().toBuffer();
    expect(await probeImage(source)).toMatchObject({ width: 100, height: 200 });
    const upright = await rendition(source);
    expect(await sharp(upright.bytes).metadata()).toMatchObject({ width: 100, height: 200 });
    expect(await pixel(upright, 80, 20)).toEqual(near([255, 0, 0]));
  });

  test.each([
    ['CMYK', () => diagram().toColourspace('cmyk').jpeg()],
    ['Display P3', () => diagram().withIccProfile('p3').png()],
    ['16 bits', () => diagram().toColourspace('rgb16').png()],
  ])('%s becomes 8-bit sRGB', async (_, source) => {
    const made = await rendition(source().toBuffer());
    expect(await sharp(made.bytes).metadata()).toMatchObject({
      space: 'srgb',
      depth: 'uchar',
      hasProfile: false,
    });
    const [red, green] = await pixel(made, 20, 20);
    expect(red - green).toBeGreaterThan(200);
  });

  test('grey has one channel', async () => {
    for (const source of [diagram().png(), diagram().jpeg()]) {
      expect(
        (await sharp((await rendition(source.toBuffer(), { grey: true })).bytes).metadata()).channels,
      ).toBe(1);
    }
  });

  test.each([
    [{ maxWidth: 50 }, 50, 25],
    [{ maxHeight: 30 }, 60, 30],
    [{ maxPixels: 5000 }, 100, 50],
    [{ maxWidth: 9000 }, 200, 100],
  ])('keeps within %j and never enlarges', async (limits, width, height) => {
    const made = await rendition(diagram().png().toBuffer(), limits);
    expect([made, await sharp(made.bytes).metadata()]).toMatchObject([
      { width, height },
      { width, height },
    ]);
  });

  test('a JPEG that needs nothing is not encoded again', async () => {
    const { bytes } = await rendition((await photograph(200, 100)).png().toBuffer());
    expect((await rendition(bytes, { quality: 30 })).bytes.equals(bytes)).toBe(true);
  });

  describe('a compact PNG', () => {
    const SCREEN = { maxWidth: 800, leanPngPixels: 500_000 };
    const large = async (options) =>
      sharp(await diagram(options).png().toBuffer()).resize(1000, 500, { kernel: 'nearest' });
    const pixels = (bytes) => sharp(bytes).raw().toBuffer();

    test('keeps its pixels, and loses what else the file holds', async () => {
      const note = '<x:xmpmeta xmlns:x="adobe:ns:meta/">Drawn at home</x:xmpmeta>';
      const source = await (await large()).ensureAlpha().withXmp(note).png().toBuffer();
      expect((await sharp(source).metadata()).xmp).toBeDefined();
      const made = await rendition(source, { ...SCREEN, opaque: true });
      expect(made).toMatchObject({ width: 1000, height: 500 });
      expect((await pixels(made.bytes)).equals(await pixels(source))).toBe(true);
      expect((await sharp(made.bytes).metadata()).xmp).toBeUndefined();
    });

    test.each([
      ['has too many pixels', (image) => image.png(), { leanPngPixels: 499_999 }],
      ['is not compressed', (image) => image.png({ compressionLevel: 0 })],
      ['is interlaced', (image) => image.png({ progressive: true })],
      ['has a colour profile', (image) => image.withIccProfile('p3').png()],
      ['has 16 bits', (image) => image.toColourspace('rgb16').png()],
    ])('is reduced if it %s', async (_, save, request = {}) => {
      expect((await rendition(save(await large()).toBuffer(), { ...SCREEN, ...request })).width).toBe(800);
    });

    test('may have more pixels if it stays transparent', async () => {
      const request = { ...SCREEN, leanPngPixels: 499_999, leanTransparentPixels: 500_000 };
      const widthOf = async (transparent) =>
        (await rendition((await large({ transparent })).png().toBuffer(), request)).width;
      expect([await widthOf(true), await widthOf(false)]).toEqual([1000, 800]);
    });

    test.each([
      ['in colour', (image) => image.png()],
      ['with a palette', (image) => image.png({ palette: true })],
      ['in grey', (image) => image.toColourspace('b-w').png()],
    ])('%s is still flattened on request', async (_, save) => {
      const source = await save(await large({ transparent: true })).toBuffer();
      expect((await rendition(source, SCREEN)).width).toBe(1000);
      const flat = await rendition(source, { ...SCREEN, opaque: true });
      expect(await sharp(flat.bytes).metadata()).toMatchObject({ width: 800, hasAlpha: false });
    });
  });

  test.each([
    ['a JPEG', () => diagram().jpeg(), 1],
    [
      'a PNG whose alpha channel hides nothing',
      async () =>
        sharp(await diagram().png().toBuffer())
          .ensureAlpha()
          .png(),
      1,
    ],
    ['a transparent PNG', () => diagram({ transparent: true }).png(), 2],
    ['a transparent PNG of 16 bits', () => diagram({ transparent: true }).toColourspace('rgb16').png(), 2],
  ])('%s, flattened and not, is made as often as the two differ', async (_, source, times) => {
    const { image, resources } = await stored(await (await source()).toBuffer());
    const set = vi.spyOn(resources.memo, 'set');
    for (const opaque of [true, false]) await renderImage(image, { ...REQUEST, opaque }, resources);
    expect(set.mock.calls.filter(([key]) => key.startsWith('rendition'))).toHaveLength(times);
  });

  test('plain SVG stays SVG; other SVG, and any on request, becomes pixels', async () => {
    const box = '<rect width="50" height="50" fill="red"/>';
    expect((await rendition(svgOf(box))).type).toBe('image/svg+xml');
    const large = await rendition(svgOf(box), { svg: 1000 });
    expect(large).toMatchObject({ type: 'image/png', width: 1000, height: 500 });
    expect(await pixel(large, 240, 240)).toEqual([255, 0, 0, 255]);
    const styled = await rendition(svgOf(`<style>svg > rect { fill: blue }</style>${box}`));
    expect(await pixel(styled, 20, 20)).toEqual([0, 0, 255, 255]);
  });

  test('an SVG of over a megabyte becomes pixels', async () => {
    expect((await rendition(svgOf(`<path d="M0 0${'h1v1'.repeat(250_000)}"/>`))).type).toBe('image/png');
  });

  test('a file that has lost its middle fails as bad input, by name', async () => {
    const whole = await (await photograph(400, 300)).jpeg().toBuffer();
    await expect(
      rendition(Buffer.concat([whole.subarray(0, whole.length / 2), whole.subarray(-2)])),
    ).rejects.toMatchObject({
      code: 'input',
      message: expect.stringContaining('picture'),
    });
  });

  test('what has been made is not made again, unless the request differs', async () => {
    const { image, resources } = await stored(await diagram().png().toBuffer());
    const first = await renderImage(image, REQUEST, resources);
    const unreadable = { ...resources, readAsset: () => Promise.reject(new Error('read')) };
    expect(await renderImage(image, REQUEST, unreadable)).toEqual(first);
    await expect(renderImage(image, { ...REQUEST, grey: true }, unreadable)).rejects.toThrow('read');
  });

  test('only a few images are open at once', async () => {
    const { image, resources } = await stored(await diagram().png().toBuffer());
    let open = 0;
    let most = 0;
    const counted = {
      readAsset: (asset) => {
        most = Math.max(most, ++open);
        return resources.readAsset(asset);
      },
      memo: { get: async () => undefined, set: async (key) => void (key.startsWith('rendition') && open--) },
    };
    await Promise.all(Array.from({ length: 20 }, () => renderImage(image, REQUEST, counted)));
    expect(most).toBeLessThanOrEqual(4);
  });
});

test('the dominant colour is the one that covers most', async () => {
  const art = svgOf(
    '<rect width="200" height="100" fill="#183868"/><rect width="40" height="40" fill="red"/>',
  );
  const { image, resources } = await stored(Buffer.from(art));
  expect(await dominantColor(image, resources)).toBe('#183868');
});

test('a label in Devanagari is drawn in letters, not in a box for each character', async () => {
  const inkWidth = async (label) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="80"><text x="10" y="50" font-size="40">${label}</text></svg>`;
    const { bytes } = await rendition(svg, { svg: 300, opaque: true });
    return (await sharp(bytes).trim().toBuffer({ resolveWithObject: true })).info.width;
  };
  // Three characters that join into one letter.
  expect(await inkWidth('क्ष')).toBeLessThan(1.5 * (await inkWidth('क')));
});

describe('a JPEG with a colour profile', () => {
  const tagged = () => diagram().resize(800, 400).flatten({ background: 'white' }).withIccProfile('p3');

  test.each([800, 700, 200])('has its true colours and no profile at %i pixels', async (maxWidth) => {
    const made = await rendition(tagged().jpeg().toBuffer(), { maxWidth });
    expect(await sharp(made.bytes).metadata()).toMatchObject({ width: maxWidth, hasProfile: false });
    // In Display P3 this red is stored as 234, 51, 35.
    expect(await pixel(made, maxWidth / 10, maxWidth / 10)).toEqual(near([255, 0, 0]));
  });

  test('has its true colours though the profile has bytes to spare', async () => {
    const whole = await tagged().jpeg().toBuffer();
    const lengthAt = whole.indexOf('ICC_PROFILE') - 2;
    const end = lengthAt + whole.readUInt16BE(lengthAt);
    const padded = Buffer.concat([whole.subarray(0, end), Buffer.alloc(3), whole.subarray(end)]);
    padded.writeUInt16BE(end + 3 - lengthAt, lengthAt);
    expect(await pixel(await rendition(padded, { maxWidth: 200 }), 20, 20)).toEqual(near([255, 0, 0]));
  });

  test('is turned once, and can be made grey', async () => {
    const turned = tagged().withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const made = await rendition(turned, { maxWidth: 100, grey: true });
    expect(await sharp(made.bytes).metadata()).toMatchObject({ width: 100, height: 200, channels: 1 });
    const upright = await rendition(turned, { grey: true });
    const [[small], [large]] = await Promise.all([pixel(made, 80, 20), pixel(upright, 320, 80)]);
    expect(large).toBeLessThan(200);
    expect([small]).toEqual(near([large]));
  });

  test('is refused when it is cut short', async () => {
    const whole = await (await photograph(800, 600)).withIccProfile('p3').jpeg().toBuffer();
    const cut = Buffer.concat([whole.subarray(0, whole.length >> 1), whole.subarray(-2)]);
    await expect(rendition(cut, { maxWidth: 200 })).rejects.toThrow('cannot be read');
  });
});
