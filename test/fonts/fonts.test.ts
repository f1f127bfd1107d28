import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FAMILIES } from '../../src/config/theme/families.js';
import { bundledFace } from '../../src/fonts/bundled.js';
import { clustersOf } from '../../src/fonts/clusters.js';
import { openFonts } from '../../src/fonts/fonts.js';
import { kerningCacheOf, shapesByPairs } from '../../src/fonts/kerning-cache.js';
import { Phrase } from '../../src/fonts/phrase.js';
import { shapingOf } from '../../src/fonts/variants.js';
import { NOVEL } from '../support/design.js';
import { AT, contextWith, set, styled, wordsOf } from '../support/lines.js';
import { describeWith, ROOT, shared } from '../support/needs.js';
import { plainShaped } from '../support/words.js';

const dejavu = (name) => readFileSync(join(ROOT, `node_modules/dejavu-fonts-ttf/ttf/DejaVu${name}.ttf`));

/** Fonts whose assets are named after DejaVu's files. */
const authorsFonts = (fonts, readAsset = async (name) => dejavu(name)) =>
  openFonts({ ...NOVEL, fonts: { fallback: [], ...fonts } }, { readAsset });

const wordsIn = (inlines, fonts, style = {}) =>
  set(inlines, style, contextWith(fonts && { fonts })).flatMap(wordsOf);
const facesIn = (...parts) => wordsIn(...parts).map(({ face }) => face);

describe('fallback', () => {
  it('takes Greek, Cyrillic, symbols and emoji from the bundled faces alone', async () => {
    const fonts = await authorsFonts({});
    expect(facesIn('ἅλς море ⇌ 🦀 ים بحر सागर', fonts).sort()).toEqual([
      'arabic',
      'devanagari',
      'emoji',
      'hebrew',
      'serif',
      'serif',
      'symbols',
    ]);
    expect(fonts.usedEnvironment).toBe(false);
  });

  it('changes face only for the cluster that needs it', () => {
    expect(wordsIn('a⇌b').map(({ text, face }) => `${text} ${face}`)).toEqual([
      'a serif',
      '⇌ symbols',
      'b serif',
    ]);
  });

  it.each(['👩‍👩‍👧', '🇯🇵', '👍🏽', '1️⃣', '❤️'])('draws the sequence %s as one picture', (emoji) => {
    const [word, ...others] = wordsIn(emoji);
    expect(others).toEqual([]);
    expect(word).toMatchObject({ face: 'emoji', text: emoji });
    expect(word.advances.filter((advance) => advance > 0)).toHaveLength(1);
  });

  it('leaves to the text face what is an emoji only on request', () => {
    expect(facesIn('© 1 #')).toEqual(['serif', 'serif', 'serif']);
  });

  it('prints a stand-in for a character that no font has, and reports each at its line', () => {
    const context = contextWith();
    const inlines = [
      'one\ntwo \ue123 \ue123',
      { kind: 'line-break' },
      styled('strong', 'three\nfo\u{10fffd}ur'),
    ];
    const words = set(inlines, {}, context).flatMap(wordsOf);
    expect(words.map(({ text }) => text).join(' ')).toBe('one two � � three fo � ur');
    expect(context.diagnostics).toMatchObject([
      { code: 'missing-glyph', file: AT.file, line: AT.line + 1, message: expect.stringContaining('U+E123') },
      { code: 'missing-glyph', line: AT.line + 3, message: expect.stringContaining('U+10FFFD') },
    ]);
  });

  it('keeps a letter whose mark no font has', () => {
    const context = contextWith();
    expect(set('a\u{1e2ae}', {}, context).flatMap(wordsOf)[0]).toMatchObject({ text: 'a', face: 'serif' });
  });
});

