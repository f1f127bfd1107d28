import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { brokenInvariants, compose, sketch } from '../support/compose.js';

/** A book's blocks in one line, without the ids that were made for them. */
async function shown(dialect, text) {
  const { blocks, warnings } = await compose(text, { dialect });
  const line = sketch(blocks)
    .replace(/ ?\b(id|target)=(\([^)]*\)|[\w-]+) ?/g, '')
    .replaceAll('\u00A0', ' ');
  return { line, warnings };
}

function rows(dialect, cases) {
  test.each(cases)('%j', async (text, expected, ...warnings) => {
    expect(await shown(dialect, text)).toEqual({ line: expected, warnings });
  });
}

describe('MyST', () =>
  rows('myst', [
    [
      '```{csv-table}\n:delim: U+0009\n:header: A, B\n\n\tb\n```',
      'table(columns=start,start head=[(paragraph(A) header)(paragraph(B) header)] body=[()(paragraph(b))])',
    ],
    [
      '```{csv-table}\n:delim: space\na   b\n```',
      'table(columns=start,start head= body=[(paragraph(a))(paragraph(b))])',
    ],
    [
      '```{figure} p.png\n:name: map\nThe *bay*\n```\n{numref}`Map {number}: {name} <map>`',
      'figure(image=image(asset=p.png alt=The bay) caption=(label=Figure 1 The emphasis(bay)))paragraph(Map link(1): link(The emphasis(bay)))',
    ],
    [
      '```{csv-table}\n:delim: ;\n1,5; "a;b"\n```',
      'table(columns=start,start head= body=[(paragraph(1,5))(paragraph(a;b))])',
    ],
    [
      '```{csv-table}\n:delim: tab\na\t\tb\n```',
      'table(columns=start,start,start head= body=[(paragraph(a))()(paragraph(b))])',
    ],
    ['```{card}\n:header: Top\n:footer: Foot\nText\n```', 'paragraph(Top)paragraph(Text)paragraph(Foot)'],
    ['```{note}\nA **b**.\n```', 'callout(tone=note title=Note paragraph(A strong(b).))'],
    ['So $ x$ or $y $.', 'paragraph(So inline-math(tex=x) or inline-math(tex=y).)'],
    ['From 5 $ to 10 $, or $5 and $ 6.', 'paragraph(From 5 $ to 10 $, or $5 and $ 6.)'],
    ['```{tip} Go on.\n```', 'callout(tone=tip title=Tip paragraph(Go on.))'],
    [
      '::::{admonition} Mind *it*\n:class: warning\n:::{hint}\nIn.\n:::\n::::',
      'callout(tone=warning title=Mind emphasis(it) callout(tone=tip title=Hint paragraph(In.)))',
    ],
    ['```{math}\n:label: Law\nx\n```\n{eq}`law`', 'equation(tex=x number=1)paragraph((link(1)))'],
    ['$$\nx\n\ny\n$$ (a)\n\n{eq}`a`', 'equation(tex=x\n\ny number=1)paragraph((link(1)))'],
    [
      '```{figure} p.png\n---\nname: map\nscale: 50\n---\nThe *bay*\n```\n{numref}`Map %s <map>`, {numref}`map`, [it](map)',
      'figure(image=image(asset=p.png alt=The bay width=(value=3.75 unit=pt)) caption=(label=Figure 1 The emphasis(bay)))paragraph(Map link(1), link(Figure 1), link(it))',
    ],
    [
      '```{list-table} Tides\n:header-rows: 1\n* - A\n* - 1\n```',
      'table(columns=start head=[(paragraph(A) header)] body=[(paragraph(1))] caption=(Tides))',
    ],
    [
      '```{csv-table}\n"a, b", c\n```',
      'table(columns=start,start head= body=[(paragraph(a, b))(paragraph(c))])',
    ],
    ['```{code-block} text\n:caption: A\n\n*x*\n```', 'code(caption=(A) language=text lines=[(*x*)])'],
    ['```{code-cell} text\nx\n```', 'code(language=text lines=[(x)])', 'left-out a.md:1'],
    ['```{code-cell}\n:tags: [remove-cell]\nx\n```\nA', 'paragraph(A)'],
    ['::::{tab-set}\n:::{tab-item} One\nA\n:::\n::::', 'paragraph(strong(One))paragraph(A)'],
    [
      '```{glossary}\nEbb\n  Out.\n```\n{term}`ebb`',
      'definitions((terms=[anchor()Ebb] descriptions=[paragraph(Out.)]))paragraph(link(ebb))',
    ],
    [
      '% gone\n+++\nH{sub}`2`O {kbd}`Esc` {py:func}`~a.b`',
      'paragraph(Hsubscript(2)O keyboard(Esc) inline-code(b))',
    ],
    ['\n```{odd}\n\nA {odder}`b`\n```', 'paragraph(A b)', 'unknown-tag a.md:2', 'unknown-tag a.md:4'],
    ['````md\n```{note}\n```\n````', expect.stringMatching(/^code\(language=md/)],
  ]));

test('a MyST target names the heading after it, past what prints nothing', async () => {
  const text = '# A\n\n{ref}`My:Label`\n\n(my:label)=\n```{index} pair: tide; ebb\n```\n# The Ebb';
  const { sections, warnings } = await compose(text, { dialect: 'myst' });
  expect(warnings).toEqual([]);
  expect(sections[0].blocks[0].inlines).toMatchObject([
    { target: { id: sections[1].id }, children: [{ text: 'The Ebb' }] },
  ]);
  expect(
    sections[2].blocks[0].groups.map(({ entries: [entry] }) => `${entry.term} ${entry.subentries[0].term}`),
  ).toEqual(['ebb tide', 'tide ebb']);
});

describe('MkDocs', () =>
  rows('mkdocs', [
    [
      '!!! tip "Mind *it*"\n\n    A\n\n    B\nC',
      'callout(tone=tip title=Mind emphasis(it) paragraph(A)paragraph(B))paragraph(C)',
    ],
    ['???+ question\n    A', 'callout(classes=question tone=note title=Question paragraph(A))'],
    [
      '=== "One"\n    ```\n    x\n    ```\n=== "Two"\n    B',
      'paragraph(strong(One))code(lines=[(x)])paragraph(strong(Two))paragraph(B)',
    ],
    [
      '- A\n\n    !!! note\n        B',
      'list(tight=false (paragraph(A)callout(tone=note title=Note paragraph(B))))',
    ],
    ['/// details | More\n    type: warning\nA\n///', 'callout(tone=warning title=More paragraph(A))'],
    ['![Dot](p.png)\n/// caption\nRound\n///', 'figure(image=image(asset=p.png alt=Dot) caption=(Round))'],
    [
      '<figure markdown>\n  ![Dot](p.png)\n  <figcaption>Round</figcaption>\n</figure>',
      'figure(image=image(asset=p.png alt=Dot) caption=(Round))',
    ],
    ['![A](p.png#only-light)![A](q.png#only-dark)', 'figure(image=image(asset=p.png#only-light alt=A))'],
    [
      '++ctrl+c++ in C++ or C++, ^^up^^',
      'paragraph(keyboard(Ctrl)+keyboard(C) in C++ or C++, underline(up))',
    ],
    [':material-cog: :smile: at 10:30:15 :nothing:', 'paragraph(😄 at 10:30:15 :nothing:)'],
    ['A *b*{ .c }\n{: .d }\n\n*[A]: An', 'paragraph(A emphasis(b))'],
    ['A\n\n::: pkg.name\n    options: x', 'paragraph(A)', 'left-out a.md:3'],
  ]));

describe('Markua', () =>
  rows('leanpub', [
    ['{blurb, class: warning}\nA\n{/blurb}', 'callout(tone=warning title=Warning paragraph(A))'],
    ['{class: tip}\nB> A', 'callout(tone=tip title=Tip paragraph(A))'],
    ['Q> A', 'callout(tone=note title=Question paragraph(A))'],
    ['{aside}\n# Why\nA\n{/aside}', 'callout(tone=note title=anchor()Why paragraph(A))'],
    ['{blockquote}\nA\n{/blockquote}', 'quotation(paragraph(A))'],
    ['`x^2`$ and {$$}y{/$$}', 'paragraph(inline-math(tex=x^2) and inline-math(tex=y))'],
    [
      '```$\nx\n```\n\n{$$}\ny\n{/$$}\n\n{format: latexmath}\n```\nz\n```',
      'equation(tex=x)equation(tex=y)equation(tex=z)',
    ],
    ['![Dot](p.png "Round")', 'figure(image=image(asset=p.png alt=Dot) caption=(Round))'],
    ['{\nsoft-breaks: space\n}\n\n{toc}\n\nA', 'paragraph(A)'],
  ]));

test("Markua's index marks make the index", async () => {
  const { sections } = await compose('A{i: "knots!*bowline*"} b{i: tide}.', { dialect: 'leanpub' });
  const entries = sections[1].blocks[0].groups.flatMap((group) => group.entries);
  expect(entries).toMatchObject([{ term: 'knots', subentries: [{ term: 'bowline' }] }, { term: 'tide' }]);
});

describe('Quarto', () =>
  rows('quarto', [
    [
      '```{r}\n#| label: fig-a\n#| echo: false\n#| fig-cap: |\n#|   The *bay*\n#| out-width: 50%\nknitr::include_graphics(file.path("a", "p.png"), dpi = 9)\n```\n[Map -@fig-a]',
      'figure(image=image(asset=a/p.png alt=The bay width=(value=50 unit=%)) caption=(label=Figure 1 The emphasis(bay)))paragraph(Map link(1))',
    ],
    [
      '- ```{r, echo=FALSE, fig.cap="By `tide()`"}\n  include_graphics("p.png")\n  ```\n\nA',
      expect.stringMatching(/^list.*asset=p.png.*By inline-code\(tide\(\)\).*paragraph\(A\)$/),
    ],
    [
      '1.  A\n\n    ```{r, eval=FALSE}\nebb(1)\n    ```\n\n    B',
      expect.stringMatching(/^list.*paragraph\(A\)code\(.*ebb.*\)paragraph\(B\)[\])]+/),
    ],
    ['Take a %% 2, or b %% 3.', 'paragraph(Take a %% 2, or b %% 3.)', 'stray-markup a.md:1'],
    ['```{r, echo=FALSE}\ninclude_graphics(name)\n```\nA', 'paragraph(A)', 'left-out a.md:1'],
    [
      '```{r, include=FALSE}\nknitr::opts_chunk$set(echo = FALSE)\n```\n```{r eval=F}\nx\n```\nA',
      'paragraph(A)',
    ],
    [
      '```{r}\n#| label: fig-a\n#| fig-cap: Plot\n#| echo: false\nplot()\n```\n@fig-a',
      'division(paragraph(Figure 1. Plot align=center))paragraph(link(Figure 1))',
      'left-out a.md:1',
    ],
    ['A `r n`', 'paragraph(A inline-code(n))', 'left-out a.md:1'],
    [
      '::: panel-tabset\n## R\nA\n## C\nB\n:::',
      expect.stringContaining('paragraph(strong(R))paragraph(A)paragraph(strong(C))paragraph(B)'),
    ],
    ['{{< kbd Esc >}} {{< fa star >}}', 'paragraph(keyboard(Esc))', 'left-out a.md:1'],
    ['::: center\n<p>A</p>\n:::\nB', 'division(classes=center paragraph(A) align=center)paragraph(B)'],
  ]));

