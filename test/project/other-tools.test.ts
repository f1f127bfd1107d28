import { describe, expect, test } from 'vitest';
import { blocksOf, placesOf, proseOf, titlesOf } from '../support/outcome.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook, read } from '../support/read.js';

const rolesOf = ({ book }) =>
  book.sections.map(({ role, depth, number = '' }) => `${depth} ${role} ${number}`.trim());
const codeOf = (prepared) =>
  blocksOf(prepared, 'code').map(({ lines }) =>
    lines
      .flat()
      .map(({ text }) => text)
      .join(''),
  );

describe('a Quarto book', () => {
  const project = {
    '_quarto.yml': `lang: de
book:
  title: Tides
  author: [{ name: A. Vane }]
  chapters:
    - index.qmd
    - "---"
    - part: sea.qmd
      chapters: [{ href: ebb.qmd }]
    - part: Vol. 2
      chapters: [flood.qmd]
  appendices: [tables.qmd]
`,
    'README.md': '# How to build',
    'index.qmd': '# Vorwort {-}\n\nA.',
    'sea.qmd': '# The Sea\n\nB.',
    'ebb.qmd': '---\ntitle: Ebb\n---\n\n{{< include _more.qmd >}}',
    '_more.qmd': 'Included.',
    'flood.qmd': '# Flood\n\n```{r}\n#| label: a\nshown()\n```\n\n```{r echo=FALSE}\nhidden()\n```',
    'tables.qmd': '# Tables\n\nC.',
  };

  test('has the chapters, parts and metadata that it lists', async () => {
    const prepared = await preparedBook(project);
    expect(titlesOf(prepared)).toEqual(['Vorwort', 'The Sea', 'Ebb', 'Vol. 2', 'Flood', 'Tables']);
    expect(rolesOf(prepared)).toEqual([
      '0 preface',
      '0 part I',
      '1 chapter 1',
      '0 part',
      '1 chapter 2',
      '0 appendix A',
    ]);
    expect(prepared.book.metadata).toMatchObject({ title: 'Tides', authors: ['A. Vane'], lang: 'de' });
    expect(proseOf(prepared)).toContain('Ebb Included.');
  });

  test('shows the code that its own tool would, and says that it was not run', async () => {
    const manuscript = await read(project);
    expect(codeOf(manuscript.prepared)).toEqual(['shown()']);
    expect(placesOf(manuscript)).toEqual(['flood.qmd:3 left-out']);
  });

  test('names the line of a missing chapter', async () => {
    const { 'tables.qmd': _, ...rest } = project;
    expect(placesOf(await read(rest))).toEqual(['_quarto.yml:12 missing-file']);
  });
});

test('a bookdown book has its parts, appendices and references', async () => {
  const manuscript = await read({
    '_bookdown.yml': 'book_filename: tides',
    'README.md': '# How to build',
    'index.Rmd': '---\ntitle: Tides\n---\n# Preface {-}\n\nSee Chapter \\@ref(ebb).',
    '01-ebb.Rmd': '# (PART) The Sea {-}\n\n# Ebb {#ebb}\n\nA.',
    '02-end.Rmd': '# (APPENDIX) Appendix {-}\n\n# Tables\n\nB.',
    '_draft.Rmd': '# Draft',
  });
  expect(rolesOf(manuscript.prepared)).toEqual(['0 preface', '0 part I', '1 chapter 1', '0 appendix A']);
  expect(proseOf(manuscript.prepared)).toBe('Preface See Chapter 1. The Sea Ebb A. Tables B.');
  expect(placesOf(manuscript)).toEqual([]);
});

test('a Leanpub book has the files of its Book.txt, and the code that they name', async () => {
  const prepared = await preparedBook({
    'README.md': '# How to build',
    'manuscript/Book.txt': 'z.txt\n# old.md\n\nmainmatter:\na.md\n',
    'manuscript/z.txt': '-# The Sea\n\n# Ebb\n\n<<(code/a.py)',
    'manuscript/a.md': '# Flood\n\nB.',
    'manuscript/code/a.py': 'print(1)\n',
  });
  expect(titlesOf(prepared)).toEqual(['The Sea', 'Ebb', 'Flood']);
  expect(codeOf(prepared)).toEqual(['print(1)']);
});

describe("pandoc's layout", () => {
  const chapters = { 'LICENSE.md': '# MIT', 'README.md': '# Read me\n\nA.', 'text/1.md': '# Ebb\n\nA.' };

  test('leaves out what is about the repository, and says so', async () => {
    const manuscript = await read({ ...chapters, 'title.txt': '% Tides\n% A. Vane\n' });
    expect([manuscript.prepared.book.metadata.title, ...titlesOf(manuscript.prepared)]).toEqual([
      'Tides',
      'Ebb',
    ]);
    expect(placesOf(manuscript)).toEqual(['LICENSE.md skipped-entry', 'README.md skipped-entry']);
  });

  test('is not assumed of a plain folder, whose README opens it', async () => {
    expect(titlesOf(await preparedBook(chapters))).toEqual(['Read me', 'MIT', 'Ebb']);
  });
});

describe('an Obsidian note', () => {
  test('that is embedded is copied in, without its properties, but not from code', async () => {
    const prepared = await preparedBook({
      'codexis.yaml': 'chapters: [All.md]',
      'All.md': '![[Ebb]]\n![[Flood|second]]\n\n```\n![[Ebb]]\n```',
      'drafts/Ebb.md': '---\ntags: [a]\n---\n# Ebb\n\nOne.',
      'drafts/Flood.md': '# Flood\n\nTwo.',
    });
    expect(proseOf(prepared)).toBe('Ebb One. Flood Two.');
    expect(codeOf(prepared)).toEqual(['![[Ebb]]']);
  });

  test('that is a chapter already is printed once', async () => {
    const prepared = await preparedBook({ 'a.md': '# A\n\n![[b]]', 'b.md': '# B\n\nOnce.' });
    expect(proseOf(prepared)).toBe('A b B Once.');
  });

  test('cannot embed itself by way of another', async () => {
    const files = {
      'codexis.yaml': 'chapters: [a.md]',
      'a.md': '![[b]]',
      'b.md': '![[c]]',
      'c.md': '![[b]]',
    };
    expect(placesOf(await read(files))).toEqual(['c.md:1 include-cycle']);
  });

  test('finds its images by name though the vault has lost its settings', async () => {
    const prepared = await preparedBook({
      'a.md': '![[map.svg#icon]]\n\n![A map](map.svg#wide)',
      'files/map.svg': svgOf(''),
    });
    expect(blocksOf(prepared, 'figure')).toHaveLength(2);
  });
});

test.each([
  [{ 'src/SUMMARY.md': '# Summary\n' }, 'src/SUMMARY.md lists no chapters.'],
  [{ 'book.json': '// ours\n{ "title": "Tides" }' }, 'The JSON cannot be read.'],
])('a fault in %j is laid to that file', async (files, message) => {
  const { diagnostics } = await read({ ...files, 'src/a.md': 'Text.' });
  expect(diagnostics.map((one) => one.message)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['{}', 3],
  ['{ "strictLineBreaks": true }', 1],
])("an Obsidian vault with the settings %s has its author's line breaks", async (settings, inlines) => {
  const prepared = await preparedBook({ '.obsidian/app.json': settings, 'a.md': 'one\ntwo' });
  expect(blocksOf(prepared, 'paragraph')[0].inlines).toHaveLength(inlines);
});
