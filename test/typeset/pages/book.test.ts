import { describe, expect, it } from 'vitest';
import { inlineRuns, plainText } from '../../../src/book/walk.js';
import {
  dump,
  furnitureOf,
  itemsOf,
  linesOf,
  pageWith,
  paragraph,
  SMALL,
  stanza,
  textOf,
  typeset,
  typesetPrepared,
  wordsIn,
} from '../../support/layout.js';
import { preparedBook } from '../../support/read.js';

const TITLE = '---\ntitle: Tides\nauthor: A. N. Author\n---\n\n';
const small = (text, { design, ...options } = {}) =>
  typeset(text, { ...options, design: { ...SMALL, ...design } });
const outline = (pages) =>
  pages.map((page) =>
    `${page.numbering[0]}${page.number} ${page.kind} ${linesOf(page)[0]?.text ?? ''}`.trim(),
  );

const WHOLE = `---
title: Tides
author: A. N. Author
rights: Free to copy.
---

# Dedication

For the pilots.

# Preface

Before.

# Part One

## Chapter 1: Ebb

${paragraph('a', 12)}

## Chapter 2: Flood

After.
`;

describe('the order of a book', () => {
  it('runs from the title page through roman front matter to page 1 on a recto', async () => {
    expect(dump((await small(WHOLE)).pages)).toMatchInlineSnapshot(`
      "
      --- roman 1, display
       4.5  82  Tides
       9.3  67  A. N. Author
      --- roman 2, display
      10.8  98  Tides
      12.1  82  Free to copy.
      --- roman 3, display
       4.0  75  For the pilots.
      --- roman 4, opener: iv
       1.4  71  Contents
       4.5   0  Preface … v
       6.5   0  Part One … 1
       7.6  15  1 Ebb … 2
       8.7  14  2 Flood … 4
      --- roman 5, opener: v
       1.4  78  Preface
       5.0   0  Before.
      --- roman 6, blank
      --- arabic 1, display
       5.5  58  Part One
      --- arabic 2, opener: 2
       1.1  74  Chapter 1
       3.1  92  Ebb
       7.0   0  a1
       8.0   0  a2
       9.0   0  a3
      10.0   0  a4
      11.0   0  a5
      12.0   0  a6
      --- arabic 3, text: Ebb | 3
       1.0   0  a7
       2.0   0  a8
       3.0   0  a9
       4.0   0  a10
       5.0   0  a11
       6.0   0  a12
      --- arabic 4, opener: 4
       1.1  73  Chapter 2
       3.1  85  Flood
       7.0   0  After.
      "
    `);
  });

  it('starts every section of a paperback on a recto, and leaves blank pages bare', async () => {
    const { pages } = await small(WHOLE, { medium: 'print' });
    expect(outline(pages)).toMatchInlineSnapshot(`
      [
        "r1 display Tides",
        "r2 display Tides",
        "r3 display For the pilots.",
        "r4 blank",
        "r5 opener Contents",
        "r6 blank",
        "r7 opener Preface",
        "r8 blank",
        "a1 display Part One",
        "a2 blank",
        "a3 opener Chapter 1",
        "a4 text a7",
        "a5 opener Chapter 2",
        "a6 blank",
      ]
    `);
    for (const page of pages.filter(({ kind }) => kind === 'blank')) {
      expect([page.body.items, page.furniture]).toEqual([[], []]);
    }
  });

  it('gives a short piece no contents, and no copyright page that the metadata does not support', async () => {
    const { pages } = await small(`${TITLE}Once there was a tide.`);
    expect(outline(pages)).toEqual(['r1 display Tides', 'r2 blank', 'a1 opener Once there was a tide.']);
  });

  it('lets the poems of a collection, and the files within a chapter, start on either side', async () => {
    const poems = [...'ABC'].map((name) => `# ${name}\n\n${stanza('a', 4)}`).join('\n\n');
    const manual = {
      'SUMMARY.md': '- [A](a.md)\n  - [B](b.md)\n- [C](c.md)\n- [D](d.md)',
      'a.md': '# A',
      'b.md': '# B',
      'c.md': '# C',
      'd.md': '# D',
    };
    const starts = async (book) =>
      (await small(book, { medium: 'print' })).body
        .filter(({ kind }) => kind === 'opener')
        .map(({ number }) => number);
    expect(await starts(TITLE + poems)).toEqual([1, 2, 3]);
    expect(await starts(manual)).toEqual([1, 2, 3, 5]);
  });

  it('starts a line after the colon of a title, runs many authors on, and gives the year of a date', async () => {
    const authors = [...'ABCDEFG'].map((name) => `${name}. Pilot`);
    const { pages } = await typeset(
      `---\ntitle: "Ebb: A Life"\nauthor: [${authors}]\nrights: Free\npublisher: Mole\ndate: 2026-03-20\n---\n\nOut.`,
    );
    expect(textOf(pages[0])).toMatch(/^Ebb:\nA Life\nA\.\sPilot, B/);
    expect(textOf(pages[1])).toMatch(/Mole, 2026$/);
  });

  it.each([
    [
      ['Chapter 9. Ebb.', 'Chapter 10. Flood...'],
      ['9 Ebb', '10 Flood…'],
    ],
    [
      ['Letter 1: Ebb', 'Chapter 1: Flood'],
      ['Letter 1: Ebb', 'Chapter 1: Flood'],
    ],
    [
      ['Chapter 1', 'Chapter 2: Flood'],
      ['Chapter 1', 'Chapter 2: Flood'],
    ],
  ])('lists %j in the contents as %j', async (headings, lines) => {
    const { pages } = await small(TITLE + headings.map((text) => `# ${text}\n\nText.`).join('\n\n'));
    expect(
      linesOf(pages[1])
        .slice(1)
        .map(({ text }) => text.replace(' |', '').replace(/ … \d$/, '')),
    ).toEqual(lines);
  });

  it('does not indent the chapters in the contents for the label of an appendix', async () => {
    const starts = async (last) => {
      const headings = ['Chapter 1: Ebb', 'Chapter 2: Flood', last];
      const { pages } = await small(TITLE + headings.map((text) => `# ${text}\n\nText.`).join('\n\n'));
      return dump([pages[1]])
        .split('\n')
        .filter((line) => /Ebb|Flood/.test(line));
    };
    expect(await starts('Appendix A: Tables')).toEqual(await starts('Chapter 3: Tables'));
    expect(await starts('Chapter 3: Tables')).toHaveLength(2);
  });

  it('names the part in the running head of a chapter without a title', async () => {
    const { body } = await typeset(`${TITLE}# Book One: 1805\n\n## Chapter I\n\n${paragraph('a', 40)}`);
    expect(furnitureOf(body[2])).toBe('Book One · Chapter I | 3');
  });

  it('shortens a running head that is too long', async () => {
    const chapter = (title) => `# ${title}\n\n${paragraph('a', 36)}\n\n`;
    const long = 'which the harbour master would not believe in at all';
    const { body } = await small(TITLE + chapter(`The Long Ebb: ${long}`) + chapter(`A tide ${long}`));
    const heads = body.filter(({ kind, number }) => kind === 'text' && number % 2 === 1).map(furnitureOf);
    expect(heads[0]).toBe('The Long Ebb | 3');
    expect(heads.at(-1)).toMatch(/^A tide which the( \w+)*… \| \d+$/);
  });
});

