// Faults that leave a KFX file well formed, but that Kindles are reported to trip over.
import { createCipheriv, createHash } from 'node:crypto';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { writeKfx } from '../../src/formats/kfx/file/write.js';
import { kfxOf } from '../support/kfx.js';
import { fixture } from '../support/kindle-books.js';

const names = (symbols) => symbols.map(({ symbol }) => symbol);
const flatMenu = (units = []) => units.flatMap((unit) => [unit, ...flatMenu(unit.y247)]);

function noise(width, height) {
  const stream = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
  const pixels = stream.update(Buffer.alloc(width * height * 3));
  return sharp(pixels, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 0 })
    .toBuffer();
}

describe.each(['novel', 'technical'])('for a Kindle, the KFX of the %s fixture', async (name) => {
  const file = await kfxOf(await fixture(name));

  it('lists the images that each section needs, and the bytes that each image needs', () => {
    const needs = new Map(file.one(419).y253.map(({ y155, y254 }) => [y155.symbol, names(y254)]));
    for (const section of file.sections) {
      const images = new Set(names(section.elements.flatMap(({ raw }) => raw.y175 ?? [])));
      expect(needs.get(section.name) ?? []).toEqual([...images]);
    }
    for (const image of file.all(164)) expect(needs.get(image.y175.symbol)).toEqual([image.y165]);
  });

  it("lists each section's elements, its page template first", () => {
    expect(file.one(264).map(({ y174, y181 }) => [y174.symbol, y181])).toEqual(
      file.sections.map(({ name, template, elements }) => [
        name,
        [template.y155, ...elements.map(({ id }) => id)],
      ]),
    );
  });

  it('gives every element, images too, as many positions as it has characters', () => {
    const entries = file.one(265);
    const covered = new Map();
    for (const [index, { y184, y185 }] of entries.slice(0, -1).entries()) {
      covered.set(y185, (covered.get(y185) ?? 0) + entries[index + 1].y184 - y184);
    }
    const sizes = file.sections.flatMap(({ template, elements }) => [
      [template.y155, 1],
      ...elements.map(({ id, text, children }) => [id, text ? [...text].length - children.length : 1]),
    ]);
    expect([...covered]).toEqual(sizes);
    expect(entries.at(-1).y185).toBe(0);
  });

  it('has a location at the start of each section, and every 110 positions after', () => {
    const starts = new Map(
      file
        .one(265)
        .toReversed()
        .map(({ y184, y185 }) => [y185, y184]),
    );
    const bounds = [...file.sections.map(({ template }) => starts.get(template.y155)), starts.get(0)];
    const expected = file.sections.flatMap((_, index) =>
      Array.from(
        { length: Math.ceil((bounds[index + 1] - bounds[index]) / 110) },
        (_, step) => bounds[index] + 110 * step,
      ),
    );
    expect(file.one(550)[0].y182.map(({ y155, y143 }) => starts.get(y155) + y143)).toEqual(expected);
  });

  it('numbers its elements densely', () => {
    const ids = file.one(264).flatMap(({ y181 }) => y181);
    expect(ids).toEqual(ids.map((_, index) => 835 + index));
    expect(file.one(538).y8).toBe(ids.at(-1));
  });

  it("repeats each anchor's name inside it", () => {
    const anchors = file.fragments.filter(({ type }) => type === 266);
    expect(anchors.length).toBeGreaterThan(0);
    expect(names(anchors.map(({ value }) => value.y180))).toEqual(anchors.map((anchor) => anchor.name));
  });

  it('aims each menu entry at the start of a heading, or at the picture above it, and never at a wrapper', () => {
    const entries = flatMenu(file.navigation('y212')).map(({ y246 }) => ({
      target: file.byId.get(y246.y155),
      offset: y246.y143,
    }));
    expect(entries.length).toBeGreaterThan(5);
    expect(entries.filter(({ target, offset }) => target.kind === 'y270' || offset !== 0)).toEqual([]);
    expect(entries.filter(({ target }) => !target.raw.y790 && !target.raw.y175)).toEqual([]);
  });

  it('lists every heading under its level', () => {
    const listed = file
      .navigation('y798')
      .flatMap(({ y238, y247 }) => y247.map(({ y246 }) => [y246.y155, y238.symbol]));
    const headings = file.elements
      .filter(({ raw }) => raw.y790)
      .map(({ id, raw }) => [id, `y${798 + raw.y790}`]);
    expect(new Map(listed)).toEqual(new Map(headings));
  });

  it('annotates its capabilities once, and declares only those it uses', () => {
    expect(file.capabilities.annotations).toEqual(['y593']);
    const offsets = name === 'technical' ? ['kfxgen.pidMapWithOffset'] : [];
    expect(file.capabilities.map(({ y492 }) => y492)).toEqual(['kfxgen.textBlock', ...offsets]);
  });

  it('has no bottom margin to add to the top margin after it', () => {
    expect(file.all(157).filter((style) => style.y49)).toEqual([]);
  });

  it('sizes all text in rems', () => {
    expect(new Set(names(file.all(157).flatMap((style) => style.y16?.y306 ?? [])))).toEqual(
      new Set(['y505']),
    );
  });

  it('gives no colour to text or borders', () => {
    const colours = ['y19', 'y83', 'y84', 'y85', 'y86', 'y87'];
    expect(file.all(157).filter((style) => colours.some((field) => field in style))).toEqual([]);
  });

  it('has borders only on boxes', () => {
    const bordered = file.elements.filter(({ style }) => style.y88 || style.y90 || style.y92);
    expect([...new Set(bordered.map(({ kind }) => kind))]).toEqual(['y270']);
  });

  it('has what a library thumbnail needs', () => {
    expect(file.named.get(file.metadata('cover_image')[0]).y162).toBe('image/jpg');
    expect(file.metadata('ASIN')).toEqual([expect.stringMatching(/^[A-Z0-9]{32}$/)]);
    expect(file.metadata('content_id')).toEqual(file.metadata('ASIN'));
  });

  it('has only JFIF images, of the sizes it states', async () => {
    expect(file.all(164)).not.toHaveLength(0);
    for (const image of file.all(164)) {
      const bytes = file.named.get(image.y165);
      expect(bytes.toString('hex', 0, 4)).toBe('ffd8ffe0');
      expect(await sharp(bytes).metadata()).toMatchObject({ width: image.y422, height: image.y423 });
    }
  });

  it('has one container id throughout, and a true checksum', () => {
    const id = file.info.y409;
    expect(id).toMatch(/^CR![A-Z0-9]{28}$/);
    expect([file.metadata('asset_id')[0], file.one(419).y252[0].y155]).toEqual([id, id]);
    expect(file.note).toContain(id);
    expect(file.note).toContain(
      createHash('sha1').update(file.bytes.subarray(file.headerLength)).digest('hex'),
    );
  });

  it('has no symbol, style or anchor that nothing uses', () => {
    const stories = JSON.stringify(file.all(259));
    const unused = file.fragments.filter(
      ({ type, name }) => [157, 266, 164, 145].includes(type) && !stories.includes(`"${name}"`),
    );
    expect(unused).toEqual([]);
    expect(file.table.y7.filter((local) => !file.named.has(local))).toEqual(['n0', 'n1', 'n2']);
  });
});