describe('bookdown', () =>
  rows('bookdown', [
    [
      "```{r map, echo=FALSE, fig.cap='A, (b)'}\nknitr::include_graphics('p.png')\n```\n\\@ref(fig:map)",
      'figure(image=image(asset=p.png alt=A, (b)) caption=(label=Figure 1 A, (b)))paragraph(link(1))',
    ],
    [
      'Table: (\\#tab:t) Tides\n\n|a|\n|-|\n\n\\@ref(tab:t)',
      expect.stringMatching(/caption=\(label=Table 1 Tides\)\)paragraph\(link\(1\)\)$/),
    ],
    ["```{block2, type='rmdtip'}\n*A*\n```", 'callout(tone=tip title=Tip paragraph(emphasis(A)))'],
  ]));

test.each([
  '!!! note\n    A',
  '=== "A"',
  '(a)=',
  '% A',
  '{ref}`a`',
  'A> b',
  '{pagebreak}',
  '++a++ :smile:',
  '`r x`',
])("plain Markdown keeps another dialect's %j as it was typed", async (text) => {
  const { line } = await shown('markdown', `First.\n\n${text}`);
  for (const mark of text.match(/[!=%>+:{]+|r x/g)) expect(line).toContain(mark);
});

const PIECES = [
  ...[
    '```{note}',
    ':::{figure} p.png',
    '```{list-table}',
    ':::{glossary}',
    '```{exercise-start}',
    '```{exercise-end}',
  ],
  ...[
    ':::{table}',
    '```{csv-table}',
    ':name: a',
    '(a)=',
    '{ref}`a`',
    '{numref}`%s <a>`',
    '{index}`a;b`',
    '$$',
    '$$ (a)',
  ],
  ...[
    '!!! note',
    '=== "a"',
    '/// caption',
    '///',
    '{: #a }',
    '<div markdown>',
    '++a++',
    '{blurb}',
    '{/blurb}',
    'A> a',
  ],
  ...[
    '{i: a}',
    '{$$}',
    '{/$$}',
    '```{r a, fig.cap="b"}',
    '#| label: tbl-a',
    '::: {#tbl-a .cell}',
    '::: panel-tabset',
  ],
  ...[
    '```',
    ':::',
    '',
    '',
    '    a',
    '* - a',
    '# a',
    '## b',
    '![a](p.png)',
    '|a|\n|-|',
    'a[^n]',
    '[^n]: a',
    '---',
  ],
];

test.each(['myst', 'mkdocs', 'leanpub', 'quarto', 'bookdown'])(
  'any mixture of lines is a sound book in %s',
  async (dialect) => {
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' }),
      async (lines) => {
        expect(brokenInvariants(await compose(`a\n\n${lines.join('\n')}`, { dialect }))).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 19, numRuns: 150 });
  },
);

