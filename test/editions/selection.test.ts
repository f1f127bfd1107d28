import { describe, expect, test } from 'vitest';
import { plainText, sectionBlocks, sectionInlines } from '../../src/book/walk.js';
import { brokenInvariants } from '../support/compose.js';
import { read } from '../support/read.js';

const SETTINGS = `title: Salt
editions:
  kindle: { store: kdp }
  apple: { store: apple }
  google:
  instructor:
`;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';

/** The book as one format and edition get it. Its text is every word, with `|` between sections. */
async function seen(files, options = {}, settings = '') {
  const given = typeof files === 'string' ? { 'a.md': files } : files;
  const { prepared, diagnostics, outlets } = await read(
    { 'codexis.yaml': SETTINGS + settings, ...given },
    options,
  );
  const { book, assets } = prepared ?? {};
  if (book) expect(brokenInvariants(book)).toEqual([]);
  const inlines = book?.sections.map(sectionInlines) ?? [];
  const text = inlines.map((some) =>
    plainText(some.filter(({ kind }) => kind === 'text').map((one) => ({ ...one, text: `${one.text} ` }))),
  );
  return {
    book,
    assets,
    outlets,
    inlines: inlines.flat(),
    text: text.join('| ').replace(/\s+/g, ' ').trim(),
    warnings: diagnostics.map(({ code, file, line }) => `${code} ${file}:${line}`),
  };
}

const FORMATS = ['pdf', 'print', 'epub', 'azw3', 'html'];

describe('a condition', () => {
  test.each([
    ['::: {only="print"}\nX\n:::', 'print'],
    ['::: {except="ebook html"}\nX\n:::', 'pdf print'],
    ['[X]{only="pdf, HTML"}', 'pdf html'],
    ['[X]{only=ebook except=kfx}', 'epub'],
    ['[X]{only = “pdf html”}', 'pdf html'],
    ['::: {hidden}\nX\n:::', ''],
    ['::: ebook-only\nX\n:::', 'epub azw3'],
    ['[X]{.sr-only}', 'pdf print epub azw3 html'],
    ['::: {.content-visible when-format="pdf"}\nX\n:::', 'pdf print'],
    ['::: {.content-visible when-format="html"}\nX\n:::', 'epub azw3 html'],
    ['::: {.content-visible when-format="html" unless-format="epub"}\nX\n:::', 'html'],
    ['[X]{.content-hidden when-format="html:js"}', 'pdf print epub azw3'],
    ['[X]{.content-hidden unless-format="latex"}', 'pdf print'],
    ['[X]{.content-visible when-format="revealjs"}', ''],
    ['::: {.content-hidden}\nX\n:::', ''],
    ['<div hidden>\n\nX\n\n</div>', ''],
    ['<p hidden="until-found">X</p>', 'pdf print epub azw3 html'],
  ])('%j is shown in: %s', async (markdown, formats) => {
    const showing = [];
    for (const format of FORMATS) {
      const { text, warnings, outlets } = await seen(`# One\n\nA.\n\n${markdown}\n`, { format });
      expect(warnings).toEqual([]);
      if (text.includes('X')) showing.push(format);
      expect(outlets.includes('html')).toBe(text.includes('X') === formats.includes('html'));
    }
    expect(showing.join(' ')).toBe(formats);
  });

  test.each([
    [undefined, 'C D'],
    ['kindle', 'A C D'],
    ['Apple', 'D'],
    ['instructor', 'B C'],
  ])('may name a store or an edition: %s', async (edition, shown) => {
    const text = `[A]{only=kdp} [B]{.content-visible when-profile=instructor} [C]{except="apple kobo"}
[D]{.content-hidden when-profile=instructor}`;
    expect((await seen(text, { edition })).text).toBe(shown);
  });

  test('that names nothing known is a warning, even inside what is left out', async () => {
    const { text, warnings } = await seen(
      'A [B]{only=prnt} [C]{except=nook}\n\n::: {only=html}\n[D]{only=aple}\n:::',
    );
    expect(text).toBe('A C');
    expect(warnings).toEqual(['a.md:1', 'a.md:1', 'a.md:4'].map((at) => `unknown-condition ${at}`));
  });

  test('leaves no trace on the text that it lets through', async () => {
    const plain = await seen('# One\n\n\nA b c.\n\n');
    const marked = await seen(
      '# One {only=pdf}\n\n::: {.content-visible when-format=pdf}\nA [x]{only=html} [b]{only=pdf} c.\n:::\n',
    );
    expect(marked.book).toEqual(plain.book);
  });

  test('that cannot be read is a warning', async () => {
    const { warnings } = await seen('::: {.content-hidden when-format="pdf}\nX\n:::');
    expect(warnings).toContain('unmatched-fence a.md:3');
  });

  test('that leaves nothing is an error', async () => {
    expect((await seen('# One {only=epub}\n\nA.')).warnings).toEqual([
      'empty-manuscript undefined:undefined',
    ]);
  });
});

