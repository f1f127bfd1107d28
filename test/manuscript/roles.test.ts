import { describe, expect, test } from 'vitest';
import { copyrightLines } from '../../src/book/copyright.js';
import { readingOrder, usualGeneratedPages } from '../../src/book/reading-order.js';
import { allBlocks } from '../../src/book/walk.js';
import { ensureRoles, withRoles } from '../../src/manuscript/meaning/roles.js';
import { all, epubOf, htmlOf, textOf } from '../markup/outputs.js';
import { kfxOf } from '../support/kfx.js';
import { typesetPrepared } from '../support/layout.js';
import { preparedBook } from '../support/read.js';

const PROSE =
  'The ferry was late again, and the people on the landing had long since stopped looking at the clock. ';
const LONG = PROSE.repeat(2).trim();
const TOP =
  '---\ntitle: Ferry\nrights: All rights reserved.\nchapter-opener: {first-words: drop-cap}\n---\n\n';
const SONG = '*Row me over the water,\\\nRow me back by noon*';
const STORY = `${TOP}# Chapter 1\n\n**Ilse**\n\n${LONG} She sang:\n\n${SONG}\n\n${LONG}\n\n# Chapter 2\n\n${LONG}`;
const PLAY = `${TOP}# Act I\n\n*Enter both*\n\n${'**ANN**\nAye.\n\n**BEN**\\\nNo,\\\nnever.\n\n'.repeat(2)}`;

const paragraphs = ({ blocks }) => allBlocks(blocks).filter(({ kind }) => kind === 'paragraph');
const firstSection = async (text) => (await preparedBook(text)).book.sections[0];

/** The Book as the last release made it. */
function withoutRoles(book) {
  const added = ['form', 'minor', 'runsOn', 'speakers', 'firstWords', 'unindented', 'leadsIn'];
  return JSON.parse(
    JSON.stringify(book, function (key, value) {
      return added.includes(key) || (key === 'role' && 'kind' in this) ? undefined : value;
    }),
  );
}

describe('the reader', () => {
  test.each([
    ['a subtitle', `**Ilse**\n\n${LONG}`, 'prose', 'chapter-subtitle first'],
    ['subheads', `**Dawn**\n\n${LONG}\n\n**Dusk**\n\n${LONG}`, 'prose', 'subhead first subhead flush'],
    ['a bold sentence', `${LONG}\n\n**Stop!**\n\n${LONG}`, 'prose', 'first indented indented'],
    ['a dateline', `*Bergen, 1911*\n\n${LONG}\n\n*Not here*`, 'prose', 'dateline first indented'],
    ['an epigraph', `::: epigraph\nA motto.\n:::\n\n${LONG}`, 'prose', 'flush first'],
    ['a couplet', `${LONG}\n\n${SONG}\n\n${LONG}`, 'prose', 'first short-lines flush'],
    [
      'a line under a bold one',
      `${LONG}\n\n**Ebb**\\\nIt goes out.\n\n${LONG}`,
      'prose',
      'first indented indented',
    ],
    ['two of them alone', '**Ebb**\\\nIt goes out.\n\n**Flood**\\\nIt comes in.', 'prose', 'first indented'],
    ['the title of a poem', `${LONG}\n\n**Ebb**\\\n(A song)\n\n${SONG}`, 'prose', 'first stanza stanza'],
    ['a poem in prose', `${LONG}\n\n${SONG}\n\n${SONG}\n\n${LONG}`, 'prose', 'first stanza stanza flush'],
    ['an item with breaks', `- ${SONG}\n\n- > ${SONG}`, 'prose', 'flush short-lines'],
    ['a poem', `${SONG}\n\n${SONG}`, 'poetry', 'stanza stanza'],
    ['a theorem', `${LONG}\n\n::: theorem\nAll.\n:::\n\n${LONG}`, 'prose', 'first flush flush'],
    ['a plain division', `${LONG}\n\n::: whisper\nHush.\n:::\n\n${LONG}`, 'prose', 'first indented indented'],
  ])('knows %s', async (_, text, form, expected) => {
    const section = await firstSection(`${TOP}# Chapter 1\n\n${text}`);
    const name = ({ role, firstWords, unindented }) =>
      role ?? (firstWords ? 'first' : unindented ? 'flush' : 'indented');
    expect([section.form, paragraphs(section).map(name).join(' ')]).toEqual([form, expected]);
  });

  test.each([
    ['© 2026 Ann', ['© 2026 Ann']],
    ['Free to copy.', ['Free to copy.', '2026']],
  ])('gives the year once on a copyright page that says %j', async (rights, lines) => {
    const { book } = await preparedBook(`---\ndate: 2026-03-20\nrights: ${rights}\n---\n\n# Ebb\n\nOut.`);
    expect(copyrightLines(book)).toEqual(lines);
  });

  test('knows a play', async () => {
    const section = await firstSection(PLAY);
    expect(section.form).toBe('drama');
    expect(section.blocks.slice(0, 3).map(({ role, speakers }) => [role, speakers])).toEqual([
      ['stage-direction', undefined],
      ['speech', true],
      ['verse-speech', true],
    ]);
  });

  test.each([STORY, PLAY])(
    'gives the same roles again, and changes no Book that it is given',
    async (text) => {
      const { book } = await preparedBook(text);
      const bare = withoutRoles(book);
      expect(withRoles(book)).toEqual(book);
      expect(ensureRoles(book)).toBe(book);
      expect(ensureRoles(bare)).toEqual(book);
      expect(bare).toEqual(withoutRoles(book));
      expect(bare).not.toEqual(book);
    },
  );

  test('keeps a stated role, and moves the first words when a paragraph is put before them', async () => {
    const { book } = await preparedBook(STORY);
    const { at, blocks } = book.sections[1];
    const added = { kind: 'paragraph', at, inlines: [{ kind: 'text', text: 'Later' }] };
    blocks.unshift({ ...added, role: 'dateline' }, added);
    expect(withRoles(book).sections[1].blocks.map(({ role, firstWords }) => role ?? firstWords)).toEqual([
      'dateline',
      true,
      undefined,
    ]);
  });
});

