import { describe, expect, it } from 'vitest';
import {
  itemsOf,
  linesOf,
  pageWith,
  paragraph,
  SMALL,
  textOf,
  typeset,
  wordsIn,
} from '../../support/layout.js';
import { picture } from '../../support/random-book.js';

const LEADING = 14.5;
const files = { 'deep.svg': picture(100, 330), 'tall.svg': picture(100, 130), 'side.svg': picture(80, 90) };
const small = (text, options) =>
  typeset(
    { 'book.md': `---\ntitle: Tides\nguess-roles: false\n---\n\n# Ebb\n\n${text}\n\n# End`, ...files },
    { design: SMALL, ...options },
  );
const words = (name, count) => Array.from({ length: count }, (_, index) => `${name}${index}`).join(' ');

describe('a float that waits', () => {
  it.each([
    ['a list', '- item\n- two\n- three\n- four'],
    ['a listing', '~~~\nitem\ntwo\nthree\nfour\n~~~'],
    ['a letter', `::: letter\nitem\\\n${paragraph('c', 3)}\n:::`],
  ])('never comes between %s and the line that announces it', async (_, block) => {
    for (let lines = 2; lines < 6; lines++) {
      const { body } = await small(
        `Out.\n\n![Tall](tall.svg){#fig-a}\n\n${paragraph('a', lines)}\n\nAs follows:\n\n${block}\n\n${paragraph('b', 6)}`,
      );
      expect(body.map(textOf).join('\n')).toMatch(/follows:\n(• )?item/);
    }
  });

  it('goes before the lead-in of a table that may not pass it, though that leaves a gap', async () => {
    const { body } = await small(
      `Out.\n\n![Deep](deep.svg){#fig-a}\n\n${paragraph('a', 3)}\n\n${paragraph('b', 3)}:\n\n| item |\n|---|\n| two |\n\nTable: Heights {#tbl-a}`,
      { design: { ...SMALL, trim: { width: 300, height: 440 } } },
    );
    expect(body.map(textOf).join('\n')).toMatch(/Deep\nb1\nb2\nb3:\nTable/);
  });
});

it('takes a lead-in along with its list, though the page runs some lines short', async () => {
  const { body } = await small(
    `${paragraph('a', 4)}\n\nAs follows:\n\n- item\n- two\n- three\n- four\n\n${paragraph('b', 3)}`,
  );
  expect(textOf(body[1])).toMatch(/^As follows:\n• item/);
});

describe('a picture with text around it', () => {
  it.each([
    ['one paragraph', 'left', '', words('w', 170)],
    ['short paragraphs', 'right', '', [...'stuvwxyz'].map((name) => words(name, 24)).join('\n\n')],
    ['a heading and a paragraph', 'left', '### Slack\n\n', words('w', 170)],
  ])('lets %s fill the page that has no room for it', async (_, side, heading, text) => {
    const { body, diagnostics } = await small(
      `${paragraph('a', heading ? 2 : 3)}\n\n${heading}![](side.svg){.wrap-${side}}\n\n${text}`,
    );
    expect(linesOf(body[0]).at(-1).y).toBeGreaterThan(10 * LEADING);
    const [image] = itemsOf(body[1], 'image');
    const isBeside = ({ y }) => y > image.y && y - 8 < image.y + image.height;
    const beside = wordsIn(body[1].body.items).filter(isBeside);
    expect(new Set(beside.map(({ y }) => y)).size).toBeGreaterThan(5);
    expect(beside.filter(({ left, right }) => right > image.x && left < image.x + image.width)).toEqual([]);
    expect(
      body
        .map(textOf)
        .join(' ')
        .match(/\b[s-z]\d+/g),
    ).toEqual(text.split(/\s+/));
    expect(diagnostics).toEqual([]);
  });

  it('starts level with its text where paragraphs are spaced', async () => {
    const { body } = await small(`Out.\n\n![](side.svg){.wrap-left}\n\n${words('w', 20)}`, {
      design: { ...SMALL, paragraphs: 'spaced', trim: { width: 300, height: 500 } },
    });
    const [image] = itemsOf(body[0], 'image');
    expect(linesOf(body[0]).find(({ text }) => text.startsWith('w0')).y - image.y).toBeCloseTo(
      0.52 * LEADING,
    );
  });

  it('keeps a text that only just passes it', async () => {
    const { body } = await small(`${paragraph('a', 4)}\n\n![](side.svg){.wrap-left}\n\n${words('w', 20)}`);
    expect(itemsOf(pageWith(body, 'w0'), 'image')).toHaveLength(1);
  });
});

describe('ruby in the leading of an alphabet', () => {
  const baselines = async (lines, options) => {
    const { body } = await small(`${paragraph('a', 2)}\\\n${lines.join('\\\n')}\n\nAfter.`, options);
    const own = wordsIn(body[0].body.items).filter(({ text }) => /^(a\d|on|After)/.test(text));
    return own.slice(1).map(({ y }, index) => Math.round((y - own[index].y) * 100) / 100);
  };
  const [letters, squares] = ['on <ruby>Wyke<rt>wick</rt></ruby>', 'on <ruby>霧<rt>きり</rt></ruby>'];

  it('lies between the lines', async () => {
    expect(await baselines([letters, letters, 'on'])).toEqual(Array(5).fill(LEADING));
  });

  it('parts two lines a little for ideographs, and leaves the rest on the grid', async () => {
    expect(await baselines([squares, 'on'])).toEqual([13.35, 16.8, 13.35, LEADING]);
  });

  it('parts all the lines evenly where one reading follows another', async () => {
    expect(await baselines([squares, squares, 'on'])).toEqual([17.4, 17.4, 17.4, 17.4, LEADING]);
  });
});
