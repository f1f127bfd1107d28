import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { isoDate } from '../../src/manuscript/project/dates.js';
import { placesOf, proseOf } from '../support/outcome.js';
import { preparedBook, read } from '../support/read.js';

const metadataOf = async (yaml, text = 'Text.') =>
  (await preparedBook(`---\n${yaml}\n---\n\n${text}\n`)).book.metadata;

beforeEach(() => vi.stubEnv('SOURCE_DATE_EPOCH', undefined));
afterEach(() => vi.unstubAllEnvs());

test('a file with no metadata is named after itself', async () => {
  expect((await preparedBook('Just text.')).book.metadata).toEqual({
    title: 'book',
    authors: [],
    lang: 'en',
    direction: 'ltr',
    modified: '2000-01-01T00:00:00Z',
    subjects: [],
    identifier: expect.stringMatching(/^urn:uuid:[\da-f]{8}-[\da-f]{4}-8[\da-f]{3}-a[\da-f]{3}-[\da-f]{12}$/),
  });
});

test.each([
  ['title: 1984', { title: '1984' }],
  ['title: 1.10', { title: '1.10' }],
  ['TITLE: True', { title: 'True' }],
  ['title:\nauthor: ~', { title: 'book', authors: [] }],
  ['title: "*Mara\'s* `log` -- <b>A</b> & B"', { title: 'Mara’s log – A & B' }],
  ['title: "Mara\'s"\nsmart-punctuation: false', { title: "Mara's" }],
  ['title: "A\\x01B"', { title: expect.stringMatching(/^A[^\p{Cc}]?B$/u) }],
  ['title:\n- {type: subtitle, text: B}\n- {type: main, text: A}', { title: 'A', subtitle: 'B' }],
  ['author: [A, B]', { authors: ['A', 'B'] }],
  [
    'authors:\n- name: A\n  affiliation: U\n- name: {given: B, family: C}\n- D',
    { authors: ['A', 'B C', 'D'] },
  ],
  ['creator:\n- {role: author, text: A}\n- {role: trl, text: B}', { authors: ['A'] }],
  ['lang: en_US', { lang: 'en-US' }],
  ['language: no', { lang: 'no' }],
  ['lang: he', { direction: 'rtl' }],
  ['lang: az-arab', { lang: 'az-Arab', direction: 'rtl' }],
  ['lang: ar-Latn', { direction: 'ltr' }],
  ['dir: rtl', { direction: 'rtl' }],
  [
    'date: 14 March 2026',
    { date: '14 March 2026', published: '2026-03-14', modified: '2026-03-14T00:00:00Z' },
  ],
  ['description: |\n  One\n  *line*.\n\n  Two.', { description: 'One line.\n\nTwo.' }],
  ['subject: Sea, the\nkeywords: tides, moon', { subjects: ['Sea, the', 'tides', 'moon'] }],
  ['isbn: 0306406152', { isbn: '0306406152', identifier: 'urn:isbn:0306406152' }],
  ['isbn: ISBN 978 0 00 000000 2', { isbn: '978-0-00-000000-2', identifier: 'urn:isbn:9780000000002' }],
  [
    'identifier:\n- {scheme: DOI, text: doi:10.1/x}\n- {scheme: ISBN-13, text: 9780000000002}',
    { identifier: 'doi:10.1/x', isbn: '9780000000002' },
  ],
  ['author: &me A\npublisher: *me', { authors: ['A'], publisher: 'A' }],
])('%j', async (yaml, expected) => {
  expect(await metadataOf(yaml)).toMatchObject(expected);
});

test('the identifier follows the title and not the text', async () => {
  const { identifier } = await metadataOf('title: A', 'One.');
  expect((await metadataOf('title: A', 'Two.')).identifier).toBe(identifier);
  expect((await metadataOf('title: e\u0301')).identifier).toBe(
    (await metadataOf('title: \u00E9')).identifier,
  );
  expect((await metadataOf('title: B', 'One.')).identifier).not.toBe(identifier);
});

test('SOURCE_DATE_EPOCH outranks the date', async () => {
  vi.stubEnv('SOURCE_DATE_EPOCH', '1700000000');
  expect((await metadataOf('date: 2020')).modified).toBe('2023-11-14T22:13:20Z');
});

test.each([
  ['2026', 'en', '2026'],
  ['2026-3-4', 'en', '2026-03-04'],
  ['2026-03-04T23:00:00-08:00', 'en', '2026-03-04'],
  ['2026年3月4日', 'ja', '2026-03-04'],
  ['March 4th, 2026', 'en', '2026-03-04'],
  ['Sept. 2026', 'en', '2026-09'],
  ['4. März 2026', 'de', '2026-03-04'],
  ['4 марта 2026 г.', 'ru', '2026-03-04'],
  ['25/12/2026', 'en', '2026-12-25'],
  ['01/02/2026', 'en', '2026'],
  ['Spring 2026', 'en', '2026'],
  ['2026-02-30', 'en', undefined],
  ['\\today', 'en', undefined],
])('the date %s', (text, lang, iso) => {
  expect(isoDate(text, lang)).toBe(iso);
});