test('directives that are nested without end are refused', async () => {
  const { warnings } = await compose(`${':::{note}\n'.repeat(500)}a`, { dialect: 'myst' });
  expect(warnings).toEqual([expect.stringContaining('limit-exceeded')]);
});

test("what a cell of Quarto's has printed is marked as output, and its code is not", async () => {
  const output = '::: {.cell-output .cell-output-stdout}\n```\n[1] 2\n```\n:::';
  const { blocks } = await compose(
    `# One\n\n::: {.cell}\n\`\`\`{.r .cell-code}\n1 + 1\n\`\`\`\n\n${output}\n:::\n`,
    {
      dialect: 'quarto',
    },
  );
  expect(blocks.map(({ kind, classes = [] }) => [kind, classes.includes('cell-output')])).toEqual([
    ['code', false],
    ['code', true],
  ]);
});

test("GitBook's comment is left out, and one that cannot be is reported", async () => {
  const text = '# One\n\nEbb {# check *this* #} and `{# flood #}`.\n\n{# Open\n\nstill #}\n';
  const { blocks, warnings } = await compose(text, { dialect: 'gitbook' });
  expect(sketch(blocks[0].inlines)).toBe('Ebb and inline-code({# flood #}).');
  expect(warnings).toEqual(['stray-markup a.md:5']);
  expect((await compose('# One\n\nEbb {# check #}')).warnings).toEqual(['stray-markup a.md:3']);
});
