import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { plainText, sectionInlines } from '../../src/book/walk.js';
import { loadManuscript } from '../../src/manuscript/load.js';
import { codexis } from '../support/codexis.js';
import { folderWith } from '../support/folder.js';
import { pdfText, unzip } from '../support/judges.js';
import { describeWith } from '../support/needs.js';
import { preparedBook, read } from '../support/read.js';

const PAGES = 'The tide went out, and nobody asked when it was coming back.\n\n'.repeat(75);

const SET = {
  'codexis.yaml': `title: The Harbour Books
author: A. Writer
series: { name: Collected Works, number: 3 }
number-sections: true
running-heads: { left: author, right: title }
chapters:
  - dedication.md
  - { part: Book One, chapters: [ebb/] }
  - flood/
  - { volume: slack.md, label: A Novella }
  - about.md
`,
  'dedication.md': '# Dedication\n\nFor all.',
  'ebb/codexis.yaml': 'title: Ebb\nrights: Copyright 2020.\neditions:\n  gift:\n',
  'ebb/text.md': `# Dedication\n\nFor Tom.[ Again.]{only=gift}\n\n# Part One\n\n## Mud\n\n${PAGES}\n# Acknowledgements\n\nThanks.`,
  'flood/codexis.yaml': 'title: Flood\nauthor: B. Scribe\n',
  'flood/text.md': `# Water\n\n${PAGES}`,
  'slack.md': '---\nisbn: 978-0-00-000001-9\n---\n\n# Slack Water\n\n## Still\n\nA.\n\n## Stiller\n\nB.',
  'about.md': '# About the Author\n\nBorn.',
};

test('each volume keeps its own matter, parts and numbers, a level down', async () => {
  const { prepared, diagnostics } = await read(SET);
  const { sections, metadata } = prepared.book;
  expect(diagnostics).toEqual([]);
  expect(
    sections.map(({ depth, role, number, title }) =>
      [depth, role, number, plainText(title)]
        .filter((one) => one !== undefined)
        .join(' ')
        .trim(),
    ),
  ).toEqual([
    '0 dedication Dedication',
    '0 part Ebb',
    '1 copyright',
    '1 dedication Dedication',
    '1 part Part One',
    '2 chapter 1 Mud',
    '1 acknowledgements Acknowledgements',
    '0 part Flood',
    '1 chapter 1 Water',
    '0 part Slack Water',
    '1 chapter 1 Still',
    '1 chapter 2 Stiller',
    '0 about-the-author About the Author',
  ]);
  expect(sections.flatMap(({ volume }) => volume ?? [])).toEqual([
    { title: 'Ebb', label: 'Book One', authors: [] },
    { title: 'Flood', authors: ['B. Scribe'] },
    { title: 'Slack Water', label: 'A Novella', authors: [] },
  ]);
  expect(sections[3]).toMatchObject({ form: 'inscription', showTitle: false });
  expect(metadata.isbn).toBeUndefined();
});

test('a folder without settings is still only a folder of chapters', async () => {
  const { book } = await preparedBook({ 'codexis.yaml': 'chapters: [., a/]', 'a/b.md': '# B\n\nC.' });
  expect(book.sections.some(({ volume }) => volume)).toBe(false);
});

test.each([
  ['lists the set', { 'a/codexis.yaml': 'chapters: [../]' }, 'bad-setting'],
  ['has no text', { 'a/codexis.yaml': 'title: A' }, 'empty-manuscript'],
  ['lies outside the root', { 'codexis.yaml': 'chapters: [{ volume: ../a.md }]' }, 'outside-root'],
  ['does not exist', { 'codexis.yaml': 'chapters: [{ volume: a.md }]' }, 'missing-file'],
])('a volume that %s is an error', async (_, files, code) => {
  const { diagnostics } = await read({ 'codexis.yaml': 'chapters: [a/]', ...files });
  expect(diagnostics.map((found) => found.code)).toEqual([code]);
});

describeWith(['pdftotext'], 'the files of a box set', () => {
  test("have each volume's title page and running heads, the series, and a review copy's notice", async () => {
    const cwd = folderWith({
      ...SET,
      'codexis.yaml': `${SET['codexis.yaml']}editions:\n  arc: { review-copy: true }`,
    });
    const flags = ['--edition', 'arc', '-f', 'print,epub', '--strict', '--json'];
    const { formats } = JSON.parse((await codexis(['build', '.', ...flags], { cwd })).stdout);
    const pages = (await pdfText(join(cwd, 'dist', formats.print.path), '-raw'))
      .split('\f')
      .map((page) => page.replace(/\s/g, '').toLowerCase())
      .filter(Boolean);
    const notice = 'advancereviewcopy·notforsale';
    expect(pages.filter((page) => !page.includes(notice))).toEqual([]);
    const bare = pages.map((page) => page.replace(notice, ''));
    expect(bare).toEqual(
      expect.arrayContaining([
        'theharbourbookscollectedworks·book3a.writer',
        'ebbbookonea.writer',
        'floodb.scribe',
      ]),
    );
    expect(bare[bare.indexOf('ebbbookonea.writer') + 1]).toBe('copyright2020.');
    const heads = bare
      .filter((page) => page.includes('thetide'))
      .map((page) => page.match(/ebb|flood|a\.writer|b\.scribe|harbour/)?.[0]);
    expect([...new Set(heads)].filter(Boolean)).toEqual(['a.writer', 'ebb', 'b.scribe', 'flood']);

    const text = [...unzip(join(cwd, 'dist', formats.epub.path)).values()].join();
    expect(text.match(/epub:type="volume"/g)).toHaveLength(3);
    expect(text).toContain('<p class="series">Collected Works · Book\u00A03</p>');
  });
});

