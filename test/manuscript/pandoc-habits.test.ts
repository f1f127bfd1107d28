import { describe, expect, test } from 'vitest';
import { allBlocks, plainText, sectionBlocks } from '../../src/book/walk.js';
import { compose, sketch } from '../support/compose.js';

const composed = (markdown) => compose(`# One\n\n${markdown}\n`, { title: 'Book' });
const textOf = (blocks) =>
  allBlocks(blocks)
    .map(({ inlines = [] }) => plainText(inlines).replace(/\s+/g, ' '))
    .join('');
const rowsOf = (rows) => rows.map((row) => row.map((cell) => textOf(cell.blocks)).join('|'));

describe('a multiline table', () => {
  const [TOP, COLUMNS] = ['--------------------', '--------   ---------'];
  const [HEAD, EBB, FLOOD] = ['Tide       Height\n           (m)', 'Ebb        1', 'Flood      4'];

  test.each([
    ['as the manual has it', [TOP, HEAD, COLUMNS, EBB, '', FLOOD, TOP]],
    ['with a blank line under its header', [TOP, HEAD, '', COLUMNS, EBB, '', FLOOD, TOP]],
    ['with a blank line above its end', [TOP, HEAD, COLUMNS, EBB, '', FLOOD, '', TOP]],
    ['with two blank lines between rows', [TOP, HEAD, COLUMNS, EBB, '', '  ', FLOOD, TOP]],
    ['whose rules all show the columns', [COLUMNS, HEAD, COLUMNS, EBB, '', FLOOD, '', COLUMNS]],
  ])('is read %s', async (_, lines) => {
    const { blocks, warnings } = await composed(`${lines.join('\n')}\n\nTable: Heights\n\nAfter.`);
    expect(blocks.map(({ kind }) => kind)).toEqual(['table', 'paragraph']);
    expect([rowsOf(blocks[0].head), rowsOf(blocks[0].body)]).toEqual([
      ['Tide|Height (m)'],
      ['Ebb|1', 'Flood|4'],
    ]);
    expect(warnings).toEqual([]);
  });

  test('is not made of two tables without headers', async () => {
    const table = [COLUMNS, EBB, FLOOD, COLUMNS].join('\n');
    const { blocks } = await composed(`${table}\n\nBetween.\n\n${table}`);
    expect(blocks.map(({ kind }) => kind)).toEqual(['table', 'paragraph', 'table']);
  });

  const SCENE = '--- --- ---';
  test.each([
    [
      'a table without a header and its caption',
      [COLUMNS, EBB, FLOOD, COLUMNS, 'Table: Tides', '', 'Prose.', '', COLUMNS, EBB, COLUMNS],
      'table paragraph table',
    ],
    [
      'a rule, a sentence and a simple table',
      ['Before.', '', '----', 'These:', '', 'Tide       Height', COLUMNS, EBB, '', 'Prose.', '', 'Next', TOP],
      'paragraph scene-break paragraph table paragraph heading',
    ],
    [
      'scene breaks',
      ['Before.', '', SCENE, 'She left.', '', SCENE, 'Morning.', '', 'More.', '', SCENE, 'Last.'],
      'paragraph scene-break paragraph scene-break paragraph paragraph scene-break paragraph',
    ],
  ])('is not made of %s', async (_, lines, kinds) => {
    expect((await composed(lines.join('\n'))).blocks.map(({ kind }) => kind).join(' ')).toBe(kinds);
  });

  test('may have a row that starts like a heading', async () => {
    const { blocks } = await composed(
      [TOP, HEAD, COLUMNS, EBB, '', '# of it', '           4', TOP].join('\n'),
    );
    expect(rowsOf(blocks[0].body)).toEqual(['Ebb|1', '# of it|4']);
  });

  test('that is never closed does not take the next section for its rows', async () => {
    const { blocks } = await composed(
      [TOP, HEAD, COLUMNS, EBB, '', '## Next', '', 'Text.', '', TOP, '', 'End.'].join('\n'),
    );
    expect(blocks.map(({ kind }) => kind)).toContain('heading');
  });
});

test.each([
  ['more', '|:--|--:|---|---|'],
  ['fewer', '|:--|--:|'],
])('a pipe table with %s cells of dashes than titles has the columns of its header', async (_, dashes) => {
  const { blocks, warnings } = await composed(`|Tide|Height|Hour|\n${dashes}\n|Ebb|1|6|`);
  expect(rowsOf([...blocks[0].head, ...blocks[0].body])).toEqual(['Tide|Height|Hour', 'Ebb|1|6']);
  expect(blocks[0].columns[1]).toBe('end');
  expect(warnings).toEqual([]);
});

test.each([
  ['See Figure @fig:a.', 'See Figure 1.'],
  ['See figure [@fig-b].', 'See figure 2.'],
  ['See Fig. @fig:a.', 'See Fig. 1.'],
  ['Figures @fig:a, @fig-b and @fig:a', 'Figures 1, 2 and 1'],
  ['Figs. @fig:a to @fig-b', 'Figs. 1 to 2'],
  ['See @fig:a and @fig-b.', 'See Figure 1 and Figure 2.'],
  ['Look at the figure. @fig:a is odd.', 'Look at the figure. Figure 1 is odd.'],
  ['See fig. @fig:a.', 'See fig. 1.'],
  ['(@fig:a)+@fig:a, @fig:a+@fig:a and +@fig-b', '(Figure 1)+Figure 1, Figure 1+Figure 1 and +Figure 2'],
  ['To configure @fig:a', 'To configure Figure 1'],
  ['In the table @fig:a', 'In the table Figure 1'],
  ['See +@fig:a, {+@fig:a}b and Figure {@fig:a}c.', 'See Figure 1, Figure 1b and Figure 1c.'],
  ['a+@fig:a {@fig:a and', 'a+Figure 1 {Figure 1 and'],
])('%j reads %j', async (typed, expected) => {
  const { blocks } = await composed(`${typed}\n\n![A](a.png){#fig:a}\n\n![B](b.png){#fig-b}`);
  expect(textOf(blocks.slice(0, 1))).toBe(expected);
});

