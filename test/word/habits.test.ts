// What people do in Word that its styles do not say.
import { expect, test } from 'vitest';
import { allBlocks, plainText } from '../../src/book/walk.js';
import { field, PAGE_BREAK, p, r, style } from '../support/word-files.js';
import { markdownMeaning, meaningOf, readWord } from './books.js';

const TEXT = 'The tide went out before dawn, and nobody on the quay saw it go.';
const PROSE = p(TEXT);
const h1 = (text) => p(text, 'pStyle=Heading1');
const centred = (text, format) => p(r(text, format), 'jc=center');
const titlesOf = ({ sections }) => sections.map(({ title }) => plainText(title));
const kindsOf = ({ sections }) => sections.flatMap(({ blocks }) => allBlocks(blocks)).map(({ kind }) => kind);
const NUMBER = '<w:numPr><w:numId w:val="1"/></w:numPr>';
const numberingFrom = (start) =>
  `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">${start ? `<w:start w:val="${start}"/>` : ''}<w:lvlText w:val="%1"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;

test.each([1, 0])(
  'chapters count from %i, and a section break in their style takes no number',
  async (start) => {
    const heading = (text, more = '') => p(text, `pStyle=Heading1 ${NUMBER}${more}`);
    const { book } = await readWord(
      [heading('Ebb'), PROSE, heading('', '<w:sectPr/>'), heading('Flood'), PROSE],
      {
        parts: { numbering: numberingFrom(start) },
      },
    );
    expect(titlesOf(book)).toEqual([`${start} Ebb`, `${start + 1} Flood`]);
  },
);

test('text in the style of the contents or of a header is kept, unless it is an entry', async () => {
  const { book } = await readWord(
    [
      h1('Ebb'),
      p('Flood\t12', 'pStyle=TOC1'),
      PROSE,
      p('Borrowed', 'pStyle=TOC1'),
      PROSE,
      p('Lent', 'pStyle=Header'),
    ],
    { styles: style('TOC1', 'toc 1') + style('Header', 'header') },
  );
  expect(meaningOf(book)).toEqual(await markdownMeaning(`# Ebb\n\n${TEXT}\n\nBorrowed\n\n${TEXT}\n\nLent`));
});

test('numbered lines of code are one listing, which keeps its signs and notes', async () => {
  const line = (content) => p(content, `pStyle=Code ${NUMBER}<w:pBdr><w:bottom w:val="single"/></w:pBdr>`);
  const sign = '<m:oMath><m:r><m:t>∈</m:t></m:r></m:oMath>';
  const { book } = await readWord(
    [
      h1('Ebb'),
      line('a = 1'),
      line(''),
      line(r('e ') + sign + r(' V')),
      line(`${r('end')}<w:r><w:footnoteReference w:id="2"/></w:r>`),
    ],
    {
      styles: style('Code', 'Code'),
      parts: { numbering: numberingFrom(1), footnotes: `<w:footnote w:id="2">${p('Why.')}</w:footnote>` },
    },
  );
  expect(meaningOf(book)).toEqual(
    await markdownMeaning('# Ebb\n\n```\na = 1\n\ne ∈ V\nend\n```\n\n[^a]\n\n[^a]: Why.'),
  );
});

test('a list of tables is made anew, and an empty one leaves no chapter', async () => {
  const list = (name) => p(field(`TOC \\c "${name}"`, r(`${name} 1 Old\t3`)));
  const table = `<w:tbl><w:tr><w:tc>${p('6')}</w:tc></w:tr></w:tbl>`;
  const { book } = await readWord([
    h1('FIGURES'),
    list('Figure'),
    h1('TABLES'),
    list('Table'),
    h1('Ebb'),
    p('Table 1: Tides', 'pStyle=Caption'),
    table,
  ]);
  expect(titlesOf(book)).toEqual(['List of Tables', 'Ebb']);
  expect(JSON.stringify(book.sections[0])).toContain('Tides');
});

const LONG = `On Tides${', Their Causes and Their Effects'.repeat(4)}`;
test.each([
  [
    'under its university',
    ['HARBOUR UNIVERSITY', 'ANN QUAY', 'ON THE TIDES OF MUD BAY'].map((text) => centred(text, 'sz=36')),
    'ON THE TIDES OF MUD BAY',
    'ANN QUAY',
  ],
  ['though it is long', [centred(LONG, 'sz=40'), centred('Ann Quay')], LONG, 'Ann Quay'],
])('the title of a thesis is found %s', async (_, opening, title, author) => {
  const rest = ['School of Tides', 'A thesis for a degree', 'Mud Bay'].map((text) => centred(text));
  const { book } = await readWord([
    ...opening,
    ...rest,
    PAGE_BREAK,
    h1('Ebb'),
    PROSE.repeat(6),
    h1('Flood'),
    PROSE,
  ]);
  expect(book.metadata).toMatchObject({ title, authors: [author] });
  expect(kindsOf(book)).not.toContain('verse');
});

test('a first heading with only a name under it is the title', async () => {
  const { book } = await readWord([h1('The Ferry'), p('Ann Quay'), h1('Ebb'), PROSE, h1('Flood'), PROSE]);
  expect(book.metadata).toMatchObject({ title: 'The Ferry', authors: ['Ann Quay'] });
  expect(titlesOf(book)).toEqual(['Ebb', 'Flood']);
});

