import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { blocksOf, placesOf, proseOf, titlesOf } from '../support/outcome.js';
import { svgOf } from '../support/pictures.js';
import { preparedBook, read } from '../support/read.js';

const PICTURE = svgOf('<rect width="9" height="9"/>');
const codeOf = (prepared) =>
  blocksOf(prepared, 'code').map(({ lines }) =>
    lines.map((line) => line.map(({ text }) => text).join('')).join('\n'),
  );
const outlineOf = (prepared) =>
  prepared.book.sections.map(({ depth, role, number }, index) =>
    [
      '>'.repeat(depth),
      role === 'part' ? 'part ' : '',
      number ? `${number} ` : '',
      titlesOf(prepared)[index],
    ].join(''),
  );
const pages = (folder, ...names) =>
  Object.fromEntries(names.map((name) => [`${folder}${name}.md`, `# ${name.split('/').at(-1)}\n\nText.`]));

describe('Quarto', () => {
  const book = (text, files = {}) => ({
    '_quarto.yml': 'book:\n  title: Tides\n  chapters: [ch/a.qmd]',
    'ch/a.qmd': text,
    ...files,
  });

  test('starts a nested include from the chapter, and fills in variables', async () => {
    const manuscript = await read(
      book('# A\n\n{{< include in/_b.qmd >}}', {
        'ch/in/_b.qmd': '{{< meta title >}}\n\n{{< include in/_c.qmd >}}',
        'ch/in/_c.qmd': '{{< var port.fullName >}}\n\n{{< var nothing >}}',
        '_variables.yml': 'port:\n  fullName: Old *Quay*',
      }),
    );
    expect(proseOf(manuscript.prepared)).toBe('A Tides Old Quay {{< var nothing >}}');
    expect(placesOf(manuscript)).toEqual(['ch/in/_c.qmd:3 unknown-reference']);
  });

  test("keeps a part's own headings on its page, and its chapters in it", async () => {
    const prepared = await preparedBook({
      '_quarto.yml': 'book: { chapters: [{ part: p.md, chapters: [a.md] }, b.md] }',
      'p.md': '# Sea\n\nText.\n\n## Why\n\nText.',
      ...pages('', 'a', 'b'),
    });
    expect(outlineOf(prepared)).toEqual(['part I Sea', '>1 a', '2 b']);
  });

  test('reads Markdown inside a tag on a line of its own, and quotes inside an attribute', async () => {
    const text =
      '# A\n\n<aside>\n<a href="https://example.org">\n![](/p.svg){fig-alt="A \\"dot\\""}\n</a>\n</aside>\n\n<aside><a href="https://example.org"> ![Dot](/p.svg) </a></aside>';
    const manuscript = await read(book(text, { 'p.svg': PICTURE }));
    expect(JSON.stringify(manuscript.prepared.book.sections)).toContain('"alt":"A “dot”"');
    expect(placesOf(manuscript)).toEqual([]);
  });

  test('heads code with the name of its file, and numbers only a listing', async () => {
    const text = '# A\n\n```{.sh filename="Terminal"}\nls\n```\n\n```{#lst-a .sh lst-cap="Files"}\nls\n```';
    const labels = blocksOf(await preparedBook(book(text)), 'code').map(({ caption }) => caption.label);
    expect(labels).toEqual([undefined, 'Listing 1.1']);
  });

  test('keeps a bar that is in code in its cell', async () => {
    const manuscript = await read(book('# A\n\n| Sign | Is |\n|--|--|\n| `a|b` | a pipe |\n\n`c|d`'));
    expect(proseOf(manuscript.prepared)).toBe('A Sign Is a|b a pipe c|d');
    expect(placesOf(manuscript)).toEqual([]);
  });

  const source = '# A\n\n```{r}\n#| label: fig-p\nplot()\n```\n\nSee @fig-p and [it](#gone).\n';
  const frozen = (text) => ({
    '_freeze/ch/a/figure-html/p.svg': PICTURE,
    '_freeze/ch/a/execute-results/html.json': JSON.stringify({
      hash: createHash('md5').update(text).digest('hex'),
      result: {
        markdown: `# A\n\n::: {.cell}\n\`\`\`{.r .cell-code}\nplot()\n\`\`\`\n::: {.cell-output-display}\n![Plot](a_files/figure-html/p.svg){#fig-p}\n:::\n:::
::: {#tbl-t .cell tbl-cap='Sums'}\n::: {.cell-output-display}\n\`\`\`{=html}\n<div><style>a{}</style><table><tr><td>7</td></tr></table></div>\n\`\`\`\n:::\n:::\n\nSee @fig-p and [it](#gone).\n`,
      },
    }),
  });

  test.each([source, source.replaceAll('\n', '\r\n')])(
    "shows a cell's frozen output, and reports at the source's lines (%#)",
    async (saved) => {
      const manuscript = await read(book(saved, frozen(source)));
      expect(codeOf(manuscript.prepared)).toEqual(['plot()']);
      expect(blocksOf(manuscript.prepared, 'figure')).toMatchObject([{ caption: { label: 'Figure 1.1' } }]);
      expect(blocksOf(manuscript.prepared, 'table')).toMatchObject([{ caption: { label: 'Table 1.1' } }]);
      expect(placesOf(manuscript)).toEqual(['ch/a.qmd:8 dead-link']);
    },
  );

  test("leaves the pictures' folder as it is typed in code", async () => {
    const files = frozen(source);
    const results = '_freeze/ch/a/execute-results/html.json';
    files[results] = files[results].replace('plot()', "read('a_files/figure-html/b.csv')");
    expect(codeOf((await read(book(source, files))).prepared)).toEqual(["read('a_files/figure-html/b.csv')"]);
  });

  test('never publishes the frozen prose of an older text', async () => {
    const manuscript = await read(book('# A\n\nRewritten.', frozen(source)));
    expect(proseOf(manuscript.prepared)).toBe('A Rewritten.');
    expect(placesOf(manuscript)).toEqual(['ch/a.qmd:1 left-out']);
  });

  test("takes cells' options from the project and the file", async () => {
    const cell = '```{r}\n#| eval: false\nx\n```';
    const project = { '_quarto.yml': 'execute: { echo: false }\nbook: { chapters: [a.qmd, b.qmd] }' };
    const files = { 'a.qmd': `# A\n${cell}`, 'b.qmd': `---\nexecute: { echo: true }\n---\n# B\n${cell}` };
    expect(blocksOf(await preparedBook({ ...project, ...files }), 'code')).toMatchObject([
      { at: { file: 'b.qmd' } },
    ]);
  });
});