describe("the author's fonts", () => {
  it('set the text and its serif headings, and are leant where they have no italic', async () => {
    const fonts = await authorsFonts({ body: { regular: 'Serif', bold: 'Serif-Bold' } });
    const words = wordsIn(['a ', styled('strong', 'b '), styled('emphasis', 'c')], fonts);
    expect(words.map(({ face, item }) => [face, item.slanted])).toEqual([
      ['Serif', false],
      ['Serif-Bold', false],
      ['Serif', true],
    ]);
    expect(facesIn('a', fonts, { family: 'heading' })).toEqual(['Serif']);
    expect(fonts.face('Serif').postscriptName).toBe('DejaVuSerif');
  });

  it('are tried as fallbacks before the bundled faces', async () => {
    expect(facesIn('a ⇌', await authorsFonts({ fallback: ['SansMono'] }))).toEqual(['serif', 'SansMono']);
  });

  it.each([
    ['empty', Buffer.alloc(0)],
    ['a web font', Buffer.from('wOF2'.padEnd(100))],
    ['cut short', dejavu('Serif').subarray(0, 50_000)],
  ])('are refused by their setting when one is %s', async (_, bytes) => {
    await expect(authorsFonts({ code: { regular: 'x' } }, async () => bytes)).rejects.toMatchObject({
      code: 'input',
      message: expect.stringContaining('fonts.code'),
    });
  });
});

describe('clusters', () => {
  it('are those of Unicode', () => {
    const sample = 'e\u0301👩‍👩‍👧🇯🇵🇫🇷👍🏽1️⃣ש\u05b8\u05c1\u1112\u1161\u11abน้ำ𠮷';
    expect(clustersOf(sample)).toEqual(
      Array.from(new Intl.Segmenter().segment(sample), ({ segment }) => segment),
    );
  });
});

const TEXT_FACES = Object.values(FAMILIES)
  .flatMap(({ face }) => ['', '-italic', '-bold', '-bold-italic'].map((style) => face + style))
  .filter(shapesByPairs);

const isMixed = (word) =>
  [/\p{sc=Latin}/u, /\p{sc=Greek}/u, /\p{sc=Cyrillic}/u].filter((script) => script.test(word)).length > 1;

/** Holds the short cut to HarfBuzz's own result, and gives the share of the words that took it. */
function expectSameByPairs(name, variant, words) {
  const face = bundledFace(name);
  const shaping = shapingOf({ ...variant, literal: name.startsWith('mono') });
  const kerning = kerningCacheOf(name, shaping);
  const byPairs = (word) => ({ ...plainShaped(new Phrase(kerning, word)), width: kerning.measure(word) });
  const taken = words.filter((word) => !isMixed(word) && kerning.measure(word));
  expect(
    taken.filter((word) => JSON.stringify(byPairs(word)) !== JSON.stringify(face.shape(word, shaping))),
  ).toEqual([]);
  return taken.length / words.length;
}

describe('shaping by pairs', () => {
  const characters = [...'fijlíTAVy1/.,’-:бΣ'];
  const triples = characters.flatMap((a) => characters.flatMap((b) => characters.map((c) => a + b + c)));

  it.each(TEXT_FACES)('gives what HarfBuzz gives for awkward triples in %s', (name) => {
    expect(expectSameByPairs(name, { lang: 'en', numerals: 'old-style' }, triples)).toBeGreaterThan(0.5);
  });

  it.each(['nl', 'tr', 'sr', 'bg'])('does so with the local forms of %s', (lang) => {
    expect(expectSameByPairs('serif-italic', { lang, numerals: 'lining' }, triples)).toBeGreaterThan(0.5);
  });
});

describeWith(['../shared'], 'shaping real books by pairs', () => {
  it.each([
    ['serif', 'en', 'moby-dick.md'],
    ['serif-italic', 'de', 'command-line/README-de.md'],
    ['serif', 'ru', 'command-line/README-ru.md'],
    ['sans-bold', 'el', 'command-line/README-el.md'],
    ['mono', 'en', 'commonmark-spec.txt'],
  ])('gives what HarfBuzz gives in %s for %s', (name, lang, file) => {
    const words = [...new Set(readFileSync(shared('corpus', file), 'utf8').match(/\S+/g))];
    expect(expectSameByPairs(name, { lang, numerals: 'old-style' }, words)).toBeGreaterThan(0.8);
  });
});
