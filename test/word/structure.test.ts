import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inlineRuns, plainText } from '../../src/book/walk.js';
import { describeWith, shared } from '../support/needs.js';
import { preparedBook, read } from '../support/read.js';
import { field, novelInWord, PAGE_BREAK, p, r, style, wordFile } from '../support/word-files.js';
import { markdownMeaning, meaningOf, readWord } from './books.js';

const TEXT = 'The tide went out before dawn, and nobody on the quay saw it go.';
const PROSE = p(TEXT);
const centred = (text, format) => p(r(text, format), 'jc=center');
const h1 = (text) => p(text, 'pStyle=Heading1');
const indented = (text) => p(text, '<w:ind w:left="720"/>');
const outlineOf = ({ sections }) =>
  sections.map(({ role, depth, title }) => `${' '.repeat(depth)}${role} ${plainText(title)}`.trimEnd());
const TWO = ['chapter Ebb', 'chapter Flood'];
const NUMBERED = ['chapter Chapter 1', 'chapter Chapter 2'];

describe('chapters', () => {
  const each = (titles, open) => titles.flatMap((title) => [open(title), PROSE, p('No.'), PROSE]);
  const section = (type) => p('', `<w:sectPr><w:type w:val="${type}"/></w:sectPr>`);
  test.each([
    ['heading styles', each(['Ebb', 'Flood'], h1), TWO],
    ['a lower heading style', each(['Ebb', 'Flood'], (text) => p(text, 'pStyle=Heading3')), TWO],
    ['a style whose id is translated', each(['Ebb', 'Flood'], (text) => p(text, 'pStyle=berschrift1')), TWO],
    ['a style that is based on a heading', each(['Ebb', 'Flood'], (text) => p(text, 'pStyle=Mine')), TWO],
    ['a style that is called so', each(['Ebb', 'Flood'], (text) => p(text, 'pStyle=ChapterTitle')), TWO],
    ['an outline level', each(['Ebb', 'Flood'], (text) => p(text, 'outlineLvl=0')), TWO],
    ['the style of the title', each(['Ebb', 'Flood'], (text) => p(text, 'pStyle=Title')), TWO],
    ['a page break and a centred line', each(['Ebb', 'Flood'], (text) => PAGE_BREAK + centred(text)), TWO],
    [
      'a page break in the bold line itself',
      each(['Ebb', 'Flood'], (text) => p(r('\f') + r(text, 'b'))),
      TWO,
    ],
    [
      'a larger line that starts a page',
      each(['Ebb', 'Flood'], (text) => p(r(text, 'sz=36'), 'pageBreakBefore')),
      TWO,
    ],
    ['a section break', each(['Ebb', 'Flood'], (text) => section('nextPage') + centred(text)), TWO],
    ['the Enter key, held down', each(['Ebb', 'Flood'], (text) => p().repeat(12) + centred(text)), TWO],
    ['bold lines alone', each(['Ebb', 'Flood'], (text) => p(r(text, 'b'))), TWO],
    ['labels alone', each(['Chapter 1', 'Chapter 2'], p), NUMBERED],
    ['bare numbers', each(['1', '2'], (text) => centred(text)), ['chapter 1', 'chapter 2']],
    [
      'a heading that was not styled like the rest',
      [h1('Chapter 1'), PROSE, centred('Chapter 2', 'b'), PROSE],
      NUMBERED,
    ],
    [
      'a label above a title',
      each(
        [
          ['Chapter One', 'Ebb'],
          ['Chapter Two', 'Flood'],
        ],
        ([label, title]) => PAGE_BREAK + centred(label, 'b') + p() + centred(title, 'i sz=28'),
      ),
      ['chapter Chapter One: Ebb', 'chapter Chapter Two: Flood'],
    ],
    [
      'two headings for one chapter',
      [h1('Chapter 1'), h1('Ebb'), PROSE, h1('Chapter 2'), p('Flood', 'pStyle=Subtitle'), PROSE],
      ['chapter Chapter 1: Ebb', 'chapter Chapter 2: Flood'],
    ],
    [
      'parts and matter',
      ['Prologue', 'PART ONE', 'Chapter 1', 'PART TWO', 'Chapter 2', 'Acknowledgments'].flatMap((text) => [
        PAGE_BREAK,
        centred(text, 'b'),
        text.startsWith('PART') ? '' : PROSE,
      ]),
      [
        'prologue Prologue',
        'part PART ONE',
        ' chapter Chapter 1',
        'part PART TWO',
        ' chapter Chapter 2',
        'acknowledgements Acknowledgments',
      ],
    ],
    [
      "Word's own numbers",
      each(['', 'Flood'], (text) => p(text, 'pStyle=Heading1 <w:numPr><w:numId w:val="1"/></w:numPr>')),
      ['chapter Chapter One', 'chapter Chapter Two: Flood'],
    ],
  ])('are found from %s', async (_, body, expected) => {
    const styles =
      style('berschrift1', 'heading 1') +
      style('Mine', 'Mine', { basedOn: 'Heading1' }) +
      style('ChapterTitle', 'Chapter Title');
    const numbering =
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="cardinalText"/><w:lvlText w:val="Chapter %1"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>';
    const { book } = await readWord(body, { styles, parts: { numbering } });
    expect(outlineOf(book)).toEqual(expected);
    expect(book.sections.flatMap(({ title }) => title).filter(({ kind }) => kind !== 'text')).toEqual([]);
  });

  test('are not found in a notice, a sentence about a chapter, or the closing words', async () => {
    const chapter = (label) => [PAGE_BREAK, centred(label, 'b'), PROSE];
    const { book } = await readWord([
      ...chapter('Chapter 1'),
      centred('NO SWIMMING', 'b'),
      p('Chapter 11 was all that the lawyers talked of.'),
      PAGE_BREAK,
      centred('Dear Ann'),
      PROSE,
      ...chapter('Chapter 2'),
      centred('THE END', 'b'),
    ]);
    expect(outlineOf(book)).toEqual(NUMBERED);
    expect(inlineRuns(book.sections[1].blocks).map(plainText)).toEqual([TEXT, 'THE END']);
  });

  test('are not guessed under "word-structure: styles"', async () => {
    const body = each(['Ebb', 'Flood'], (text) => PAGE_BREAK + centred(text, 'b'));
    const { book, said } = await readWord(body, { files: { 'codexis.yaml': 'word-structure: styles' } });
    expect(outlineOf(book)).toEqual(['chapter']);
    expect(said('word-structure')).toEqual(['Found no chapters.']);
  });
});