describe('bookdown', () => {
  const files = Object.fromEntries(
    ['index', '2', '10', '_child', '_main', 'tides', 'body/1', 'drafts/x'].map((name) => [
      `${name}.Rmd`,
      `# Of ${name}\n\nText.`,
    ]),
  );

  test.each([
    ['book_filename: tides', 'index 10 2'],
    ['rmd_subdir: [body/]', 'index 10 2 tides body/1'],
    ['rmd_subdir: true', 'index 10 2 tides body/1 drafts/x'],
    ['rmd_files: [2.Rmd, index.Rmd]\nrmd_subdir: body', 'index 2 body/1'],
  ])('with %j has the files %s', async (settings, expected) => {
    const titles = titlesOf(await preparedBook({ ...files, '_bookdown.yml': settings }));
    expect(titles.join(' ').replaceAll('Of ', '')).toBe(expected);
  });

  test.each([
    ['pdf', 'index 2 tides'],
    ['html', 'index 10 tides'],
    ['epub', 'index 10 tides'],
  ])('has its own files for %s', async (format, expected) => {
    const settings =
      'rmd_files:\n  html: [index.Rmd, 10.Rmd, tides.Rmd]\n  latex: [index.Rmd, 2.Rmd, tides.Rmd]';
    const manuscript = await read({ ...files, '_bookdown.yml': settings }, { format });
    expect(titlesOf(manuscript.prepared).join(' ').replaceAll('Of ', '')).toBe(expected);
    expect(placesOf(manuscript)).toEqual([]);
  });

  test('is known by its index, and fills in text references, children and constant cells', async () => {
    const manuscript = await read({
      'index.Rmd': `---\nsite: bookdown::bookdown_site\n---\n# A\n\n\`\`\`{r p, echo=FALSE, fig.cap='(ref:cap)'}\nknitr::include_graphics('p.svg')\n\`\`\`\n\n\`\`\`{r child='_c.Rmd'}\n\`\`\``,
      'z.Rmd': "(ref:cap) The bay's `map`\n\n`r if (knitr::is_html_output()) '# Last'`\n\nSee (ref:cap).",
      '_c.Rmd': 'Child.',
      'README.md': '# No',
      'p.svg': PICTURE,
    });
    expect(proseOf(manuscript.prepared)).toBe('A The bay’s map Child. Last See The bay’s map.');
    expect(placesOf(manuscript)).toEqual([]);
  });
});