test.each([
  ['a\\\\[2mm]\nb', 'aline-break()b'],
  ['a \\\\* b', 'aline-break()b'],
  ['*a \\\\ b*', 'emphasis(aline-break()b)'],
  ['a `\\\\` b\\\\[1em]', 'a inline-code(\\\\) b'],
])('in a LaTeX environment, %j is %j', async (typed, expected) => {
  const { blocks } = await composed(`\\begin{center}\n${typed}\n\\end{center}`);
  expect(sketch(blocks[0].blocks[0].inlines)).toBe(expected);
});

test('a formula that starts beside its bracket may have lines that look like a list', async () => {
  const { blocks, warnings } = await composed('\\[ \\log x = a\n   - b\n   - c \\]');
  expect(blocks).toMatchObject([{ kind: 'equation', tex: expect.stringContaining('- c') }]);
  expect(warnings).toEqual([]);
});

test('a word that ends a sentence is no short form of a label', async () => {
  const { blocks } = await composed('Open a tab. @tbl-a has more.\n\n| a | b |\n|-|-|\n\n: Keys {#tbl-a}');
  expect(textOf(blocks.slice(0, 1))).toBe('Open a tab. Table 1 has more.');
});

test('a header with a bar in its code is not cut there', async () => {
  const { blocks } = await composed('| `a|b` | c |\n|---|---|\n| 1 | 2 |');
  expect(blocks[0].head[0].map((cell) => plainText(cell.blocks[0].inlines))).toEqual(['a|b', 'c']);
  expect((await composed('| `a|b` | c |\n|-|-|-|-|\n| 1 | 2 |')).warnings).toEqual(['stray-markup a.md:3']);
});

test('escaped brackets around a path are prose', async () => {
  const { blocks } = await composed('\\[Files are in C:\\Users\\me\non Windows.\\]');
  expect(blocks.map(({ kind }) => kind)).toEqual(['paragraph']);
});

test('an unknown command for layout is reported, and one that may be another program’s is not', async () => {
  expect((await composed('\\timing\n\nEnd.\n\\sectionbreak')).warnings).toEqual(['unknown-tag a.md:6']);
});

test('no line may end between a typed label and its number', async () => {
  const { blocks } = await composed('See Figure\n@fig:a.\n\n![A](a.png){#fig:a}');
  expect(plainText(blocks[0].inlines)).toBe('See Figure\u00A01.');
});

test('a line block with a dash on a line of its own is no table', async () => {
  expect((await composed('| Roses | are red\n| ---\n| violets')).blocks).toMatchObject([{ kind: 'verse' }]);
});

test("a pipe table keeps an icon font's character", async () => {
  const { blocks } = await composed('| Sign | Name |\n|---|---|\n| \uE020 | Anchor |');
  expect(rowsOf(blocks[0].body)).toEqual(['\uE020|Anchor']);
});

test.each([
  ['| `||` | or |', ['|||or']],
  ['| ``a | `b` `` | `c\\|d` |', ['a | `b` |c|d']],
  ['| ` | ` |', ['`|`']],
])('a bar in code stays in its cell: %s', async (row, expected) => {
  const { blocks, warnings } = await composed(`| Sign | Name |\n|---|---|\n${row}`);
  expect([rowsOf(blocks[0].body), warnings]).toEqual([expected, []]);
});

test('escaped brackets around a formula are prose', async () => {
  const { blocks, warnings } = await composed('It holds \\[$\\alpha \\neq 1$\\] here.');
  expect([blocks[0].inlines.map(({ kind }) => kind), warnings]).toEqual([
    ['text', 'inline-math', 'text'],
    [],
  ]);
});

test.each([
  [{ '2.md': '\\listoffigures', '3.md': '# Ebb\n\n![A](a.png)' }, 'front front body'],
  [{ '2.md': '# List of Illustrations\n\nA map.', '3.md': '# Ebb\n\nOut.' }, 'front front body'],
  [{ '2.md': '# Ebb\n\n![A](a.png)', '3.md': '\\listoffigures' }, 'front body back'],
])('a list of figures is no chapter: %j', async (files, expected) => {
  const { sections } = await compose({ '1.md': '# Preface\n\nFirst.', ...files });
  expect(sections.map(({ matter }) => matter).join(' ')).toBe(expected);
});

test('a formula in escaped brackets may have dollars in an argument', async () => {
  const { blocks, warnings } = await composed('So \\[ x^2 = 1 \\tag{$*$} \\] holds.');
  expect([blocks.map(({ kind }) => kind), warnings]).toEqual([['paragraph', 'equation', 'paragraph'], []]);
});

test('a cell that is not indented under its item keeps its own indents, and needs a fence of its own', async () => {
  const item = (rest) => compose(`1.  A\n\n    \`\`\`{python, eval=FALSE}\n${rest}`, { dialect: 'bookdown' });
  const { sections } = await item('if x:\n    y\n    ```');
  const { lines } = sectionBlocks(sections[0]).find(({ kind }) => kind === 'code');
  expect(lines.map((tokens) => tokens.map(({ text }) => text).join(''))).toEqual(['if x:', '    y']);
  const unclosed = await item('    x\n\n# Next\n\nProse.\n\n```\ny\n```');
  expect(unclosed.sections.map(({ title }) => plainText(title))).toContain('Next');
});
