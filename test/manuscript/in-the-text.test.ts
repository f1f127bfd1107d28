import { describe, expect, test } from 'vitest';
import { withNotesPlaced } from '../../src/book/endnotes.js';
import { allBlocks, plainText } from '../../src/book/walk.js';
import { print } from '../../src/formats/print/format.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { all, epubOf } from '../markup/outputs.js';
import { folderWith } from '../support/folder.js';
import { describeWith } from '../support/needs.js';
import { pdfWords } from '../support/pdf.js';
import { render } from '../support/render.js';

const picture = (width, height) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="${width}" height="${height}"/></svg>`;
const PROSE = `${'The boats lay on their sides in the mud, and the gulls walked between them. '.repeat(5)}\n\n`;

async function read(text, settings = '') {
  const cwd = folderWith({
    'book.md': `---\ntitle: Salt\n${settings}---\n\n# One\n\n${text}\n`,
    'tall.svg': picture(600, 900),
    'wide.svg': picture(1200, 900),
  });
  const { prepared, diagnostics } = await loadManuscript('book.md', { cwd });
  const blocks = allBlocks(prepared.book.sections[0].blocks);
  const paragraphs = blocks.filter(({ kind }) => kind === 'paragraph');
  return {
    prepared,
    diagnostics,
    blocks,
    paragraphs,
    lines: paragraphs.map(({ role, inlines }) => `${role ?? 'prose'}: ${plainText(inlines)}`),
  };
}

describe('a letter', () => {
  test('has an address and a signature, and the story resumes without an indent', async () => {
    const { lines, paragraphs } = await read(
      'Before.\n\n::: letter\nThe Quay\n3 May\n\nDear Tom,\n\nCome soon.\n\nYours ever,\nNora\n\nP.S. Boots.\n:::\n\nAfter.',
    );
    expect(lines.slice(1, -1)).toEqual([
      'address: The Quay 3 May',
      'prose: Dear Tom,',
      'prose: Come soon.',
      'signature: Yours ever, Nora',
      'prose: P.S. Boots.',
    ]);
    expect(paragraphs.at(-1).unindented).toBe(true);
  });

  test('that opens a chapter takes no drop capital', async () => {
    const { paragraphs } = await read('::: letter\nDear Tom,\n\nCome soon.\n:::');
    expect(paragraphs.map(({ firstWords, role }) => firstWords ?? role)).toEqual([undefined, undefined]);
  });
});

describe('messages', () => {
  const EXCHANGE = [
    'message-sender: Tom',
    'message: Is it back?',
    'message-sender: Nora',
    'message-sent: No.',
  ];

  test.each([
    'Tom: Is it back?\nNora: No.',
    'Tom: Is it\nback?\n\nNora: No.',
    '**Tom:** Is it back?\n**Nora**: No.',
    '- Tom: Is it back?\n- Nora: No.',
  ])('are read from %j', async (typed) => {
    expect((await read(`::: messages\n${typed}\n:::`)).lines).toEqual(EXCHANGE);
  });

  test('keep the sides that `me` gave them through a chapter', async () => {
    const { lines } = await read(
      '::: {.messages me=tom}\n*At 10:42*\n\nTom: A\nTom: B\nNora: C\n:::\n\n::: messages\nTom: D\nNora: E\n:::',
    );
    expect(lines.filter((line) => !line.includes('sender'))).toEqual([
      'message-note: At 10:42',
      'message-sent: A',
      'message-sent: B',
      'message: C',
      'message-sent: D',
      'message: E',
    ]);
  });

  test('take turns without names, and tell of a `me` who sends nothing', async () => {
    expect((await read('::: messages\nA\n\nB\n:::')).lines).toEqual(['message: A', 'message-sent: B']);
    const { diagnostics } = await read('::: {.messages me=Ann}\nTom: A\nNora: B\n:::');
    expect(diagnostics.map(({ code, line }) => [code, line])).toEqual([['bad-attribute', 7]]);
  });
});

test.each([
  ['::: verse\na\n    b\n\n        c\n\td\n:::', [0, 4, 0, 8, 4]],
  ['::: song\n*a\n  b*\n:::', [0, 2]],
  ['> ::: verse\n> a\n>   b\n> :::', [0, 2]],
])('verse keeps the indents of %j', async (typed, indents) => {
  const verses = (await read(typed)).blocks.filter(({ kind }) => kind === 'verse');
  expect(verses.map(({ lines }) => lines.map(({ indent }) => indent))).toEqual([indents]);
});