describe('Jupyter Book', () => {
  const files = pages('', 'root', 'zed', 'mid', 'sub/a', 'sub/b', 'unlisted');

  test('follows _toc.yml and _config.yml', async () => {
    const manuscript = await read({
      ...files,
      '_config.yml':
        'title: Tides\nauthor: A. Vane\nparse: { myst_substitutions: { port: Quay } }\nsphinx: { config: { mathjax3_config: { tex: { macros: { RR: "x^{#1}" } } } } }',
      '_toc.yml': `format: jb-book\nroot: root\nparts:\n- caption: Before\n  chapters:\n  - file: zed\n  - url: https://example.org
- caption: After\n  numbered: true\n  chapters:\n  - file: mid\n    sections:\n    - glob: sub/*`,
      'zed.md': '# zed\n\n{{ port }} `{{ port }}` $\\RR{2}$ {doc}`sub/a`.',
    });
    expect(outlineOf(manuscript.prepared)).toEqual([
      'root',
      'part I Before',
      '>zed',
      'part II After',
      '>1 mid',
      '>>1.1 a',
      '>>1.2 b',
    ]);
    expect(manuscript.prepared.book.metadata).toMatchObject({ title: 'Tides', authors: ['A. Vane'] });
    expect(proseOf(manuscript.prepared)).toMatch(/zed Quay \{\{ port \}\} .* a\./);
    expect(placesOf(manuscript)).toEqual(['_toc.yml:7 skipped-entry']);
  });

  test.each([
    ['_toc.yml', '- file: root\n- part: P\n  chapters:\n  - file: zed\n- file: mid'],
    [
      'myst.yml',
      'project:\n  toc:\n  - file: root.md\n  - title: P\n    children: [{ file: zed.md }]\n  - file: mid.md',
    ],
  ])('follows the list in %s', async (name, text) => {
    expect(outlineOf(await preparedBook({ ...files, [name]: text }))).toEqual([
      'root',
      'part P',
      '>zed',
      'mid',
    ]);
  });

  test('cites from its bibliography, refers to a label by @, and keeps no line ends', async () => {
    const manuscript = await read({
      '_config.yml': 'bibtex_bibfiles: [r.bib]\ntitle: T',
      '_toc.yml': 'root: a\nchapters: [{ file: b }]',
      'r.bib': '@book{vane, author={Ann Vane}, title={Tides}, year=1999}',
      'a.md': '# A\n\nSee @dot and {cite:t}`vane`.\n\nThe tide,\nThe quay,\nThe oar.',
      'b.md': '# B\n\n```{figure} p.svg\n:name: dot\nA dot.\n```\n\n```{bibliography}\n```',
      'p.svg': PICTURE,
    });
    expect(proseOf(manuscript.prepared)).toMatch(/See Figure\s1 and Vane \(1999\)\..*Vane, Ann\. 1999/);
    expect(placesOf(manuscript)).toEqual([]);
  });

  test('sends a DOI to its resolver', async () => {
    const prepared = await preparedBook({ '_toc.yml': 'root: a', 'a.md': '# A\n\n[Tides](doi:10.1/a)' });
    expect(JSON.stringify(prepared.book)).toContain('"url":"https://doi.org/10.1/a"');
  });

  test('includes text and parts of code, but not from within an example', async () => {
    const prepared = await preparedBook({
      '_toc.yml': 'root: a',
      'a.md':
        '# A\n\n:::{note}\n```{include} b.md\n```\n:::\n\n```{literalinclude} c.py\n:pyobject: two\n```\n\n```{literalinclude} c.py\n:lines: 1\n```\n\n````md\n```{include} no.md\n```\n````',
      'b.md': 'Inside.',
      'c.py': 'def one():\n  pass\n\n@kept\ndef two():\n  return 2\n\nx = 1\n',
    });
    expect(proseOf(prepared)).toContain('Note Inside.');
    expect(codeOf(prepared)).toEqual([
      '@kept\ndef two():\n  return 2',
      'def one():',
      '```{include} no.md\n```',
    ]);
  });

  const notebook = (...cells) =>
    JSON.stringify({ cells, metadata: { kernelspec: { language: 'python' } }, nbformat: 4 }, null, 1);
  const code = (source, outputs, tags = []) => ({
    cell_type: 'code',
    execution_count: 1,
    metadata: { tags },
    outputs,
    source: [source],
  });
  const shows = (data) => [{ output_type: 'display_data', data }];

  test("sets a notebook's stored outputs, and reports at the lines of its file", async () => {
    const json = notebook(
      { cell_type: 'markdown', source: ['# Sums\n', '\n', 'A [link](#gone).'] },
      code(
        'print()',
        ['\u001B[31m```1\n', '2\n'].map((text) => ({ output_type: 'stream', name: 'stdout', text: [text] })),
      ),
      code('#| fig-cap: Plot\nplot()', shows({ 'image/svg+xml': [PICTURE], 'text/plain': ['<Figure>'] }), [
        'remove_input',
      ]),
      code(
        'frame',
        shows({ 'text/html': ['<style>a{}</style><table><tr><td>7</td></tr></table>'], 'text/plain': ['7'] }),
      ),
      code('secret', shows({ 'text/plain': ['secret'] }), ['remove-cell']),
      code('widget', shows({ 'application/vnd.jupyter.widget-view+json': {} })),
    );
    const manuscript = await read({ '_toc.yml': 'root: a', 'a.ipynb': json });
    const lineOf = (text) => json.split('\n').findIndex((line) => line.includes(text)) + 1;
    expect(codeOf(manuscript.prepared)).toEqual(['print()', '```1\n2', 'frame', 'widget']);
    expect(blocksOf(manuscript.prepared, 'figure')).toMatchObject([
      { caption: { inlines: [{ text: 'Plot' }] } },
    ]);
    expect(blocksOf(manuscript.prepared, 'table')).toHaveLength(1);
    expect(placesOf(manuscript)).toEqual([
      `a.ipynb:${lineOf('#gone')} dead-link`,
      `a.ipynb:${lineOf('"widget"')} left-out`,
    ]);
  });

  test('a folder that has only notebooks has them for chapters', async () => {
    const files = Object.fromEntries(
      ['10', '9.1', '9'].map((name) => [`${name}.ipynb`, notebook(code(`n${name}`, []))]),
    );
    expect(codeOf(await preparedBook(files))).toEqual(['n9', 'n9.1', 'n10']);
    expect(placesOf(await read({ ...files, 'README.md': '# About' }))).toEqual([
      expect.stringContaining('skipped-entry'),
    ]);
  });

  test('keeps the words around a table, and reports a chart that only a browser can draw', async () => {
    const table = '<table><tr><td>7</td></tr></table>';
    const json = notebook(
      code(
        'a',
        shows({
          'text/html': [`<h1>Heights</h1><img src="gone.png"><style>a{}</style>${table}<div>In metres</div>`],
        }),
      ),
      code('b', shows({ 'text/html': [`${table}<button>Convert</button><script>x()</script>`] })),
      code('d', shows({ 'text/html': ['<script>x()</script>'], 'text/plain': ['Row(a=1)'] })),
      code('c', shows({ 'text/html': ['<script>draw()</script>'], 'text/plain': ['alt.Chart(...)'] })),
    );
    const manuscript = await read({ '_toc.yml': 'root: a', 'a.ipynb': json });
    const whole = JSON.stringify(manuscript.prepared.book.sections);
    expect(whole.match(/Heights|In metres|Convert|Row|alt\.Chart/g)).toEqual(['Heights', 'In metres', 'Row']);
    expect(placesOf(manuscript)).toEqual([expect.stringContaining('left-out')]);
  });

  test.each(['{\n"cells": [,', '[]'])('refuses the notebook %j', async (json) => {
    expect(placesOf(await read({ '_toc.yml': 'root: a', 'a.ipynb': json }))).toEqual([
      expect.stringMatching(/^a\.ipynb\S* bad-syntax/),
    ]);
  });
});

