// The rules of languages where the device breaks the lines.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { docx } from '../../src/formats/docx/format.js';
import { compose, sketch } from '../support/compose.js';
import { kfxOf } from '../support/kfx.js';
import { preparedBook, read } from '../support/read.js';
import { render } from '../support/render.js';
import { all, epubOf, htmlOf, textOf } from './outputs.js';

const prepared = await preparedBook(`---
title: Prom
lang: pl
hyphenation: [Quee-queg, Ishmael]
---

# Queequeg

Szedł z *listem* i w deszczu — sam. [He had a boat]{lang=en}.

— Queequeg oraz Ishmael czekają.

[<ruby>渡船<rp>(</rp><rt>とせん</rt><rp>)</rp></ruby>]{lang=ja}
`);

const TIED = 'Szedł z\u00a0listem i\u00a0w\u00a0deszczu\u00a0— sam. He had a boat.';
const SPEECH = '—\u00a0Quee\u00adqueg oraz Ishmael czekają.';

describe.each([
  ['EPUB', epubOf],
  ['HTML', htmlOf],
])('%s', (_name, build) => {
  test('has ties, listed words and ruby', async () => {
    const { text } = await build(prepared);
    expect(all(text, 'p').map(textOf)).toEqual(expect.arrayContaining([TIED, SPEECH]));
    expect(all(text, 'h1').map(textOf)).toContain('Queequeg');
    expect(all(text, 'span', { class: 'listed-word' }).map(textOf)).toEqual(['Quee\u00adqueg', 'Ishmael']);
    expect(all(text, 'span', { class: 'dialogue-dash' })).toHaveLength(1);
    expect(all(text, 'ruby').map((ruby) => [ruby.children[0], textOf(all(ruby, 'rt')[0])])).toEqual([
      ['渡船', 'とせん'],
    ]);
  });
});

test('KFX has them too, with the reading in brackets', async () => {
  const { text } = await kfxOf(prepared);
  for (const shown of [TIED, SPEECH, '渡船(とせん)']) expect(text).toContain(shown);
});

test('ruby goes to Word and back', async () => {
  const { path } = await render(docx, prepared);
  const { book } = await preparedBook({ 'book.docx': readFileSync(path) });
  expect(sketch(book.sections.at(-1).blocks.at(-1))).toMatch(/ruby=とせん 渡船/);
});

test.each([
  ['濃<rt>のう</rt>霧<rt>む</rt>だ', 'span(ruby=のう 濃)span(ruby=む 霧)だ'],
  ['<rb>濃</rb><rb>霧</rb><rt>のう</rt><rt>む</rt>', 'span(ruby=のう 濃)span(ruby=む 霧)'],
  ['**霧**<rt>きり</rt>', 'strong(span(ruby=きり 霧))'],
  ['濃**霧**<rt>のうむ</rt>', '濃strong(霧)(のうむ)'],
  ['霧<rt></rt>', '霧'],
])('the ruby %s is read', async (inside, expected) => {
  const { blocks } = await compose(`あ<ruby>${inside}</ruby>`);
  expect(sketch(blocks[0].inlines)).toBe(`あ${expected}`);
});

test('"hyphenation: false" is pointed to "hyphenate"', async () => {
  const { diagnostics } = await read({ 'codexis.yaml': 'hyphenation: false', 'a.md': 'Text.' });
  expect(diagnostics).toMatchObject([{ code: 'bad-setting', hint: expect.stringContaining('"hyphenate"') }]);
});