test("pandoc's title block", async () => {
  const prepared = await preparedBook('% The Long\n  Title\n% A; B\n% 2020\n\nText.\n');
  expect(prepared.book.metadata).toMatchObject({
    title: 'The Long Title',
    authors: ['A', 'B'],
    published: '2020',
  });
  expect(proseOf(prepared)).toBe('Text.');
  expect(prepared.book.sections[0].blocks[0].at.line).toBe(6);
});

describe('a manuscript that opens with a rule loses nothing', () => {
  test.each([
    '---\n\nIt began. KEPT\n\n---\n\nIt ended.',
    '---\nKEPT\n---\n\nIt ended.',
    '---\n# KEPT\n---\n\nIt ended.',
    '---\nShe said: KEPT\n\n---\n\nIt ended.',
    '---\nWarning: KEPT\n---\n\nIt ended.',
    '---\n\nDate: KEPT\n\n---\n\nIt ended.',
    '---\n- KEPT\n\n---\n\nIt ended.',
    '---\nKEPT, and no second rule: none.',
    '%KEPT is no title block.',
  ])('%j', async (text) => {
    expect(proseOf(await preparedBook(text))).toContain('KEPT');
  });
});

test.each([
  '---\ntitle: A\n...\nText.',
  '\n\n--- \ntitle: A\n---  \nText.',
  '---\n# A comment\nTitle: A\n---\nText.',
  '---\n\ntitle: A\n\n---\nText.',
  '---\n  title: A\n---\nText.',
  '---\ntitle : A\n---\nText.',
])('%j has front matter', async (text) => {
  const prepared = await preparedBook(text);
  expect([prepared.book.metadata.title, proseOf(prepared)]).toEqual(['A', 'Text.']);
});