describe('page numbers', () => {
  it('merges neighbouring pages in an index of two level columns', async () => {
    const pages = [
      '[tide]{.index} [ebb]{.index}',
      '[tide]{.index} [tide]{.index}',
      '[tide]{.index} [mole]{.index}',
      '[bar]{.index}',
      '[tide]{.index}',
    ];
    const { body } = await small(`${TITLE}# Ebb\n\n${pages.join('\n\n\\newpage\n\n')}`);
    expect(dump(body.slice(5))).toMatchInlineSnapshot(`
      "
      --- arabic 6, opener: 6
       1.4  84  Index
       4.4   0  B | M
       5.2   0  bar, 4 | mole, 3
       6.9   0  E | T
       7.7   0  ebb, 1 | tide, 1–3, 5
      "
    `);
  });

  it('repeats a term above the subentries that start a column', async () => {
    const marks = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `\\index{tide!${letter}}`).join('');
    const { body } = await small(`${TITLE}# Ebb\n\nOut.${marks}`);
    const text = body.slice(1).map(textOf).join('\n');
    expect(text.match(/tide …/g)).toHaveLength(3);
    expect(text.match(/\b[a-z], 1/g)).toHaveLength(26);
  });

  it.each([
    ['en', 'The water came up the steps'],
    ['he', 'המים עלו אט אט על המדרגות'],
  ])('closes a line of %s up to a page reference, and keeps it full', async (lang, words) => {
    const text = `---\ntitle: T\nlang: ${lang}\n---\n\n# A {#a}\n\n${words} ([x](#a){.page}) ${`${words} `.repeat(5)}\n\n# B`;
    const { body } = await typeset(text);
    const [, line] = linesOf(body[0]);
    const own = wordsIn(body[0].body.items)
      .filter(({ y }) => y === line.y)
      .sort((a, b) => a.left - b.left);
    const at = own.findIndex(({ text }) => text === '1');
    expect(own[at].left).toBeCloseTo(own[at - 1].right);
    expect(own[at].right).toBeCloseTo(own[at + 1].left);
    expect([line.left, line.right]).toEqual([expect.closeTo(0), expect.closeTo(body[0].block.width)]);
  });

  it('leaves the spaces of a last line as they are, beside a page reference', async () => {
    const text =
      '---\ntitle: T\n---\n\n# A {#a}\n\nIt rose.\n\nUp in one hour ([x](#a){.page})\n\nUp in one hour\n\n# B';
    const { body } = await typeset(text);
    const hours = wordsIn(body[0].body.items).filter(({ text }) => text === 'hour');
    expect(hours[0].left).toBeCloseTo(hours[1].left);
  });

  it('gives the true page of a mark that stands after the index', async () => {
    const prepared = await preparedBook(
      `${TITLE}# Ebb\n\n${Array.from({ length: 60 }, (_, at) => `[t${at}]{.index}`).join(' ')}\n\n# Colophon\n\n[zinc]{.index}`,
    );
    const { sections } = prepared.book;
    sections.splice(
      1,
      0,
      ...sections.splice(
        sections.findIndex(({ role }) => role === 'index'),
        1,
      ),
    );
    const { body } = await typesetPrepared(prepared, { design: SMALL });
    expect(textOf(body.at(-2))).toContain(`zinc, ${body.at(-1).number}`);
  });

  it('gives a page to the marks and notes of a heading that is not printed', async () => {
    const prepared = await preparedBook(`${TITLE}# [Ebb]{.index}^[NOTE]\n\nOut.\n\n# Flood\n\nIn.`);
    prepared.book.sections[0].showTitle = false;
    const { body } = await typesetPrepared(prepared, { design: SMALL });
    expect(textOf(body[0])).toBe('Out.\n1. NOTE');
    expect(textOf(body.at(-1))).toContain('Ebb, 1');
  });

  it('fills a page reference with its folio', async () => {
    const prepared = await preparedBook(
      `${TITLE}# Ebb\n\nSee\n\n# Flood\n\n${paragraph('a', 12)}\n\n## Slack {#slack}\n\nStill.`,
    );
    prepared.book.sections[0].blocks[0].inlines.push(
      { kind: 'text', text: ' page ' },
      { kind: 'page-reference', target: 'slack', fallback: 'here' },
    );
    const { body } = await typesetPrepared(prepared, { design: SMALL });
    expect(textOf(body[0])).toMatch(new RegExp(`See page ${pageWith(body, 'Slack').number}$`));
  });

  it('says where in the text each page starts', async () => {
    const words = Array.from({ length: 400 }, (_, at) => `w${at}`);
    const prepared = await preparedBook(
      `${TITLE}# Ebb\n\n${words.slice(0, 150).join(' ')}\n\n> ${words.slice(150).join(' ')}`,
    );
    const { body, pageStarts } = await typesetPrepared(prepared, { design: SMALL, medium: 'print' });
    const runs = inlineRuns(prepared.book.sections[0].blocks);
    const later = body.filter(({ kind }) => kind === 'text');
    expect(pageStarts[0]).toEqual({ folio: '1', section: 0 });
    expect(
      pageStarts
        .slice(1)
        .map(({ folio, place }) => [folio, plainText(runs[place.run]).slice(place.offset).split(' ')[0]]),
    ).toEqual(later.map((page) => [String(page.number), wordsIn(page.body.items)[0].text]));
  });
});