test('chapters that run on are found where only the named sections open pages', async () => {
  const bold = (text) => p(r(text, 'b'));
  const headings = [
    centred('Abstract', 'b'),
    PAGE_BREAK + bold('Introduction'),
    bold('Ebb'),
    bold('Flood'),
    PAGE_BREAK + centred('Bibliography', 'b'),
  ];
  const { book } = await readWord(headings.map((one) => one + PROSE));
  expect(titlesOf(book)).toEqual(['Abstract', 'Introduction', 'Ebb', 'Flood', 'Bibliography']);
});

test('the titles of stories stand above their numbers', async () => {
  const story = (title) => [p().repeat(3), p(title), p(), p('I'), PROSE, p('II'), PROSE];
  const { book } = await readWord([h1(''), PROSE, ...story('THE EBB'), ...story('THE FLOOD')]);
  expect(titlesOf(book).filter((title) => title.startsWith('THE'))).toEqual(['THE EBB', 'THE FLOOD']);
});

test('a rule beside a heading is no scene break', async () => {
  const rule = p('', '<w:pBdr><w:bottom w:val="single"/></w:pBdr>');
  const { book } = await readWord([h1('Ebb'), rule, PROSE, rule, PROSE, rule, h1('Flood'), PROSE]);
  expect(meaningOf(book)).toEqual(
    await markdownMeaning(`# Ebb\n\n${TEXT}\n\n***\n\n${TEXT}\n\n# Flood\n\n${TEXT}`),
  );
});

test('lines that were wrapped at one width are joined, and lines of verse are not', async () => {
  const full = 'went out before dawn, and nobody on the quay saw it go, for the tide';
  const passages = (lines) => [h1('Ebb'), `${lines.map((line) => p(line)).join('')}${p()}`.repeat(12)];
  const lines = ['The tide', full, full, full, 'was quiet.'].with(0, `It ${full}`);
  const { book } = await readWord(passages(lines));
  expect(meaningOf(book)).toEqual(await markdownMeaning(`# Ebb\n\n${`${lines.join(' ')}\n\n`.repeat(12)}`));
  const poem = await readWord(
    passages([full, 'and the gulls went with it', full, 'and the boats lay down in the mud']),
  );
  expect(JSON.stringify(poem.book.sections)).not.toContain('tide and the gulls');
});

test('a list that would number a caption twice is left out, with a warning', async () => {
  const table = `<w:tbl><w:tr><w:tc>${p('6')}</w:tc></w:tr></w:tbl>`;
  const { book, said } = await readWord([
    h1('List of Tables'),
    h1('Ebb'),
    p('Table 2.1 Tides', 'pStyle=Caption'),
    table,
  ]);
  expect(meaningOf(book)).toEqual(
    await markdownMeaning('# Ebb\n\n<table><caption>Table 2.1 Tides</caption><tr><td>6</td></tr></table>'),
  );
  expect(said('left-out')).toEqual([expect.stringContaining('"Table 2.1"')]);
});

const cells = (...all) => `<w:tbl><w:tr>${all.map((one) => `<w:tc>${one}</w:tc>`).join('')}</w:tr></w:tbl>`;

test.each([['Table 1\nTides'], [' ', ' Table 1:\n\nTides']])(
  'a caption keeps every letter after its label: %j',
  async (...runs) => {
    const caption = p(runs.map((text) => r(text)).join(''), 'pStyle=Caption');
    const { book } = await readWord([h1('Ebb'), caption, cells(p('6'))]);
    expect(book.sections[0].blocks[0].caption).toEqual({
      label: 'Table 1',
      inlines: [expect.objectContaining({ text: 'Tides' })],
    });
  },
);

test('a table of a formula and its number is an equation', async () => {
  const formula = '<m:oMathPara><m:oMath><m:r><m:t>x</m:t></m:r></m:oMath></m:oMathPara>';
  const { book } = await readWord([h1('Ebb'), cells(p(), p(formula), p('(4)', 'pStyle=Caption'))]);
  expect(meaningOf(book)).toEqual(await markdownMeaning('# Ebb\n\n$$x\\tag{4}$$'));
});

test.each([
  ['italics that are turned off for a whole quotation', p(r(TEXT, 'i=0'), 'pStyle=Quote'), `> ${TEXT}`],
  ['a Cyrillic language on Latin letters', p(r('Smith 2012', 'lang=uz-Cyrl-UZ')), 'Smith 2012'],
])('%s mark nothing', async (_, paragraph, markdown) => {
  const { book } = await readWord([h1('Ebb'), PROSE, paragraph], { lang: 'en-US' });
  expect(meaningOf(book)).toEqual(await markdownMeaning(`# Ebb\n\n${TEXT}\n\n${markdown}`));
});

test('typed contents are dropped though they number what the headings do not', async () => {
  const { book } = await readWord([
    p('Contents'),
    p('I. Ebb   1'),
    p('II. Flood   9'),
    h1('Ebb'),
    PROSE,
    p('\u00AD\u00AD'),
    h1('Flood'),
    PROSE,
  ]);
  expect(meaningOf(book)).toEqual(await markdownMeaning(`# Ebb\n\n${TEXT}\n\n# Flood\n\n${TEXT}`));
});