describe('what is left out', () => {
  test('takes its notes, images and problems with it, and leaves no gap in the numbers', async () => {
    const { book, assets, text, warnings } = await seen(
      {
        'a.md': `# Gone {only=ebook}

A[^a] ![](lost.png)

\`\`\`{=latex}
\\x
\`\`\`

## Under it

![Secret](secret.svg){#fig-a}

# Kept

B[^b] [C[^c]]{only=ebook} D[^d][^e]

1. [E]{only=ebook}
2. F

![Shown](shown.svg){#fig-b}

[^a]: Note A.
[^b]: Note B.
[^c]: Note C[^f].
[^d]: Note D.
[^e]: [Note E.]{only=ebook}
[^f]: Note F.
`,
        'secret.svg': SVG.replace('9', '8'),
        'shown.svg': SVG,
      },
      {},
      'number-sections: true',
    );
    expect(warnings).toEqual([]);
    expect(text).toBe('Kept B D F Shown Note B. Note D.');
    const [section] = book.sections;
    expect([section.number, ...section.notes.map(({ label }) => label)]).toEqual(['1', '1', '2']);
    expect(section.blocks.find(({ kind }) => kind === 'list').items).toHaveLength(1);
    expect(section.blocks.at(-1).caption.label).toBe('Figure 1.1');
    expect(Object.keys(assets)).toHaveLength(1);
  });

  test('runs from a heading to the next of its level, past the title of a box and into later files', async () => {
    const { text } = await seen({
      'a.md':
        '# One\n\nA\n\n## Answers {only=instructor}\n\n::: callout-note\n## Title\nX\n:::\n\n## Next\n\nB\n\n# Two {only=instructor}\n\nX',
      'b.md': '## More\n\nX',
      'c.md': '---\ntitle: X\n---\n\n# Three {only=instructor}\n\nX',
      'd.md': '# Four\n\nC',
    });
    expect(text).toBe('One A Next B | Four C');
  });

  test('takes the pages nested under it in a summary, and a part that it empties', async () => {
    const { text } = await seen({
      'SUMMARY.md': '- [A](a.md)\n- [X](b.md)\n  - [X](c.md)\n\n# Part X\n\n- [X](d.md)\n',
      'a.md': '# A\n\nB',
      'b.md': '# X {only=html}\n\nX',
      'c.md': '# X\n\nX',
      'd.md': '<div hidden>X</div>',
    });
    expect(text).toBe('A B');
  });

  test('takes a page of back matter that it empties, but no heading of the text', async () => {
    const { text } = await seen(
      '# One\n\n## Answer\n\n[X]{only=ebook}\n\n# About the Author\n\n[X]{only=ebook}',
    );
    expect(text).toBe('One Answer');
  });

  test.each([
    ['\\newcommand{\\R}{q}', '\\R'],
    ['\\DeclarePairedDelimiter\\floor\\lfloor\\rfloor', '\\floor{q}'],
    ['\\definecolor{tide}{rgb}{0,0,1}', '\\textcolor{tide}{q}'],
  ])('still defines what %s does', async (definition, use) => {
    const { warnings, inlines } = await seen(`::: {.content-hidden}\n$$${definition}$$\n:::\n\nSo $${use}$.`);
    expect(warnings).toEqual([]);
    expect(inlines.find(({ mathml }) => mathml).mathml).toMatch(/>[q𝑞]</u);
  });

  test('still defines the macros of a formula in a line', async () => {
    const { inlines } = await seen('::: {only=print}\n$\\renewcommand{\\pi}{q}$\n:::\n\nSo $\\pi$.');
    expect(inlines.find(({ mathml }) => mathml).mathml).toMatch(/>[q𝑞]</u);
  });
});

test("a Quarto profile's file is an edition, whose chapters are added to the project's", async () => {
  const files = {
    '_quarto.yml': 'book:\n  title: Sums\n  chapters: [a.qmd]\n',
    '_quarto-key.yml': 'book:\n  subtitle: With answers\n  chapters: [a.qmd, b.qmd]\n',
    'a.qmd': '# A\n\nB [C]{.content-visible when-profile=key}',
    'b.qmd': '# D\n\nE',
  };
  const [plain, key] = [await seen(files), await seen(files, { edition: 'key' })];
  expect([plain.text, plain.warnings]).toEqual(['A B', []]);
  expect([key.text, key.book.metadata.subtitle]).toEqual(['A B C | D E', 'With answers']);
});