describe('MkDocs', () => {
  const files = pages('docs/', 'index', 'zed', 'mid', 'sea/index', 'sea/ebb');

  test.each([
    ['nav: [zed.md, { The Sea: [sea/index.md, sea/ebb.md] }, mid.md]', ['zed', 'index', '>ebb', 'mid']],
    [
      'nav: [{ iOS_Tips: [zed.md, { Deep: [sea/ebb.md] }] }, mid.md]',
      ['part iOS_Tips', '>zed', '>Deep', '>>ebb', 'mid'],
    ],
    ['', ['index', 'mid', 'zed', 'index', '>ebb']],
  ])('follows %j', async (nav, expected) => {
    const prepared = await preparedBook({
      ...files,
      'mkdocs.yml': `site_name: Tides\nx: !!python/name:a.b\n${nav}`,
    });
    expect(outlineOf(prepared)).toEqual(expected);
    expect(prepared.book.metadata.title).toBe('Tides');
  });

  test.each([
    ['literate-nav', { 'docs/SUMMARY.md': '- No\n\nMenu:\n\n* [Z](zed.md)\n* [Sea](sea/)\n* *.md' }],
    ['awesome-pages', { 'docs/.pages': 'nav: [zed.md, sea, ...]' }],
    ['awesome-nav', { 'docs/.nav.yml': 'nav: [zed.md, { Sea: sea }, "*"]' }],
  ])('follows the menu files of %s', async (plugin, menus) => {
    const manuscript = await read({ ...files, ...menus, 'mkdocs.yml': `site_name: T\nplugins: [${plugin}]` });
    expect(outlineOf(manuscript.prepared)).toEqual(['zed', 'index', '>ebb', 'index', 'mid']);
    expect(placesOf(manuscript)).toEqual([]);
  });

  test('reads callouts that open with a word, and links by the id of a heading', async () => {
    const manuscript = await read({
      'mkdocs.yml': 'site_name: T\nmarkdown_extensions: [callouts]',
      'docs/a.md':
        '# A\n\nTIP: Row.\n\n> NEW: **Oars** Two.\n>\n> More.\n\nSee [there][ebb] and [that][gone].',
      'docs/b.md': '# Ebb',
    });
    expect(blocksOf(manuscript.prepared, 'callout')).toMatchObject([
      { tone: 'tip' },
      { title: [{ text: 'Oars' }], blocks: [{}, {}] },
    ]);
    expect(proseOf(manuscript.prepared)).toContain('See there and that.');
    expect(placesOf(manuscript)).toEqual(['docs/a.md:9 dead-link']);
  });

  test('expands snippets where they stand, and says what it does not run', async () => {
    const manuscript = await read({
      'mkdocs.yml':
        'site_name: T\nplugins: [search, mkdocstrings]\nmarkdown_extensions:\n- pymdownx.snippets: { base_path: [src], auto_append: [links.md] }',
      'docs/index.md':
        '# A\n\n!!! note\n    ```\n    --8<-- "a.py:two"\n    --8<-- "a.py:1:1"\n    ```\n\n--8<-- "gone.md"\n\n[Quay][q]',
      'src/a.py': 'one\n# --8<-- [start:two]\ntwo\n# --8<-- [end:two]\n',
      'src/links.md': '[q]: https://example.org',
    });
    expect(blocksOf(manuscript.prepared, 'callout')[0].blocks).toHaveLength(1);
    expect(codeOf(manuscript.prepared)).toEqual(['two\none']);
    expect(placesOf(manuscript)).toEqual([
      'mkdocs.yml:2 preprocessor-not-run',
      'docs/index.md:9 empty-include',
    ]);
  });
});

