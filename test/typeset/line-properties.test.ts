import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allInlines, plainText } from '../../src/book/walk.js';
import { openFonts } from '../../src/fonts/fonts.js';
import { setCode } from '../../src/typeset/inline/code.js';
import { measureInlines } from '../../src/typeset/inline/paragraph.js';
import { NOVEL } from '../support/design.js';
import {
  AT,
  BODY,
  code,
  contextWith,
  HARBOUR,
  itemsOf,
  link,
  noteReference,
  set,
  styled,
  text,
  wordsOf,
} from '../support/lines.js';

const RUNS = { seed: 1851, numRuns: 200 };
const MOST_HANG = 0.2;

const LEFT_TO_RIGHT = [
  ...HARBOUR.split(' '),
  ...[
    'office',
    'dif\u00adficult',
    'ebb—and',
    '“Quay,”',
    'low-water',
    'a\u00a0b',
    'e\u0301te\u0301',
    '1851–52',
    '.',
    '?',
  ],
  ...[
    'https://harbour.example/a_b?c=d',
    'x'.repeat(130),
    'прилив',
    '👩‍👩‍👧',
    '→',
    'ज्वार',
    'a\u200bb',
    '\u2003',
  ],
];
const ALL_WORDS = [...LEFT_TO_RIGHT, 'גאות', '(שפל)', 'المدّ'];
const STYLES = ['emphasis', 'strong', 'small-caps', 'superscript', 'underline', 'highlight', 'keyboard'];

function inlinesFrom(vocabulary) {
  const words = fc
    .array(fc.tuple(fc.constantFrom(...vocabulary), fc.constantFrom(' ', ' ', ' ', '\n', '')), {
      minLength: 1,
      maxLength: 12,
    })
    .map((pairs) => pairs.flat().join(''));
  const inline = fc.oneof(
    { weight: 4, arbitrary: words.map(text) },
    fc.tuple(fc.constantFrom(...STYLES), words).map(([style, value]) => styled(style, value)),
    words.map((value) => code(value.replaceAll('\n', '  '))),
    words.map((value) => link('https://harbour.example/', value)),
    fc.constantFrom({ kind: 'line-break' }, { kind: 'anchor', id: 'a' }, noteReference('7'), {
      kind: 'image',
      at: AT,
      asset: 'picture',
      alt: 'buoy',
    }),
  );
  return fc.array(inline, { maxLength: 8 });
}

const styles = fc.record(
  {
    width: fc.integer({ min: 4, max: 400 }),
    align: fc.constantFrom('justify', 'justify', 'start', 'center', 'end'),
    hyphenate: fc.boolean(),
    indent: fc.nat(40),
    hang: fc.nat(40),
    balance: fc.boolean(),

    firstWords: fc.constantFrom({ kind: 'small-caps' }, { kind: 'drop-cap', leading: 14 }),
  },
  { requiredKeys: ['width', 'align', 'hyphenate'] },
);
const directions = fc.constantFrom('ltr', 'rtl');

/** Without what is not drawn, and without commas, which are added between the marks of notes. */
const ink = (value) => value.replace(/[\s,\p{Default_Ignorable_Code_Point}]/gu, '');
const written = (inlines) =>
  ink(
    allInlines(inlines)
      .map((inline) => inline.text ?? inline.label ?? '')
      .join(''),
  );
const printed = (lines) =>
  lines
    .map((line) =>
      ink(
        wordsOf(line)
          .map((word) => word.text)
          .join(''),
      ).slice(0, line.hyphenated ? -1 : undefined),
    )
    .join('');

function expectShares(lines, length) {
  expect([...lines.map(({ from }) => from), length]).toEqual([0, ...lines.map(({ to }) => to)]);
  expect(lines.filter(({ from, to }) => to < from)).toEqual([]);
}

function expectWithin(lines, width, hang) {
  for (const line of lines) {
    const pictures = itemsOf(line, 'image').map(({ x, width }) => ({ left: x, right: x + width }));
    const outside = [...wordsOf(line), ...pictures].filter(
      ({ left, right }) => !(left >= -hang - 0.01 && right <= width + hang + 0.01),
    );
    expect(outside).toEqual([]);
  }
}

describe('any paragraph', () => {
  it('prints all its text once and in order', () => {
    const property = fc.property(inlinesFrom(LEFT_TO_RIGHT), styles, (inlines, style) => {
      expect(printed(set(inlines, style))).toBe(written(inlines));
    });
    fc.assert(property, RUNS);
  });

  it('prints all its text, notes and anchors once in either direction, and no glyph 0', () => {
    const property = fc.property(inlinesFrom(ALL_WORDS), styles, directions, (inlines, style, direction) => {
      const lines = set(inlines, { ...style, direction });
      const letters = (value) => [...value.replaceAll('-', '')].sort().join('');
      expect(
        letters(
          lines
            .flatMap(wordsOf)
            .map((word) => ink(word.text))
            .join(''),
        ),
      ).toBe(letters(written(inlines)));
      expect(lines.flatMap(({ notes = [] }) => notes)).toHaveLength(
        inlines.filter(({ note }) => note).length,
      );
      expect(itemsOf(lines, 'destination')).toHaveLength(inlines.filter(({ id }) => id).length);
      expect(lines.flatMap(wordsOf).flatMap(({ glyphs }) => glyphs)).not.toContain(0);
    });
    fc.assert(property, RUNS);
  });

  it('shares out its plain text without a gap, and keeps every line within the measure', () => {
    const property = fc.property(inlinesFrom(ALL_WORDS), styles, directions, (inlines, style, direction) => {
      const lines = set(inlines, { ...style, direction });
      expectShares(lines, plainText(inlines).length);
      expectWithin(lines, style.width, style.align === 'justify' ? MOST_HANG * BODY.size : 0);
    });
    fc.assert(property, RUNS);
  });

  it('needs no break but its own at its measured width', () => {
    const property = fc.property(inlinesFrom(ALL_WORDS), (inlines) => {
      const { min, max } = measureInlines(inlines, BODY, contextWith());
      const count = (width) => set(inlines, { align: 'start', width }).length;
      expect(min).toBeLessThanOrEqual(max + 0.001);
      if (max > 0) expect(count(max)).toBe(count(100_000));
    });
    fc.assert(property, RUNS);
  });

  it('comes out the same whatever was set before it', async () => {
    const property = fc.asyncProperty(inlinesFrom(ALL_WORDS), styles, async (inlines, style) => {
      const fresh = contextWith({ fonts: await openFonts(NOVEL, {}) });
      expect(set(inlines, style, fresh)).toEqual(set(inlines, style));
    });
    await fc.assert(property, { ...RUNS, numRuns: 40 });
  });
});

describe('any listing', () => {
  it('prints all its text once and in order, within the measure', () => {
    const token = fc.record({
      text: fc.constantFrom(...LEFT_TO_RIGHT, ' ', '    ', '\t'),
      role: fc.constantFrom(undefined, 'keyword', 'comment'),
    });
    const property = fc.property(
      fc.array(fc.array(token), { minLength: 1 }),
      fc.integer({ min: 20, max: 400 }),
      (tokens, width) => {
        const source = tokens.map((line) => line.map((each) => each.text).join('')).join('\n');
        const lines = setCode(tokens, { ...BODY, family: 'code', width }, AT, contextWith());
        expect(printed(lines)).toBe(ink(source));
        expectShares(lines, source.length);
        expectWithin(lines, width, 0);
      },
    );
    fc.assert(property, { ...RUNS, numRuns: 150 });
  });
});