describe('two volumes that use the same names', () => {
  const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
  const volume = (name, width, before) => ({
    [`${name}/codexis.yaml`]: `title: ${name}\nsubtitle: A Tale\nmacros: m.tex\nresource-path: [art]
header-includes: \\newcommand{\\W}{${width}}`,
    [`${name}/m.tex`]: `\\newcommand{\\V}{\\text{${name}}}`,
    [`${name}/art/p.svg`]: svg(width),
    [`${name}/top.svg`]: svg(width + 1),
    [`${name}/1.md`]: `# A\n\n$\\V \\W \\S$\n\n${before}![Map](p.svg){#fig-map}\n\n$$x \\label{x}$$\n\n[next]: https://example.org/${name}`,
    [`${name}/2.md`]: '# B\n\nSee @fig-map and $\\ref{x}$ ![Top](/top.svg) [next].',
  });
  const files = {
    'codexis.yaml':
      'author: A. Writer\nmacros: m.tex\nchapters: [{ part: Book One, chapters: [ebb/] }, flood/, end.md]',
    'm.tex': '\\newcommand{\\S}{\\text{all}}\\newcommand{\\V}{\\text{set}}',
    'top.svg': svg(99),
    'end.md': '# End\n\n$\\V \\S$',
    ...volume('ebb', 10, ''),
    ...volume('flood', 20, '![First](p.svg){#fig-first}\n\n$$y \\label{y}$$\n\n'),
  };

  test('have their own macros, pictures and references', async () => {
    const { prepared, diagnostics } = await read(files);
    const { sections, images } = prepared.book;
    const inlines = sections.flatMap(sectionInlines);
    const all = (wanted) => inlines.filter(({ kind }) => kind === wanted);
    expect(diagnostics).toEqual([]);
    expect(all('inline-math').map(({ mathml }) => mathml.replace(/<.*?>/g, ''))).toEqual([
      'ebb10all',
      '1',
      'flood20all',
      '2',
      'setall',
    ]);
    expect(all('image').map(({ asset }) => images[asset].width)).toEqual([10, 11, 20, 20, 21]);
    expect(all('link').map(({ children, target }) => target.url ?? plainText(children).at(-1))).toEqual([
      '1',
      'https://example.org/ebb',
      '2',
      'https://example.org/flood',
    ]);
  });

  test('have title pages in Word, which are read back as parts', async () => {
    const plain = (name) => ({
      [`${name}/codexis.yaml`]: `title: ${name}\nsubtitle: A Tale`,
      [`${name}/1.md`]: '# A\n\nB',
    });
    const cwd = folderWith({
      'codexis.yaml': 'author: A. Writer\nchapters: [{ part: Book One, chapters: [ebb/] }, flood/]',
      ...plain('ebb'),
      ...plain('flood'),
    });
    const { formats } = JSON.parse(
      (await codexis(['build', '.', '-f', 'docx,submission', '--json'], { cwd })).stdout,
    );
    for (const { path } of [formats.docx, formats.submission]) {
      const xml = String(unzip(join(cwd, 'dist', path)).get('word/document.xml'));
      const lines = Array.from(xml.matchAll(/<w:pStyle w:val="(\w+)"(.*?)<\/w:p>/g), ([whole, style]) =>
        `<${whole}`.replace(/<.*?>/g, '').replace(/^/, `${style} `),
      );
      const start = lines.indexOf('PartTitlePage ebb');
      expect(lines.slice(start + 1, start + 4)).toEqual([
        'Subtitle A Tale',
        'Series Book One',
        'Author A. Writer',
      ]);
    }
    const { prepared } = await loadManuscript(join('dist', formats.docx.path), { cwd });
    const parts = prepared.book.sections.filter(({ role }) => role === 'part');
    expect(parts.map(({ title }) => plainText(title))).toEqual(['ebb', 'flood']);
  });
});

test("a volume in another dialect than the set's is reported", async () => {
  const { diagnostics } = await read({
    'codexis.yaml': 'chapters: [{ volume: a.qmd }]',
    'a.qmd': '# A\n\nB',
  });
  expect(diagnostics).toMatchObject([{ code: 'ignored-setting', file: 'codexis.yaml', line: 1 }]);
});