describe('the title page', () => {
  const chapters = [PAGE_BREAK, centred('Ebb', 'b'), PROSE, PAGE_BREAK, centred('Flood', 'b'), PROSE];
  const core = '<dc:title>The Tide *Clerk*</dc:title><dc:creator>Ann Quay</dc:creator>';
  const title = 'The Tide *Clerk*';
  test.each([
    ['styles', [p(title, 'pStyle=Title'), p('Ann Quay', 'pStyle=Author')]],
    ['a byline as the subtitle', [p(title, 'pStyle=Title'), p('by Ann Quay', 'pStyle=Subtitle')]],
    ['a heading and a byline', [h1(title), p('By Ann Quay')]],
    ['large type and a name', [p(), centred(title, 'sz=48'), p(), centred('Ann Quay')]],
    ['"by" on a line of its own', [centred(title, 'b'), centred('by'), centred('Ann Quay')]],
    [
      'a manuscript with its address',
      [
        p('Ann Quay\tabout 80,000 words'),
        p('1 Mole St.'),
        p('ann@example.org'),
        p(),
        centred(title),
        centred('by Ann Quay'),
      ],
    ],
    ["the file's properties", [], { core }],
    [
      'the page before the properties',
      [p(title, 'pStyle=Title'), p('by Ann Quay')],
      { core: '<dc:title>Old</dc:title><dc:creator>Bob Ross</dc:creator>' },
    ],
  ])('is found from %s', async (_, page, options) => {
    const { book } = await readWord([...page, ...chapters], options);
    expect(book.metadata).toMatchObject({ title, authors: ['Ann Quay'] });
    expect(outlineOf(book)).toEqual(TWO);
  });

  test('loses its address and word count, but not a dedication on a page before it', async () => {
    const pages = [
      [p('1 Mole St.'), p('ann@example.org')],
      [PAGE_BREAK, centred('For my mother, who waited.', 'i')],
      [PAGE_BREAK, p(title, 'pStyle=Title'), p('by Ann Quay'), centred('80,000 words')],
    ];
    const { book } = await readWord([...pages.flat(), ...chapters]);
    expect(JSON.stringify(book.sections).match(/Mole|mother|80,000/g)).toEqual(['mother']);
  });

  test('is found after praise and other books, with its half title, publisher and epigraph', async () => {
    const pages = [
      [centred(`Praise for ${title}`, 'b'), centred('“Wonderful.”'), centred('— The Tide Table')],
      [centred('Also by Ann Quay', 'b'), centred('Slack Water', 'i')],
      [centred(title, 'sz=32')],
      [centred(title, 'b sz=56'), centred('Ann Quay', 'sz=32'), centred('Quay Press')],
      [centred('Time and tide wait for no man.', 'i'), centred('— Proverb')],
    ];
    const { book } = await readWord([
      pages.map((page) => page.join('')).join(PAGE_BREAK),
      ...chapters,
      PROSE.repeat(9),
    ]);
    expect(book.metadata).toMatchObject({ title, authors: ['Ann Quay'], publisher: 'Quay Press' });
    expect(
      book.sections.map(({ page, role, blocks }) => `${page ?? role} ${blocks.length}`).slice(0, 3),
    ).toEqual(['praise 1', 'also-by 1', 'epigraph 1']);
    expect(outlineOf(book).slice(3)).toEqual(TWO);
  });

  test('is found, with the chapters, in a file that is all in one look', async () => {
    const lines = [title, 'Ann Quay', 'Chapter 1', TEXT, 'Chapter 2 - Flood', TEXT, 'Epilogue', TEXT];
    const { book } = await readWord(lines.map((line) => p(line)));
    expect(book.metadata).toMatchObject({ title, authors: ['Ann Quay'] });
    expect(outlineOf(book)).toEqual(['chapter Chapter 1', 'chapter Chapter 2 - Flood', 'epilogue Epilogue']);
  });

  test('takes nothing from properties that a program filled in', async () => {
    const { book } = await readWord(chapters, {
      core: '<dc:title>Microsoft Word - draft3</dc:title><dc:creator>Windows User</dc:creator>',
    });
    expect(book.metadata).toMatchObject({ authors: [] });
    expect(book.metadata.title).not.toMatch(/Microsoft/);
  });

  test('gives a subtitle, a copyright page and a dedication, and yields to the settings', async () => {
    const body = [
      centred(title, 'sz=48'),
      centred('A Novel', 'i'),
      centred('Ann Quay'),
      PAGE_BREAK,
      p('Copyright © 2026 Ann Quay.'),
      PAGE_BREAK,
      centred('For my mother', 'i'),
      ...chapters,
    ];
    const { book } = await readWord(body, {
      lang: 'en-US',
      files: { 'codexis.yaml': 'author: A. Q.\nlang: fr' },
    });
    expect(book.metadata).toMatchObject({ title, subtitle: 'A Novel', authors: ['A. Q.'], lang: 'fr' });
    expect(outlineOf(book)).toEqual(['copyright', 'dedication', ...TWO]);
    expect(book.sections.map(({ lang }) => lang).filter(Boolean)).toEqual([]);
  });
});