describe('a link', () => {
  const LINK =
    '[Next](https://example.org/){kdp="https://example.com/k" apple="" google="https://example.com/g"}';
  test.each([
    [undefined, ['https://example.org/']],
    ['kindle', ['https://example.com/k']],
    ['google', ['https://example.com/g']],
    ['apple', []],
  ])('has its own address for %s', async (edition, addresses) => {
    const { inlines, text, warnings } = await seen(LINK, { edition });
    expect(inlines.flatMap(({ target }) => target?.url ?? [])).toEqual(addresses);
    expect([text, warnings]).toEqual(['Next', []]);
  });

  test('for a store that does not exist is a warning', async () => {
    const { warnings } = await seen('[Next](https://example.org/){kbp="https://example.com/k"}');
    expect(warnings).toEqual(['unknown-condition a.md:1']);
  });
});

describe('a sample', () => {
  const files = {
    'a.md': `# Dedication\n\nFor Tom.\n\n# Part One\n\n## Chapter 1\n\nSee [later](#end) and @fig-a.\\index{tide}\n
# Part Two\n\n## Chapter 2 {#end}\n\n![Sea](a.svg){#fig-a}\n\n# Epilogue\n\nShe lives.\n
# Read on {only=taste}\n\nBuy it.\n\n# About the Author\n\nBorn.`,
    'a.svg': SVG,
  };
  const settings = '  taste: { sample: 1 }\n';

  test('has the first chapters and the closing pages, and nothing that leads to the rest', async () => {
    const { book, assets, text, warnings } = await seen(files, { edition: 'taste' }, settings);
    expect(text).toMatch(
      /^Dedication For Tom. \| Part One \| Chapter 1 See later and Figure 1 ?\. \| Read on Buy it. \| About the Author Born.$/,
    );
    expect([warnings, assets, book.images]).toEqual([[], {}, {}]);
  });

  test.each([
    ['# About the Author\n\nBorn.\n\n# Keep reading {only=taste}', ['About the Author', 'Keep reading']],
    ['# Keep reading {only=taste}\n\nBuy.\n\n# About the Author', ['Keep reading', 'About the Author']],
  ])('ends on a page of its own, which is no chapter, in %j', async (ending, titles) => {
    const text = `# One\n\nA\n\n# Two\n\nB\n\n${ending}\n\nText.`;
    const { book } = await seen(text, { edition: 'taste' }, `${settings}number-sections: true`);
    expect(book.sections.map(({ title, number, matter }) => [plainText(title), number, matter])).toEqual([
      ['One', '1', 'body'],
      ...titles.map((title) => [title, undefined, 'back']),
    ]);
  });

  test('has a chapter as a chapter, though its condition names the sample', async () => {
    const text = '# One\n\nA\n\n# Two {only=taste}\n\nB\n\n# Three {except=taste}\n\nC';
    const { book } = await seen(text, { edition: 'taste' }, '  taste: { sample: 2 }\n');
    expect(book.sections.map(({ matter }) => matter)).toEqual(['body', 'body']);
  });

  test('lists only its own figures', async () => {
    const { text } = await seen(files, { edition: 'taste' }, `${settings}lof: true`);
    expect(text).toContain('Figures');
    expect(text).not.toContain('Sea');
  });

  test('is another book to an e-reader', async () => {
    const [sample, whole] = [
      await seen(files, { edition: 'taste' }, settings),
      await seen(files, {}, settings),
    ];
    expect(sample.book.metadata.identifier).not.toBe(whole.book.metadata.identifier);
  });
});

test('a review copy that reflows has its notice in each chapter', async () => {
  const { book } = await seen('# One\n\nA\n\n# Two\n\nB', { format: 'epub' }, 'review-copy: For Ann alone');
  const ends = book.sections.map((section) => plainText(sectionBlocks(section).at(-1).inlines));
  expect(ends).toEqual(['For Ann alone', 'For Ann alone']);
});