describe('for a Kindle, a KFX', () => {
  it('keeps the larger of two neighbouring margins', async () => {
    const file = await kfxOf('one\n\n> two\n\nthree', { paragraphs: 'spaced' });
    const tops = [file.parentOf(file.find('two')), file.find('three')].map(
      ({ style }) => style.y47.y307.decimal,
    );
    expect(tops).toEqual([0.625, 0.625]);
    expect(file.find('two').style.y47).toBeUndefined();
  });

  it('declares a long section, and only a long one', async () => {
    const sizeFor = async (length) => (await kfxOf('a'.repeat(length))).features['reflow-section-size'];
    expect([await sizeFor(65535), await sizeFor(65536), await sizeFor(100_000)]).toEqual([undefined, 2, 4]);
  });

  it('has headings and a menu even when the book has no heading', async () => {
    const file = await kfxOf('only text');
    expect(file.navigation('y798')).toHaveLength(1);
    expect(file.textAt(file.navigation('y212')[0].y246)).toBe('only text');
  });

  it('has no zero-width space alone beside an image', async () => {
    const image = '![dot](dot.png)';
    const file = await kfxOf({
      'book.md': `&#8203;${image}&#8203;${image} text\n\n&#8203;`,
      'dot.png': await noise(4, 4),
    });
    expect(file.find('text').text).toBe('\ufffc\ufffc text');
    expect(file.text).not.toContain('\u200b');
    expect(file.all(164)).toHaveLength(2);
  });

  it('has a cover under a megabyte and 2048 pixels, whatever the art', async () => {
    const file = await kfxOf({
      'book.md': '---\ncover: art.png\n---\n\ntext',
      'art.png': await noise(2100, 2100),
    });
    const [cover] = file.all(164);
    expect(file.named.get(cover.y165).length).toBeLessThan(1_000_000);
    expect(cover.y422).toBeLessThan(2048);
  });

  it.each([
    ['16 MiB', 17 * 2 ** 20, 1],
    ['so many paragraphs', 1, 60_000],
  ])('comes with a notice when it has %s', (words, coverBytes, rules) => {
    const story = {
      cover: { bytes: Buffer.alloc(coverBytes), width: 1, height: 1 },
      chapters: [Array.from({ length: rules }, () => ({ kind: 'rule', style: {}, marks: [], children: [] }))],
      menu: [],
      start: { id: 'none', children: [] },
    };
    const notices = [];
    writeKfx(story, { title: 'T', authors: [], lang: 'en', identifier: 'id' }, (found) =>
      notices.push(found),
    );
    expect(notices).toMatchObject([{ code: 'device-limit', message: expect.stringContaining(words) }]);
  });
});
