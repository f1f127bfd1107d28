// A file that has not changed is not parsed again, unless something has that it takes from another file.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { expect, test } from 'vitest';
import { loadWithPlaces } from '../../src/manuscript/load.js';
import { folderWith } from '../support/folder.js';
import { resourcesOf } from '../support/render.js';

const work = (key) => `@book{${key}, author={Ann Vane}, title={Tides}, year=1999}\n`;

/** In each, `b.md` stays as it is. */
const BOOKS = {
  pandoc: {
    'codexis.yaml': 'title: Tides\nbibliography: works.bib\n',
    'works.bib': work('vane'),
    'a.md': '# Ebb\n\nOut.\n\n(@first) A neap.\n\n[port]: https://example.org/one\n',
    'b.md': [
      '# Flood\n\nSee [port], [Slack water] and (@first).[^a]',
      'A [gauge by @fig-9](https://example.org).',
      '(@last) A spring.',
      '[^a]: A note.\n\n[^a]: A second, which gets a warning.\n',
    ].join('\n\n'),
    'c.md': '# Still\n\nNothing moves.\n',
  },
  latex: {
    'codexis.yaml': 'title: Tides\nmacros: m.tex\n',
    'm.tex': '\\newcommand{\\ship}{Tern}',
    'a.md': '# Ebb\n\n\\newcommand{\\hero}{Ann}\n\nOut.\n',
    'b.md': '# Flood\n\n\\hero took the \\ship in.\n',
  },
  bookdown: {
    '_bookdown.yml': 'rmd_files: [index.Rmd, b.md]',
    'index.Rmd': '---\ntitle: Tides\n---\n\n# Ebb\n\n```{r}\nknitr::opts_chunk$set(echo = TRUE)\n```\n',
    'b.md': '# Flood\n\nIn.\n\n```{r}\nheight <- 1\n```\n',
  },
  'bookdown with a hidden cell': {
    '_bookdown.yml': 'rmd_files: [index.Rmd, b.md]',
    'index.Rmd': '---\ntitle: Tides\n---\n\n# Ebb\n\n```{r}\nknitr::opts_chunk$set(echo = shown)\n```\n',
    'b.md': '---\nknitr: {opts_chunk: {echo: false}}\n---\n\n# Flood\n\nIn.\n\n```{r}\nheight <- 1\n```\n',
  },
  quarto: {
    '_quarto.yml':
      'project: {type: book}\nbook: {title: Tides, chapters: [a.md, b.md]}\nexecute: {echo: true}\n',
    'a.md': '# Ebb\n\nOut.\n',
    'b.md': '# Flood\n\nIn.\n\n```{r}\nheight <- 1\n```\n',
  },
  myst: {
    '_toc.yml': 'root: a\nchapters: [{ file: b }]',
    'a.md': '(other)=\n# Ebb\n\nOut.\n',
    'b.md': '# Flood\n\nSee @ebb.\n',
  },
};

function reading(files) {
  const cwd = folderWith(files);
  const kept = new Map();
  const read = async (memo) => {
    const { prepared, diagnostics } = (await loadWithPlaces('.', { cwd }, memo)).manuscript;
    return { sections: prepared.book.sections, diagnostics };
  };
  return {
    fresh: () => read(),
    cached: () => read(resourcesOf({}, kept).memo),
    edit: (file, old, text) =>
      writeFileSync(join(cwd, file), readFileSync(join(cwd, file), 'utf8').replace(old, text)),
    pieces: () => [...deserialize([...kept].find(([key]) => key.startsWith('trees '))[1]).keys()],
  };
}

const flood = ({ sections }) => sections.find(({ id }) => id === 'flood');

test.each([
  ['a link definition', 'pandoc', ['a.md', '/one', '/two']],
  [
    'a link definition in a later file',
    'pandoc',
    ['c.md', 'moves.', 'moves.\n\n[slack water]: https://example.org'],
  ],
  ['a heading in a later file', 'pandoc', ['c.md', 'Still', 'Slack water']],
  ['the count of examples', 'pandoc', ['a.md', '(@first)', '(@) An ebb.\n(@first)']],
  ["an example's label", 'pandoc', ['a.md', '(@first)', '(@last)']],
  ['the keys of the bibliography', 'pandoc', ['works.bib', /$/, work('fig-9')]],
  ['a command in the settings', 'latex', ['m.tex', 'Tern', 'Skua']],
  ['a command in an earlier file', 'latex', ['a.md', 'Ann', 'Bea']],
  ['the options that a cell sets', 'bookdown', ['index.Rmd', 'TRUE', 'FALSE']],
  ['an option that R must compute', 'bookdown with a hidden cell', ['index.Rmd', 'echo', 'comment']],
  ["the options of the book's cells", 'quarto', ['_quarto.yml', 'true', 'false']],
  ['a label', 'myst', ['a.md', 'other', 'ebb']],
])('an unchanged file follows %s', async (_, name, edit) => {
  const book = reading(BOOKS[name]);
  const before = await book.cached();
  expect(await book.cached()).toEqual(before);
  book.edit(...edit);
  const fresh = await book.fresh();
  expect(flood(fresh)).not.toEqual(flood(before));
  expect(await book.cached()).toEqual(fresh);
});

test('a change to the words of one file parses only that, and the warnings of the others stand', async () => {
  const book = reading(BOOKS.pandoc);
  await book.cached();
  const before = book.pieces();
  book.edit('a.md', 'Out.', 'Far “out”.');
  const after = await book.cached();
  expect(after).toEqual(await book.fresh());
  expect(after.diagnostics).toContainEqual(
    expect.objectContaining({ code: 'unused-note', file: 'b.md', line: 11 }),
  );
  const pieces = book.pieces();
  expect(pieces).toHaveLength(before.length);
  expect(pieces.filter((key) => !before.includes(key)).map((key) => key.split(' ')[0])).toEqual([
    'definitions',
    'tree',
  ]);
});