describe('what is typed by hand', () => {
  const LINES = [
    'The tide is out, the sand is bare,',
    'The gulls are on the wing,',
    'And all along the harbour wall',
    'The empty moorings swing.',
  ];
  const VERSE = LINES.map((line) => `| ${line}`).join('\n');
  test.each([
    [
      'tab indents and empty paragraphs',
      [p(`\t${TEXT}`), p(), p('   '), p(`     ${TEXT}`)],
      `${TEXT}\n\n${TEXT}`,
    ],
    ...['***', '* * *', '#', '~', '-----', '❦'].map((sign) => [
      `${sign} as a scene break`,
      [centred(sign)],
      '* * *',
    ]),
    ['a ruled empty paragraph', [p('', '<w:pBdr><w:bottom w:val="single"/></w:pBdr>')], '* * *'],
    ['an indented passage', [indented(TEXT), indented(TEXT)], `> ${TEXT}\n>\n> ${TEXT}`],
    ['indented lines', [...LINES.map(indented), p(), ...LINES.map(indented)], `${VERSE}\n|\n${VERSE}`],
    ['centred lines', LINES.map((line) => centred(line)), VERSE],
    ['plain lines of verse', LINES.map((line) => p(line)), VERSE],
    ['line breaks in an indented stanza', [indented(LINES.join('\n'))], VERSE],
    [
      'short lines of dialogue',
      ['“No.”', '“Yes,”', 'He left.', 'She stayed.', 'It rained.'].map((line) => p(line)),
      '“No.”\n\n“Yes,”\n\nHe left.\n\nShe stayed.\n\nIt rained.',
    ],
    ['a drop cap', [p('T', '<w:framePr w:dropCap="drop"/>'), p('he end came.')], 'The end came.'],
    ["Markdown's signs", [p('1. a *b* [c](d) $x$ <i>')], '1\\. a \\*b\\* \\[c\\](d) \\$x\\$ \\<i\\>'],
  ])('%s', async (_, body, markdown) => {
    const { book } = await readWord([h1('Chapter 1'), PROSE, ...body, PROSE]);
    expect(meaningOf(book)).toEqual(
      await markdownMeaning(`# Chapter 1\n\n${TEXT}\n\n${markdown}\n\n${TEXT}`),
    );
  });

  test('a few empty lines in a book without ornaments are its scene breaks', async () => {
    const scene = PROSE.repeat(12);
    const { book, said } = await readWord([h1('Chapter 1'), p(), scene, p(), scene, p(), p(), scene]);
    expect(
      book.sections[0].blocks.flatMap(({ kind }, index) => (kind === 'scene-break' ? index : [])),
    ).toEqual([12, 25]);
    expect(said('word-structure')[0]).toContain('2 scene breaks (by empty lines)');
  });

  test.each([
    [
      "Word's",
      [
        centred('Contents', 'b'),
        p(field('TOC \\o "1-3" \\h', `${r('Chapter 1\t3')}</w:p><w:p>${r('Chapter 2\t9')}`)),
      ],
    ],
    ['typed', [centred('Contents', 'b'), p('Chapter 1 ..... 3'), p('Chapter 2 ..... 9')]],
  ])('%s contents and the running head are dropped', async (_, contents) => {
    const body = [...contents, h1('Chapter 1'), PROSE, h1('Chapter 2'), PROSE];
    const { book, said } = await readWord(body, { parts: { header: p('Quay / Tide') } });
    expect(meaningOf(book)).toEqual(
      await markdownMeaning(`# Chapter 1\n\n${TEXT}\n\n# Chapter 2\n\n${TEXT}`),
    );
    expect(said('word-structure')).toEqual([
      'Found 2 chapters (by heading styles). Left out its own table of contents.',
    ]);
  });
});