describe.each([
  ['with roles', (book) => book],
  ['without roles', withoutRoles],
])('a Book %s', (_, change) => {
  const prepared = async (text) => {
    const read = await preparedBook(text);
    return { ...read, book: change(read.book) };
  };

  test.each([epubOf, htmlOf])('has them in its markup', async (build) => {
    const { text } = await build(await prepared(STORY));
    const [chapter] = all(text, 'section', { role: 'doc-chapter' });
    expect(all(chapter, 'p').map(({ attributes }) => attributes.class)).toEqual([
      'chapter-subtitle',
      'drop-cap unindented',
      'short-lines',
      'unindented',
    ]);
    const play = await build(await prepared(PLAY));
    expect(all(play.text, 'span', { class: 'speaker' }).map(textOf)).toEqual(['ANN', 'BEN', 'ANN', 'BEN']);
  });

  test('has them in its KFX', async () => {
    const { sections } = await kfxOf(await prepared(STORY));
    const elements = sections.flatMap((section) => section.elements);
    const styleOf = (start) => elements.find(({ text }) => text?.startsWith(start)).style;
    // y125 is the depth of a drop capital, and y36 the indent of a first line.
    expect(styleOf('The ferry').y125).toBeGreaterThan(1);
    expect(styleOf('Row me').y36).toEqual(styleOf('Ilse').y36);
    const resumed = elements.find(({ text }) => text === LONG);
    expect(resumed.style.y36).toEqual(styleOf('Ilse').y36);
  });
});

test('a Book without roles has the same pages', async () => {
  const prepared = await preparedBook(STORY);
  const bare = await typesetPrepared({ ...prepared, book: withoutRoles(prepared.book) });
  expect(bare.pages).toEqual((await typesetPrepared(prepared)).pages);
});

describe('the reading order', () => {
  const names = (book) => readingOrder(book).map((part) => part.section?.role ?? part.kind);

  test("puts the author's copyright page behind the title page", async () => {
    const { book } = await preparedBook(
      `${TOP}# Dedication\n\nFor B.\n\n# Copyright\n\nMine.\n\n# Chapter 1\n\nA.`,
    );
    expect(names(book)).toEqual(['title-page', 'copyright', 'dedication', 'contents', 'chapter']);
  });

  test('is followed by every format', async () => {
    const read = await preparedBook(STORY);
    const [title, copyright] = usualGeneratedPages(read.book);
    const generatedPages = [{ ...title, kind: 'half-title' }, title, copyright, { kind: 'contents' }];
    const prepared = { ...read, book: { ...read.book, generatedPages } };
    const order = ['half-title', 'title-page', 'copyright', 'chapter', 'chapter', 'contents'];
    expect(names(prepared.book)).toEqual(order);

    const classes = (tree) =>
      all(tree, '*')
        .filter(({ name }) => /^(section|nav)$/.test(name))
        .map(({ attributes }) => attributes.class);
    expect(classes((await htmlOf(prepared)).text)).toEqual(order);
    expect(classes((await epubOf(prepared)).tree)).toEqual(order);
    const { sections } = await kfxOf(prepared);
    const openings = sections
      .slice(1)
      .map(({ elements }) => elements.find(({ text }) => text).text.slice(0, 5));
    expect(openings).toEqual(['Ferry', 'Ferry', 'All r', 'Chapt', 'Chapt', 'Conte']);
    const { pages } = await typesetPrepared(prepared);
    const kinds = pages.map(({ kind }) => kind).filter((kind) => kind !== 'blank');
    expect(kinds).toEqual(['display', 'display', 'display', 'opener', 'opener', 'opener']);
  });
});