test('Leanpub finds pictures and code in resources', async () => {
  const prepared = await preparedBook({
    'manuscript/Book.txt': 'a.md',
    'manuscript/a.md': '# A\n\n![Dot](p.svg)\n\n{crop-start: 2, title: Second}\n![](a.rb)',
    'manuscript/resources/p.svg': PICTURE,
    'manuscript/resources/a.rb': 'one\ntwo\n',
  });
  expect(blocksOf(prepared, 'figure')).toHaveLength(1);
  expect(codeOf(prepared)).toEqual(['two']);
  expect(blocksOf(prepared, 'code')).toMatchObject([
    { language: 'rb', caption: { inlines: [{ text: 'Second' }] } },
  ]);
});

test("mdBook hides each language's lines, makes parts of first-level headings only, and survives a missing anchor", async () => {
  const manuscript = await read({
    'book.toml': '[output.html.code.hidelines]\npython = "~"',
    'src/SUMMARY.md': '# Summary\n\n## No part\n\n- [A](a.md)\n\n# Sea\n\n- [B](b.md)',
    'src/a.md': '# A\n\n```python\n~hidden\nshown\n```',
    'src/b.md': '# B\n\n{{#include a.md:gone}}',
  });
  expect(codeOf(manuscript.prepared)).toEqual(['shown']);
  expect(outlineOf(manuscript.prepared)).toEqual(['A', 'part Sea', '>B']);
  expect(placesOf(manuscript)).toEqual(['src/b.md:3 empty-include']);
});