describe('guesses', () => {
  const TEXT = '*Harwich, May*\n\nIt rained.\n\n**The Quay**\n\nIt stopped.';
  const rolesOf = ({ paragraphs }) => paragraphs.flatMap(({ role }) => role ?? []);

  test('are told in one notice', async () => {
    const found = await read(TEXT);
    expect(rolesOf(found)).toEqual(['dateline', 'subhead']);
    expect(found.diagnostics).toMatchObject([{ code: 'guessed-roles', severity: 'info', line: 7 }]);
    expect(found.diagnostics[0].message).toMatch(/dateline; 1 bold line .* \(from book.md:11\)/);
  });

  test.each([
    [TEXT, 'guess-roles: false\n', []],
    [TEXT, 'guess-roles: true\n', ['dateline', 'subhead']],
    [TEXT, 'guess-roles: [subheads]\n', ['subhead']],
    [`::: prose\n${TEXT}\n:::`, '', []],
    ['::: dateline\nHarwich\n:::', '', ['dateline']],
  ])('are not told when the author decides: %j, %j', async (text, settings, roles) => {
    const found = await read(text, settings);
    expect([rolesOf(found), found.diagnostics]).toEqual([roles, []]);
  });
});

test('a picture that bleeds gives the paperback bleed, unless that is refused', async () => {
  const placed = async (settings) => {
    const { prepared, blocks, diagnostics } = await read('![Sea](tall.svg){.bleed}', settings);
    return [prepared.settings.print.bleed, blocks[0].placement, diagnostics.map(({ code }) => code)];
  };
  expect(await placed('')).toEqual([true, 'bleed', ['picture-bleed']]);
  expect(await placed('print: {bleed: false}\n')).toEqual([false, 'full-page', ['picture-bleed']]);
  expect(await placed('print: {bleed: true}\n')).toEqual([true, 'bleed', []]);
});

test("an ebook's endnotes are a section, which the text links to", async () => {
  const { prepared } = await read(
    'A.[^1]\n\n[^1]: First.\n\n# Two\n\nB.[^2]\n\n[^2]: Second.',
    'notes: endnotes\n',
  );
  expect(withNotesPlaced(prepared.book, 'endnotes').sections.map(({ notes }) => notes.length)).toEqual([
    0, 0, 2,
  ]);
  const links = all((await epubOf(prepared)).tree, 'a').map(({ attributes }) => attributes);
  const files = (role) => links.filter((link) => link.role === role).map(({ href }) => href.split('#')[0]);
  expect(files('doc-noteref')).toEqual(['section-003.xhtml', 'section-003.xhtml']);
  expect(files('doc-backlink')).toEqual(['section-001.xhtml', 'section-002.xhtml']);
});

describeWith(['pdftotext'], 'in print', () => {
  const pagesOf = async (text) => pdfWords((await render(print, (await read(text)).prepared)).path);
  const pageWith = (pages, word) => pages.findIndex(({ words }) => words.some(({ text }) => text === word));

  test.each([0, 1, 6, 12])('a spread after %i paragraphs lies on facing pages of its own', async (count) => {
    const pages = await pagesOf(
      `${PROSE.repeat(count)}![SPREAD](wide.svg){.spread}\n\n${PROSE.repeat(3)}END`,
    );
    const left = pageWith(pages, 'SPREAD');
    expect(left % 2).toBe(1);
    expect([pages[left].words.length, pages[left + 1].words.length]).toEqual([1, 0]);
    expect(pageWith(pages, 'END')).toBeGreaterThan(0);
  });

  test('figures come before the heading that ends their section', async () => {
    const pages = await pagesOf(
      `${PROSE.repeat(2)}![FIGA](tall.svg)\n\n![FIGB](tall.svg)\n\nEnds.\n\n## Recipes\n\nAFTER ${PROSE}`,
    );
    expect(pageWith(pages, 'AFTER')).toBeGreaterThan(pageWith(pages, 'FIGB'));
  });

  test('text runs around a picture, and takes the whole measure again below it', async () => {
    const pages = await pagesOf(`![WRAP](wide.svg){.wrap-left}\n\n${PROSE.repeat(3)}`);
    const { words } = pages[pageWith(pages, 'WRAP')];
    const caption = words.find(({ text }) => text === 'WRAP');
    const prose = words.filter(({ text }) => /^(boats|gulls|their|the|mud,|them.)$/.test(text));
    const leftmost = (some) => Math.min(...some.map(({ left }) => left));
    const beside = leftmost(prose.filter(({ top }) => top < caption.top));
    expect(beside - leftmost(prose)).toBeGreaterThan(120);
  });
});