describe("Quarto's when-meta", () => {
  const when = (name, words = name) => `[${words}]{.content-visible when-meta="${name}"}`;
  const files = {
    '_quarto.yml': `book: { chapters: [a.qmd, more/b.qmd] }\nmetadata-files: [extra.yml]
answers: false\nshared: true\nformat: { epub: { tap: true } }`,
    '_quarto-key.yml': 'answers: true\nmarks: true',
    'extra.yml': 'params: { showHints: true }',
    'more/_metadata.yml': 'shared: false',
    'a.qmd': `# A\n\n${['answers', 'shared', 'tap', 'marks'].map((name) => when(name)).join(' ')}
${when('params.showHints', 'hints')} [blank]{.content-visible unless-meta="answers"}`,
    'more/b.qmd': `---\nanswers: true\n---\n\n# B\n\n${when('shared')} ${when('answers')}`,
  };
  test.each([
    [{}, 'A shared hints blank | B answers'],
    [{ edition: 'key' }, 'A answers shared marks hints | B answers'],
    [{ format: 'epub' }, 'A shared tap hints blank | B answers'],
  ])(
    'tests the metadata of the file, its folder, the profile and the project: %o',
    async (options, words) => {
      expect(await seen(files, options)).toMatchObject({ text: words, warnings: [] });
    },
  );

  test('holds only for true, and warns of a key that is no switch', async () => {
    const text = `---\na: true\nb: maybe\n---\n\n${['a', 'b', 'c'].map((name) => when(name)).join('\n')}`;
    const warnings = ['unknown-condition a.md:7', 'unknown-condition a.md:8'];
    expect(await seen(text)).toMatchObject({ text: 'a', warnings });
  });
});

test.each([
  ['default: pupil', undefined, 'A pupil'],
  ['default: pupil', 'kindle', 'A pupil'],
  ['default: pupil', 'instructor', 'A answer'],
  ['group: [pupil, instructor]', undefined, 'A pupil'],
  ['group: [[pupil, instructor], [google, apple]]', 'apple', 'A pupil'],
  ['group: [[pupil, instructor]]', 'instructor', 'A answer'],
])("Quarto's profile with %s, in the edition %s", async (profile, edition, text) => {
  const files = {
    '_quarto.yml': `book: { chapters: [a.qmd] }\nprofile: { ${profile} }`,
    'a.qmd': `# A\n\n[pupil]{.content-visible when-profile=pupil} [answer]{.content-hidden when-profile=pupil}
[ ]{.content-visible when-profile=instructor}`,
  };
  expect(await seen(files, { edition })).toMatchObject({ text, warnings: [] });
});

test.each([
  '::: {.callout-note title="T [secret]{.content-hidden}"}\nB\n:::',
  '::: {.callout-note title="T <span hidden>secret</span>"}\nB\n:::',
  '::: {#thm-a name="N [secret]{only=instructor}"}\nB\n:::',
  '```{r}\n#| fig-cap: "C [secret]{.content-hidden}"\nknitr::include_graphics("a.svg")\n```',
  '---\ntitle: "T [secret]{.content-hidden}"\n---\n\nB',
  '::: hidden\nsecret\n:::\n\nB',
])('nothing is left of what is hidden in %j', async (text) => {
  const files = { '_quarto.yml': 'book: { chapters: [a.qmd, b.qmd] }', 'a.qmd': '# A\n\nB', 'a.svg': SVG };
  const { book } = await seen({ ...files, 'b.qmd': text });
  expect(JSON.stringify(book)).not.toContain('secret');
});

test.each([
  '[X]{.content-visible when-profiel=instructor}',
  '[X]{.content-hiden}',
  '[X]{when-profile=instructor}',
  '[X]{onyl=instructor}',
  '<span style="display: none">X</span>',
])('%s is no condition, and is reported', async (text) => {
  expect(await seen(text)).toMatchObject({ text: 'X', warnings: ['unknown-condition a.md:1'] });
});

test('a condition that is given twice holds for either value', async () => {
  const text = 'A\n\n::: {.content-visible when-format="pdf" when-format="docx"}\nX\n:::';
  const texts = ['pdf', 'docx', 'html'].map(async (format) => (await seen(text, { format })).text);
  expect(await Promise.all(texts)).toEqual(['A X', 'A X', 'A']);
});

test('nothing is said of a variable in left-out text, or of an image beyond the end of a sample', async () => {
  const files = {
    '_quarto.yml': 'project: { type: book }\nbook: { title: Salt, chapters: [a.qmd] }\n',
    'a.qmd':
      '# One\n\nA\n\n::: {only="html"}\n{{< var secret >}}\n:::\n\n# Two\n\n![B](https://example.org/b.png)\n',
  };
  const places = async (format, settings) =>
    (await seen(files, { format }, settings)).warnings.map((warning) => warning.split(' ')[1]);
  expect(await places('html')).toEqual(['a.qmd:6', 'a.qmd:11']);
  expect(await places('pdf')).toEqual(['a.qmd:11']);
  expect(await places('pdf', 'sample: 1\n')).toEqual([]);
});