describe('pandoc', () => {
  test('has its files, metadata and resource path from a defaults file', async () => {
    const prepared = await preparedBook({
      'defaults.yaml':
        'input-files: [zed.md, a.md]\nresource-path: [art]\nmetadata: { title: Tides }\nmetadata-file: more.yml',
      'more.yml': '---\ntitle: Weaker\nauthor: A. Vane\n...',
      ...pages('', 'zed', 'unlisted'),
      'a.md': '# a\n\n![Dot](p)',
      'art/p.svg': PICTURE,
    });
    expect(titlesOf(prepared)).toEqual(['zed', 'a']);
    expect(prepared.book.metadata).toMatchObject({ title: 'Tides', authors: ['A. Vane'] });
    expect(blocksOf(prepared, 'figure')).toHaveLength(1);
  });

  test('takes metadata from further down, unless it would change what is set', async () => {
    const block = (yaml) => `\n\n---\n${yaml}\n...\n\n`;
    const manuscript = await read(
      `# A\n\nText.${block('title: Tides\nlang: de')}More.${block('title: Other')}`,
    );
    expect(manuscript.prepared.book.metadata).toMatchObject({ title: 'Tides', lang: 'de' });
    expect(proseOf(manuscript.prepared)).toBe('A Text. More.');
    expect(placesOf(manuscript)).toEqual(['book.md:12 left-out']);
  });

  test('warns of a reference to what has no number', async () => {
    expect(placesOf(await read('# A\n\n[Here]{#tbl:a}.\n\nSee @tbl:a.'))).toEqual([
      'book.md:5 unknown-reference',
    ]);
  });

  test('keeps the resource path inside the root', async () => {
    const { diagnostics } = await read('---\nresource-path: [/etc]\n---\n![Dot](passwd)');
    expect(diagnostics).toMatchObject([{ code: 'missing-image' }]);
  });
});