test.each([
  ['author: B\ntitle: One: Two', 'book.md:3 bad-syntax'],
  ['author: B\ntitle: "open', 'book.md:3 bad-syntax'],
  ['title: *Emma*', 'book.md:2 bad-syntax'],
  ['title: A\nTitle: B', 'book.md:3 bad-syntax'],
  ['author:\n\t- A', 'book.md:3 bad-syntax'],
  ['title:A\nauthor:B', 'book.md:2 bad-syntax'],
  ['title: &a [*a]', 'book.md:2 limit-exceeded'],
  [
    `a0: &a0 x\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
    /limit-exceeded$/,
  ],
  [`title: ${'['.repeat(20_000)}`, /^book.md:2 /],
])('bad YAML gets one message (%#)', async (yaml, expected) => {
  expect(placesOf(await read(`---\n${yaml}\n---\nText.`))).toEqual([expect.stringMatching(expected)]);
});

test('front matter that is never closed', async () => {
  expect(placesOf(await read('---\ntitle: A\n\n# One\n\nText.'))).toEqual(['book.md:1 bad-syntax']);
});

test.each([
  ['title:\u00A0A', 'no-break space'],
  ['title:A', 'space after the colon'],
  ['title: "A \\emph{B} \\cite"', 'single quotes'],
])('the hint for %j names the cause', async (yaml, cause) => {
  expect((await read(`---\n${yaml}\n---\nText.`)).diagnostics[0].hint).toContain(cause);
});

test.each([
  ['title: Issue #1', ['book.md:2 ignored-setting']],
  ['date: \\today', ['book.md:2 ignored-setting']],
  ['title: C# in Brief # for now', []],
  ['header-includes: a\nheader-includes: b', []],
  ['series: One\nseries: Two', ['book.md:3 ignored-setting']],
  ['contact: { mail: ann }', ['book.md:2 ignored-setting']],
])('%j builds, and warns only of a loss', async (yaml, expected) => {
  const manuscript = await read(`---\n${yaml}\n---\nText.`);
  expect(placesOf(manuscript)).toEqual(expected);
  expect(manuscript.prepared.book.metadata.date).toBeUndefined();
});

test.each([
  'Title: Tides  \nAuthor: A. Vane  \nDate: 1901\n\n# Ebb\n\nA.',
  '# Title: Tides\n\n## Author: A. Vane\n\n## Year: 1901\n\n-------\n\n### Ebb\n\nA.',
])('labelled lines at the top are metadata: %j', async (text) => {
  const { book } = await preparedBook(text);
  expect(book.metadata).toMatchObject({ title: 'Tides', authors: ['A. Vane'], published: '1901' });
  expect(book.sections).toMatchObject([{ title: [{ text: 'Ebb' }], blocks: [{ kind: 'paragraph' }] }]);
});

test.each([
  ['كان المد متأخرا في ذلك اليوم', 'ar', 'rtl'],
  ['آب دریا چرا پایین رفت', 'fa', 'rtl'],
  ['潮水来晚了，调用 `tide.height(at, port)` 即可', 'zh', 'ltr'],
  ['潮が遅れていた', 'ja', 'ltr'],
  ['Прилив опоздал', 'ru', 'ltr'],
  ['Приплив запізнився', 'uk', 'ltr'],
  ['She wrote 潮 on the wall, and then прилив.', 'en', 'ltr'],
])('a book that states no language and reads %j is in %s', async (text, lang, direction) => {
  const { prepared, diagnostics } = await read(text);
  expect(prepared.book.metadata).toMatchObject({ lang, direction });
  expect(diagnostics.map(({ code }) => code)).toEqual(lang === 'en' ? [] : ['assumed-language']);
});

test.each([
  ['de', 'Die Flut kam nicht, und der Hafen lag still, als ich mit dem Boot zu ihr fuhr.'],
  ['fr', 'Le port est calme et les bateaux qui dorment dans la vase ne bougent pas.'],
  ['es', 'El puerto dormía y los barcos del pueblo esperaban con una calma extraña por la marea.'],
  ['it', 'Il porto è calmo e gli uomini della barca non sanno che cosa fare di una notte così.'],
  ['pt', 'O porto não dorme, mas os barcos da vila esperam em silêncio com uma calma do mar.'],
  ['nl', 'Het water van de haven kwam niet, en ik wist dat een boot voor zijn huis lag.'],
  ['pl', 'Woda nie wróciła, ale on wiedział, że łódź kołysze się na fali jak w domu.'],
  ['sv', 'Vattnet kom inte, och jag visste att det var för sent med båten som låg på grund.'],
  ['en', 'The tide was late, and she said "il est dans le port" to the man with it.'],
  ['en', 'Let w = z + w, so w - z = w.'],
  ['en', 'Vandet kom ikke, og jeg vidste at det var for sent med båden som lå på grund.'],
  ['en', 'Die water het nie gekom nie, en ek het geweet wat hy van sy boot op die sand dink.'],
])('a book in the Latin script that states no language is in %s if it reads %j', async (lang, text) => {
  const { prepared, diagnostics } = await read(`${text}\n\n`.repeat(8));
  expect(prepared.book.metadata.lang).toBe(lang);
  expect(diagnostics.map(({ code }) => code)).toEqual(lang === 'en' ? [] : ['assumed-language']);
});

test.each([
  ['# Tides\n\n*by Ann Vane*\n\n# Ebb\n\nA.', undefined],
  ['# Tides\n\n## By Ann Vane\n\n## Ebb\n\nA.', undefined],
  ['# Tides\n\n## A Novel\n\nby Ann Vane\n\n## Ebb\n\nA.', 'A Novel'],
  ['# Tides\n\n## A Novel\n\n### By Ann Vane\n\n## Ebb\n\nA.', 'A Novel'],
])('a byline under the title names the author: %j', async (text, subtitle) => {
  const { metadata, sections } = (await preparedBook(text)).book;
  expect([metadata.title, metadata.subtitle, metadata.authors]).toEqual(['Tides', subtitle, ['Ann Vane']]);
  expect(sections).toMatchObject([{ title: [{ text: 'Ebb' }] }]);
});

test("the bylines of a collection are not the book's", async () => {
  const { book } = await preparedBook('# Ebb\n\nby Ann Vane\n\nA.\n\n# Flood\n\nby Tom Reed\n\nB.');
  expect([book.metadata.authors, book.sections.length]).toEqual([[], 2]);
});

describe('under a comment', () => {
  const COMMENT = '<!--\n  All rights reserved.\n-->\n';

  test('front matter is read, and lines keep their numbers', async () => {
    const manuscript = await read(`${COMMENT}---\ntitle: Tides\nnext-page: two\n---\n\n[A](#gone) word.\n`);
    expect(manuscript.prepared.book.metadata.title).toBe('Tides');
    expect(proseOf(manuscript.prepared)).not.toContain('next-page');
    expect(placesOf(manuscript)).toContain('book.md:9 dead-link');
  });

  test.each(['Date: 4 May\nFrom: Ann', 'note: she never came back'])('%j stays text', async (lines) => {
    const { prepared } = await read(`${COMMENT}\n---\n${lines}\n---\n\nA word.\n`);
    expect(JSON.stringify(prepared.book)).toContain(lines.slice(0, 10));
  });

  test('what is not sound YAML stays text', async () => {
    const manuscript = await read(`${COMMENT}---\nnext: [two\n---\n\nA word.\n`);
    expect(JSON.stringify(manuscript.prepared.book.sections)).toContain('next: [two');
  });
});