describe('print', () => {
  const LINKS = `${TITLE}# Ebb\n\nSee [the tables](https://example.com/t) and <https://example.com/u>.`;

  it('spells out the addresses that links hide, and has no links', async () => {
    const { pages, body } = await small(LINKS, { medium: 'print' });
    expect(linesOf(body[0]).at(-1).text).toBe('1. https://example.com/t');
    expect(textOf(body[0]).match(/example/g)).toHaveLength(2);
    expect(pages.flatMap((page) => itemsOf(page, 'link'))).toEqual([]);
  });

  it('leaves the numbers of the author’s notes alone', async () => {
    const { body } = await small(`${LINKS}^[Or [ask](mailto:a@example.com).]`, { medium: 'print' });
    expect(
      linesOf(body[0])
        .slice(-2)
        .map(({ text }) => text),
    ).toEqual(['a. https://example.com/t', '1. Or ask (a@example.com).']);
  });

  it('moves the text block for a wider gutter, and changes no line', async () => {
    const usual = await small(WHOLE, { medium: 'print', gutter: () => 20 });
    const thick = await small(WHOLE, { medium: 'print', gutter: (pages) => 44 + pages });
    const shift = thick.pages.length;
    expect(thick.pages.map(textOf)).toEqual(usual.pages.map(textOf));
    expect(thick.pages.slice(0, 2).map(({ block }) => [block.x, block.width])).toEqual([
      [44 + shift, 216],
      [40 - shift, 216],
    ]);
  });

  it('warns when the gutter leaves no outer margin', async () => {
    const { diagnostics } = await small(WHOLE, { medium: 'print', gutter: () => 80 });
    expect(diagnostics).toMatchObject([{ code: 'overflow', hint: 'Make the inner margin at least 80 pt.' }]);
  });

  it('keeps to what a press can hold, however small the margins and the type', async () => {
    const text = `${TITLE}# Ebb\n\nA^[note]\n\n| a |\n|---|\n| b |\n| c |\n\n~~~\ncode\n~~~\n\n${paragraph('a', 40)}`;
    const design = { margins: { top: 20, bottom: 20, inner: 20, outer: 20 }, fontSize: 7.5, leading: 10 };
    const { pages } = await small(text, { medium: 'print', design });
    const furniture = pages.flatMap((page) => wordsIn(page.furniture));
    const clearances = furniture.flatMap(({ left, right, y, size }) => [
      left,
      300 - right,
      y - size,
      294 - y - size / 3,
    ]);
    expect(Math.min(...clearances)).toBeGreaterThanOrEqual(35.99);
    expect(Math.min(...pages.flatMap((page) => itemsOf(page, 'rectangle')).map(({ height }) => height))).toBe(
      0.75,
    );
    expect(Math.min(...pages.flatMap((page) => itemsOf(page, 'text')).map(({ size }) => size))).toBe(7);
  });
});
