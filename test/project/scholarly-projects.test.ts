import { expect, test } from 'vitest';
import { blocksOf, placesOf, proseOf } from '../support/outcome.js';
import { read } from '../support/read.js';

const QUARTO = 'book: { title: Tides, author: A, chapters: [index.qmd] }\n';
const USE = '# Ebb\n\n$$\\pair{7}$$\n';
const TEX = '\\usepackage{x}\n\\newcommand{\\pair}[1]{#1+42}';
const SCRIPT = String.raw`MathJax = { tex: { macros: {
  // Sets
  RR: "\\mathbb{R}", 'pair': ['#1+#2', 2, "42"] } } };`;
const quarto = (text, more = '') => ({ '_quarto.yml': QUARTO + more, 'index.qmd': `# Ebb\n\n${text}` });

test.each(
  Object.entries({
    'a Quarto preamble': {
      ...quarto('$$\\pair{7}$$', 'format: { pdf: { include-in-header: [gone.tex, m.tex] } }'),
      'm.tex': TEX,
    },
    'a Quarto script': {
      ...quarto('$$\\pair{7}$$', 'format: { html: { include-in-header: { file: m.html } } }'),
      'm.html': SCRIPT,
    },
    bookdown: {
      '_bookdown.yml': 'book_filename: tides',
      '_output.yml': 'bookdown::pdf_book:\n  includes:\n    in_header: m.tex',
      'index.Rmd': USE,
      'm.tex': TEX,
    },
    'bookdown’s index': {
      'index.Rmd': `---\nsite: bookdown::bookdown_site\noutput:\n  bookdown::pdf_book:\n    includes:\n      in_header: m.tex\n---\n\n${USE}`,
      'm.tex': TEX,
    },
    pandoc: { 'defaults.yaml': 'input-files: [a.md]\ninclude-in-header: m.tex', 'a.md': USE, 'm.tex': TEX },
    MkDocs: {
      'mkdocs.yml': 'site_name: T\nextra_javascript: [m.js]',
      'docs/index.md': USE,
      'docs/m.js': SCRIPT,
    },
    mdBook: {
      'book.toml': '[preprocessor.katex]\nmacros = "m.txt"',
      'm.txt': '# Pairs\n\\pair:{#1+42}',
      'src/SUMMARY.md': '- [Ebb](a.md)',
      'src/a.md': '# Ebb\n\n$$\n\\pair{7}\n\n\\rarr x\n$$\n\nSo $ \\pair1 $.',
    },
  }),
)('formulas have the macros of %s', async (_, project) => {
  const result = await read(project);
  expect(placesOf(result).filter((place) => /bad-math|stray|unknown-tag/.test(place))).toEqual([]);
  expect(blocksOf(result.prepared, 'equation')[0].mathml).toContain('>42<');
});

test.each([
  ['So $$\na\n$$\nand then\n$$\nb\n$$'],
  ['$$\na\n$$$$\nb\n$$'],
  ['> So\n> $$\na\n$$\n> and then\n> $$\nb\n$$'],
  ['So $\\pi$\n$$\na\n$$\nand $\\pi$\n$$\nb\n$$'],
])('the end of one display does not start another: %j', async (text) => {
  const { prepared } = await read(`# Ebb\n\n${text}`);
  expect(blocksOf(prepared, 'equation').map(({ tex }) => tex)).toEqual(['a', 'b']);
});

test('a profile changes what meta gives', async () => {
  const project = {
    ...quarto(
      '{{< meta title >}} {{< meta course.term >}} {{< meta course.room >}}',
      'course: { term: May, room: B }',
    ),
    '_quarto-late.yml': 'book: { title: Neaps }\ncourse: { term: June }',
  };
  expect(proseOf((await read(project)).prepared)).toBe('Ebb Tides May B');
  expect(proseOf((await read(project, { edition: 'late' })).prepared)).toBe('Ebb Neaps June B');
});

test('LaTeX’s switches are not printed and keep their words, and other commands are reported', async () => {
  const result = await read(
    quarto('\\footnotesize{Low} {\\bf high} {\\small slack}\\textemdash{}tide:\\newpage\n\nSo \\ebb.'),
  );
  expect(proseOf(result.prepared)).toBe('Ebb Low high slack—tide: So \\ebb.');
  expect(placesOf(result)).toEqual(['index.qmd:3 left-out', 'index.qmd:5 unknown-tag']);
});

test('examples are numbered through the book, and a callout is called by its title', async () => {
  const text =
    'See (@b), @tip-x.\n\n(@) One\n(@a) Two\n\n(@a) is odd.\n\n(@b) Three\n\n::: {#tip-x .callout-tip title="Wade"}\nNow.\n:::';
  const result = await read(quarto(text));
  expect(proseOf(result.prepared)).toBe('Ebb See (3), Wade. One Two (2) is odd. Three Wade Now.');
  expect(
    blocksOf(result.prepared, 'list').map(({ ordered, items }) => [ordered.start, items.length]),
  ).toEqual([
    [1, 2],
    [3, 1],
  ]);
  expect(placesOf(result)).toEqual([]);
});

test('a tag in a directive finds its partner there', async () => {
  const { prepared } = await read({
    '_toc.yml': 'root: a',
    'a.md': '# Ebb\n\n```{note}\nRead <i>Tides</i>.\n```',
  });
  expect(proseOf(prepared)).toBe('Ebb Note Read Tides.');
});

test('with KaTeX a display may have blank lines, but an unclosed one takes no prose', async () => {
  const { prepared } = await read({
    'book.toml': '[preprocessor.katex]',
    'src/SUMMARY.md': '- [Ebb](a.md)',
    'src/a.md': '# Ebb\n\n1. So\n$$a\n\nb\n$$\n\n$$ c\n\nThe tide goes out.\n\n$$\nd\n$$',
  });
  expect(blocksOf(prepared, 'equation').map(({ tex }) => tex)).toEqual(['a\nb', 'd']);
});

test.each([
  ['source("_common.R")', 'knitr::opts_chunk$set(\n  comment = "#>", dev = c("png"),\n  echo = FALSE\n)', 0],
  ['source(here::here("_common.R"))', 'opts_chunk$set(dpi = 90)\nopts_chunk$set(echo = F)', 0],
  ['source("_common.R")', 'opts_chunk$set(\n  # echo = FALSE,\n  dpi = 90)\nshow(echo = FALSE)', 1],
  ['source("_common.R")', 'opts_chunk$set(a = b(c(d(e()))), comment = " #>)", echo = FALSE)', 0],
  ['source("other.R")', 'opts_chunk$set(echo = FALSE)', 1],
])('after %s of %j, so many cells are shown: %i', async (call, script, shown) => {
  const { prepared } = await read({
    '_bookdown.yml': 'book_filename: tides',
    '_common.R': script,
    'index.Rmd': `# Ebb\n\n\`\`\`{r, include=FALSE}\n${call}\n\`\`\`\n\n\`\`\`{r}\nheight <- 1\n\`\`\`\n`,
  });
  expect(blocksOf(prepared, 'code')).toHaveLength(shown);
});

test('bookdown’s settings under another name are reported', async () => {
  const result = await read({
    '_bookdown_final.yml': 'rmd_files: [index.Rmd]',
    'index.Rmd': '---\nsite: bookdown::bookdown_site\n---\n\n# Ebb\n\nOut.',
  });
  expect(placesOf(result)).toEqual(['_bookdown_final.yml ignored-setting']);
});
