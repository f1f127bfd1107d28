// What must hold of the text in EPUB and HTML alike.

import { describe, expect, test } from 'vitest';
import { sectionsBeforeContents } from '../../src/book/contents.js';
import { allBlocks, sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { diagram } from '../support/pictures.js';
import { preparedBook } from '../support/read.js';
import { everyNode } from './every-node.js';
import { all, epubOf, htmlOf, textOf, withSettings } from './outputs.js';

const dot = await diagram().png().toBuffer();

test('the specimen has every kind of node', async () => {
  const { sections } = (await preparedBook(await everyNode())).book;
  const nodes = sections.flatMap((section) => [...sectionBlocks(section), ...sectionInlines(section)]);
  const kinds = `anchor callout code definitions division equation figure heading image index inline-code inline-math
    line-break link list note-reference page-break page-reference paragraph quotation scene-break span styled table
    text verse`;
  expect([...new Set(nodes.map(({ kind }) => kind))].sort()).toEqual(kinds.split(/\s+/));
});

describe.each([
  ['EPUB', epubOf],
  ['HTML', htmlOf],
])('%s', (_name, build) => {
  const targetOf = ({ text }, { attributes }) =>
    all(text, '*', { id: decodeURIComponent(attributes.href.split('#')[1]) });
  const linksIn = (tree) => all(tree, 'p').flatMap((paragraph) => all(paragraph, 'a'));

  test('sets apart a paragraph of nothing but pictures', async () => {
    const { text } = await build({
      'a.md': '# One\n\n![a](a.png) ![b](b.png)\n\n![c](c.png) and text',
      'a.png': dot,
      'b.png': await diagram().flop().png().toBuffer(),
      'c.png': await diagram().negate({ alpha: false }).png().toBuffer(),
    });
    expect(all(text, 'p', { class: 'pictures' }).map((one) => all(one, 'img').length)).toEqual([2]);
  });

  test('keeps apart the notes of two files that use one label', async () => {
    const { text } = await build({
      'a.md': '# One\n\nFirst.[^1]\n\n[^1]: Herring.',
      'b.md': '# Two\n\nSecond.[^1]\n\n[^1]: Mackerel.',
    });
    expect(textOf(text).match(/Herring|Mackerel/g)).toEqual(['Herring', 'Mackerel']);
  });

  test('keeps curled quotes, and the words on both sides of a dash or a line’s end', async () => {
    const { text } = await build(`'Tis the winter of '08, and 'no' was Ada's word---when the\nriver rose.`);
    expect(textOf(text).replace(/\s+/g, ' ')).toContain(
      '’Tis the winter of ’08, and ‘no’ was Ada’s word—when the river rose.',
    );
  });

  test('closes void HTML, and keeps what follows it', async () => {
    const { text } = await build({
      'a.md': 'High<br>low <img src="a.png" alt="buoy"> afterwards',
      'a.png': dot,
    });
    const [{ children }] = all(text, 'p');
    expect(children.map((child) => child.name ?? child.trim())).toEqual([
      'High',
      'br',
      'low',
      'img',
      'afterwards',
    ]);
  });

  test('keeps a link between files inside the book, in any script', async () => {
    const book = await build({ 'a.md': '# One\n\n[There](b.md#узлы).', 'b.md': '# Two\n\n## Узлы\n\nText.' });
    expect(targetOf(book, linksIn(book.text)[0]).map(textOf)).toEqual(['Узлы']);
  });

  test('keeps the text of a dead link', async () => {
    const { text } = await build('Go [nowhere](#missing).');
    expect(linksIn(text)).toEqual([]);
    expect(textOf(text)).toContain('Go nowhere.');
  });

  test('numbers a figure as its reference does', async () => {
    const book = await build({
      'a.md': '# One\n\n![Buoy](a.png){#fig-buoy}\n\n# Two\n\nSee @fig-buoy.',
      'a.png': dot,
    });
    const [link] = linksIn(book.text);
    expect(textOf(link)).toMatch(/^Figure\s[\d.]+$/);
    expect(textOf(all(targetOf(book, link)[0], 'figcaption')[0]).replace(/\s/g, ' ')).toBe(
      `${textOf(link).replace(/\s/g, ' ')} Buoy`,
    );
  });

  test('links each mark from the index, by its chapter', async () => {
    const book = await build(
      '# One\n\nA [cleat]{.index}, a [cleat]{.index}.\n\n# Two\n\nThe [cleat]{.index}.',
    );
    const [index] = all(book.text, 'section', { role: 'doc-index' });
    expect(all(index, 'li').map(textOf)).toEqual(['cleat, One, (2), Two']);
    expect(all(index, 'a').map((link) => targetOf(book, link).length)).toEqual([1, 1, 1]);
  });

  test('has mathematics as MathML', async () => {
    const { text } = await build('Half is $\\frac{1}{2}$.\n\n$$x^2$$');
    expect(all(text, 'math').map(({ attributes }) => attributes.display === 'block')).toEqual([false, true]);
    expect(all(text, 'mfrac')).toHaveLength(1);
  });

  test('aligns a cell by its column, whatever spans come before it', async () => {
    const prepared = await preparedBook(
      '<table><tr><td rowspan="2">a</td><td colspan="2">b</td></tr><tr><td>c</td><td>d</td></tr></table>',
    );
    allBlocks(prepared.book.sections[0].blocks)[0].columns = ['start', 'center', 'end'];
    const cells = all((await build(prepared)).text, 'td');
    expect(cells.map(({ attributes }) => attributes.class)).toEqual([
      undefined,
      'align-center',
      'align-center',
      'align-end',
    ]);
  });

  test('adorns first words only where a script has capitals, however short the paragraph', async () => {
    const long = 'The tide came in. '.repeat(10);
    const prepared = await preparedBook(
      `# One\n\n${long}\n\n# Two\n\nShort.\n\n# Three\n\n${'潮が満ちた。'.repeat(30)}`,
    );
    const opener = { ...prepared.settings.design.opener, firstWords: 'drop-cap' };
    const { text } = await build(withSettings(prepared, { design: { opener } }));
    expect(all(text, 'p').map(({ attributes }) => attributes.class)).toEqual([
      'drop-cap',
      'drop-cap',
      undefined,
    ]);
  });

  test('marks a paragraph of set lines, which takes no indent', async () => {
    const { text } = await build('# One\n\nFirst.\n\nPILOT\\\nCast off.\n\nLast\nwords.');
    expect(all(text, 'p', { class: 'short-lines lined' }).map(textOf)).toEqual(['PILOT\nCast off.']);
  });

  test('keeps hostile text as text', async () => {
    const hostile = `<%- process.exit(9) %></title></style><script>alert("x")</script>]]> &amp; $& <img src="asset:0">`;
    const prepared = await preparedBook({
      'a.md':
        '# TEXT\n\nTEXT [TEXT](https://example.org "TEXT") ![TEXT](a.png)[^1] `TEXT`\n\n[^1]: TEXT\n\n# Two\n\n    TEXT',
      'a.png': dot,
    });
    const book = JSON.parse(JSON.stringify(prepared.book), (_key, value) =>
      value === 'TEXT' ? hostile : value,
    );
    const fields = ['title', 'subtitle', 'publisher', 'rights', 'description', 'date'].map((key) => [
      key,
      hostile,
    ]);
    Object.assign(book.metadata, Object.fromEntries(fields), { authors: [hostile], subjects: [hostile] });
    const { tree, text } = await build(
      withSettings({ ...prepared, book }, { design: { sceneBreak: hostile } }),
    );
    expect(all(tree, 'script')).toEqual([]);
    expect(textOf(all(tree, 'h1')[0])).toBe(hostile);
    expect(all(text, 'img').map(({ attributes }) => attributes.alt)).toEqual([hostile]);
    expect(all(text, 'code').map((code) => textOf(code).trim())).toEqual([hostile, hostile]);
  });
});

test.each([
  [1, 1],
  [400, 0],
])('an untitled opening of %i words gives %i section before the contents', async (words, before) => {
  const { book } = await preparedBook(`${'tide '.repeat(words)}\n\n# Ebb\n\nA.\n\n# Flood\n\nB.`);
  expect(sectionsBeforeContents(book)).toBe(before);
});

test('a Chinese paragraph is indented by two characters', async () => {
  expect((await htmlOf('---\nlang: zh\n---\n潮水')).page).toContain('h3 + p { text-indent: 2em; }');
});