describe('a dialect', () => {
  const admonition = '# A\n\n!!! note\n    Inside.';
  const callouts = ({ prepared }) => blocksOf(prepared, 'callout').length;

  test.each([admonition, '# A\n\n```{note}\nInside.\n```', '# A\n\n{blurb}\nInside.\n{/blurb}'])(
    'is on for a lone file that plainly uses it: %j',
    async (text) => {
      const manuscript = await read(text);
      expect(callouts(manuscript)).toBe(1);
      expect(placesOf(manuscript)).toEqual([expect.stringMatching(/^book.md:\d assumed-dialect$/)]);
    },
  );

  test.each([
    ['in a folder', { 'a.md': admonition }],
    ['where the file says so', `---\ndialect: markdown\n---\n${admonition}`],
    ['for an example', `\`\`\`\n${admonition}\n\`\`\``],
    ['for a cry', '# A\n\n!!! she said\n\nNothing.'],
  ])('is off %s', async (_, text) => {
    const manuscript = await read(text);
    expect(callouts(manuscript)).toBe(0);
    expect(placesOf(manuscript).join()).not.toContain('assumed-dialect');
  });

  test.each([
    { 'codexis.yaml': 'dialect: mkdocs', 'a.md': admonition },
    { 'a.md': `---\ndialect: MkDocs\n---\n${admonition}`, 'b.md': '# B' },
  ])('is on where a setting names it (%#)', async (files) => {
    expect(callouts(await read(files))).toBe(1);
  });
});

test('a draft has a placeholder and a warning for each thing that is missing', async () => {
  const files = {
    '_quarto.yml': 'book: { chapters: [a.qmd, gone.qmd] }',
    'a.qmd': '# A\n\n![Map](a<b.png)\n\n{{< include _gone.qmd >}}\n\n![Out](../out.png)',
  };
  expect((await read(files)).prepared).toBeUndefined();
  const manuscript = await read(files, { draft: true });
  const { prepared, diagnostics } = manuscript;
  expect(placesOf(manuscript)).toEqual([
    '_quarto.yml:1 missing-file',
    'a.qmd:3 missing-image',
    'a.qmd:5 missing-file',
    'a.qmd:7 outside-root',
  ]);
  expect(new Set(diagnostics.map(({ severity }) => severity))).toEqual(new Set(['warning']));
  expect(proseOf(prepared)).toBe('A Map [Missing file: _gone.qmd] Out [Missing file: gone.qmd]');
  const [{ image }] = blocksOf(prepared, 'figure');
  expect(atob(prepared.assets[image.asset].base64)).toMatch(/Missing picture.*a&lt;b\.png/);
});

test.each([
  ['{{ task | replace("NAME", "Tides") }}', 'Exercise Tides at the Quay', []],
  [`{{ port|upper | replace('Q', 'K') }}`, 'KUAY', []],
  ['{{ port | reverse }}', '{{ port | reverse }}', ['a.md:3 stray-markup']],
  ['{{ again }}', 'aaaaa{{ again }}', ['a.md:3 stray-markup']],
])('MyST substitutes %s', async (text, expected, places) => {
  const manuscript = await read({
    '_config.yml': `parse: { myst_substitutions: { port: Quay, task: 'Exercise NAME at the {{ port }}', again: 'a{{ again }}' } }`,
    '_toc.yml': 'root: a',
    'a.md': `# Ebb\n\n${text}`,
  });
  expect([proseOf(manuscript.prepared), placesOf(manuscript)]).toEqual([`Ebb ${expected}`, places]);
});
