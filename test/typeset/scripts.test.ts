import { describe, expect, it } from 'vitest';
import { code, contextWith, fonts, itemsOf, set, span, styled, texts, wordsOf } from '../support/lines.js';
import { describeWith } from '../support/needs.js';

const HEBREW = { lang: 'he', direction: 'rtl' };
const wordsIn = (inlines, style) => set(inlines, style).flatMap(wordsOf);
const leftToRight = (inlines, style) =>
  wordsIn(inlines, style)
    .sort((a, b) => a.left - b.left)
    .map(({ text }) => text);

describe('right-to-left text', () => {
  it('is turned within a Latin line, and its numbers are not', () => {
    expect(leftToRight('one אבג 123 דהו two')).toEqual(['one', 'דהו', '123', 'אבג', 'two']);
  });

  it('is turned across styles and source lines', () => {
    expect(leftToRight(['one אבג\n', styled('strong', 'דהו'), ' two'])).toEqual(['one', 'דהו', 'אבג', 'two']);
  });

  it('keeps an emoji in its place', () => {
    expect(leftToRight('one אבג 🦀 דהו')).toEqual(['one', 'דהו', '🦀', 'אבג']);
  });

  it('starts at the right, indent and all, with Latin words in their own order', () => {
    const [line] = set('אבג one two דהו.', { ...HEBREW, indent: 12 });
    expect(line.right).toBeCloseTo(188);
    expect(texts([line])).toEqual(['.דהו one two אבג']);
  });

  it('is broken in logical order and justified', () => {
    const lines = set('אחת שתיים שלוש ארבע חמש שש שבע', { ...HEBREW, width: 75 });
    expect(
      texts(lines)
        .flatMap((line) => line.split(' ').reverse())
        .join(' '),
    ).toBe('אחת שתיים שלוש ארבע חמש שש שבע');
    expect([lines[0].left, lines[0].right, lines.at(-1).right].map(Math.round)).toEqual([0, 75, 75]);
  });

  it('mirrors brackets', () => {
    const opening = wordsIn('(אבג)', HEBREW).find(({ text }) => text === '(');
    expect(opening.glyphs).toEqual(wordsIn(')')[0].glyphs);
    expect(leftToRight('(אבג)', HEBREW)).toEqual([')', 'אבג', '(']);
  });

  it('keeps code and a span of the other direction whole', () => {
    expect(leftToRight(['אבג ', code('--all')], HEBREW)).toEqual(['--all', 'אבג']);
    expect(leftToRight(['one ', span({ direction: 'rtl' }, 'אבג!'), ' two'])).toEqual([
      'one',
      '!',
      'אבג',
      'two',
    ]);
  });

  it('joins Arabic letters, and is never tracked', () => {
    const [word] = wordsIn('ههه', { lang: 'ar', direction: 'rtl' });
    expect(word).toMatchObject({ face: 'arabic', rtl: true, clusters: [2, 1, 0] });
    expect(new Set(word.glyphs).size).toBe(3);
    expect(wordsIn('ههه', { lang: 'ar', direction: 'rtl', tracking: 0.1 })[0].width).toBe(word.width);
  });
});

describe('Greek', () => {
  it('keeps the accent of a capital out of the space before it', () => {
    const [{ face, glyphs, offsets }] = wordsIn('Ήλιος', { lang: 'el' });
    const { left } = fonts.face(face).ink(glyphs[0]);
    expect(left).toBeLessThan(0);
    expect(left + offsets[0]).toBeCloseTo(0);
  });
});

describe('Devanagari', () => {
  it('has its vowel sign drawn before the consonant that it follows', () => {
    const [syllable] = wordsIn('कि', { lang: 'hi' });
    expect(syllable.face).toBe('devanagari');
    expect(syllable.glyphs[1]).toBe(wordsIn('क', { lang: 'hi' })[0].glyphs[0]);
  });
});