test('pasted prose is cut into paragraphs at its line breaks, and loses its typed indents', async () => {
  const long = `${TEXT} ${TEXT}`;
  const { book } = await readWord([
    h1('Ebb'),
    p(`${long}\n\t“No.”\n\n***\n\n${long}\nYours`),
    p(`\u3000${TEXT}`),
  ]);
  expect(meaningOf(book)).toEqual(
    await markdownMeaning(`# Ebb\n\n${long}\n\n“No.”\n\n***\n\n${long}\\\nYours\n\n${TEXT}`),
  );
});

test("Markdown's marks in a Word file are printed, with a warning unless guessing is off", async () => {
  const text = 'It was *really* {--not--} so.';
  const [guessed, stated] = [
    await readWord([p(text)]),
    await readWord([p(text)], {
      files: { 'codexis.yaml': 'word-structure: styles\nsmart-punctuation: false' },
    }),
  ];
  expect(guessed.diagnostics.map(({ code }) => code)).toEqual(['word-structure', 'stray-markup']);
  expect(stated.diagnostics.map(({ code }) => code)).toEqual(['word-structure']);
  expect(plainText(stated.book.sections[0].blocks[0].inlines)).toBe(text);
});

test('Word files are chapters among Markdown, each under its own title', async () => {
  const { book } = await preparedBook({
    'codexis.yaml': 'title: Tides\nchapters: [a.docx, b.md, "more/*.docx"]',
    'a.docx': wordFile([p('Ebb', 'pStyle=Title'), PROSE, h1('A subhead'), PROSE]),
    'b.md': '# Slack\n\nStill.',
    'more/c.docx': wordFile([centred('Flood', 'b'), PROSE]),
    'more/~$c.docx': 'the lock of an open document',
  });
  expect(outlineOf(book)).toEqual(['chapter Ebb', 'chapter Slack', 'chapter Flood']);
});

test('a Word file beside Markdown is no chapter', async () => {
  const { book } = await preparedBook({
    'a.md': '# Ebb\n\nOut.',
    'for-editor.docx': wordFile([h1('Flood'), PROSE]),
  });
  expect(outlineOf(book)).toEqual(['chapter Ebb']);
});

describeWith(['../shared'], 'Pride and Prejudice', () => {
  test.each([true, false])('with styled: %s, is the book that its Markdown is', async (styled) => {
    const markdown = readFileSync(shared('corpus/pride-and-prejudice.md'), 'utf8');
    const { prepared } = await read({ 'book.docx': novelInWord(markdown, { styled }) });
    expect(prepared.book.metadata).toMatchObject({ title: 'Pride and Prejudice', authors: ['Jane Austen'] });
    expect(prepared.book.sections).toHaveLength(61);
    expect(meaningOf(prepared.book)).toEqual(await markdownMeaning(markdown));
  });
});