describe('Thai', () => {
  it('breaks between words', () => {
    const words = ['เรือ', 'ออก', 'จาก', 'ทะเล', 'ตอน', 'เช้า'];
    const source = words.join('').repeat(3);
    const lines = set(source, { lang: 'th', width: 100 });
    expect(lines.length).toBeGreaterThan(2);
    for (const { from, to } of lines)
      expect(source.slice(from, to)).toMatch(new RegExp(`^(${words.join('|')})+$`));
  });
});

describeWith(['fonts-noto-cjk'], 'Chinese, Japanese and Korean', () => {
  const JAPANESE =
    '港の係は、潮が運んだもの（流木、ロープ、手紙）を「きっちり」と記録した。ちょっと変わったコレクションだった。';

  it('keep closing marks and small kana from the start of a line, and opening marks from its end', () => {
    for (let width = 60; width <= 200; width += 5) {
      const lines = texts(set(JAPANESE, { lang: 'ja', width }));
      expect(lines.join('')).toBe(JAPANESE);
      expect(lines.filter((line) => /^[、。）」っょョー]|[（「]$/.test(line))).toEqual([]);
    }
  });

  it('are justified between characters, by gaps that are not copied as spaces', () => {
    const lines = set(JAPANESE, { lang: 'ja', width: 155 }).slice(0, -1);
    for (const line of lines) expect(wordsOf(line).at(-1).right).toBeCloseTo(155);
    expect(lines.flatMap(wordsOf).some(({ spaced }) => spaced)).toBe(false);
  });

  it('close up two full-width marks in a row', () => {
    expect(set('潮。」潮', { lang: 'ja' })[0].right).toBeCloseTo(35);
  });

  it('draw quotation marks, dashes and ellipses on squares, and leave those of Latin words alone', () => {
    const words = wordsOf(set('他说：“风不对，”——it’s……好 “OK” 的', { lang: 'zh', width: 400 })[0]);
    const marks = words.filter(({ text }) => /[“”’—…]/.test(text));
    expect(marks.map(({ text, face }) => (face === words[0].face ? text : `(${text})`)).join('')).toBe(
      '“”——(it’s)……(“OK”)',
    );
    expect(set('潮，”潮', { lang: 'zh' })[0].right).toBeCloseTo(35);
  });

  it('have no space where a source line ended, unlike Korean', () => {
    expect(texts(set('潮が\n引く', { lang: 'ja' }))).toEqual(['潮が引く']);
    expect(texts(set('바다\n소리', { lang: 'ko' }))).toEqual(['바다 소리']);
  });

  it('break Korean at spaces where that serves, and between syllables where not', () => {
    expect(texts(set('바다 소리가 들린다', { lang: 'ko', align: 'start', width: 65 }))).toEqual([
      '바다 소리가',
      '들린다',
    ]);
    expect(set('바다소리가들린다', { lang: 'ko', width: 50 })).toMatchObject([{ to: 5 }, { to: 8 }]);
  });

  it.each([
    ['ja', {}, 'NotoSerifCJKjp-Regular'],
    ['ko', {}, 'NotoSerifCJKkr-Regular'],
    ['en', {}, 'NotoSerifCJKjp-Regular'],
    ['zh', {}, 'NotoSerifCJKsc-Regular'],
    ['zh-Hant', {}, 'NotoSerifCJKtc-Regular'],
    ['zh-HK', {}, 'NotoSerifCJKhk-Regular'],
    ['ja', { bold: true }, 'NotoSerifCJKjp-Bold'],
    ['ja', { family: 'code' }, 'NotoSansCJKjp-Regular'],
  ])('take the face for %s %j from the system, and say so once', (lang, style, name) => {
    const context = contextWith();
    const [item] = itemsOf(set('潮と潮', { lang, ...style }, context), 'text');
    expect(context.fonts.face(item.words[0].face).postscriptName).toBe(name);
    expect(context.diagnostics).toMatchObject([
      { code: 'system-font', message: expect.stringContaining(name) },
    ]);
  });
});
