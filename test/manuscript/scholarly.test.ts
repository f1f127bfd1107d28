import { describe, expect, test } from 'vitest';
import { indexLine } from '../../src/book/index-lines.js';
import { allBlocks, plainText, sectionInlines } from '../../src/book/walk.js';
import { withRoles } from '../../src/manuscript/meaning/roles.js';
import { brokenInvariants, compose, sketch } from '../support/compose.js';
import { preparedBook } from '../support/read.js';

const spaced = (inlines) => plainText(inlines).replace(/\u00A0+/g, ' ');

async function book(text, settings) {
  const composed = await compose(text, settings);
  expect(brokenInvariants(composed)).toEqual([]);
  const all = allBlocks(composed.blocks);
  return {
    ...composed,
    texts: all.flatMap(({ inlines }) => (inlines ? spaced(inlines) : [])),
    captions: all.flatMap(({ caption }) =>
      caption ? `${caption.label ?? ''}|${spaced(caption.inlines)}` : [],
    ),
  };
}

describe('theorems', () => {
  test('are labelled, numbered, named and referred to', async () => {
    const { texts, warnings } = await book(
      `# A\n\n::: {#thm-many}\n## Euclid\nNo largest.\n:::\n\n::: proof\nAdd one.\n:::\n
::: {.theorem #odd name="*Parity*"}\nOne is even.\n:::\n\n# B\n\n::: {#lem-a}\n- A list\n:::\n
> ### {.lemma #b title="Quoted"}\n> So.\n\n::: {.lemma .unnumbered}\nNone.\n:::\n\n::: example\n**Example A.** Own.\n:::\n
@thm-many, \\@ref(thm:odd), [-@lem-a], [b](){.ref}`,
      { numberSections: true, title: 'T' },
    );
    expect(texts).toEqual([
      'Theorem 1.1 (Euclid). No largest.',
      'Proof. Add one. □',
      'Theorem 1.2 (Parity). One is even.',
      'Lemma 2.1.',
      'A list',
      'Lemma 2.2 (Quoted). So.',
      'Lemma. None.',
      'Example A. Own.',
      'Theorem 1.1, 1.2, 2.1, Lemma 2.2',
    ]);
    expect(warnings).toEqual([]);
  });

  test.each([
    [
      'a quotation whose lines have no mark',
      '> ### {.proof}\nOne.\n>\nTwo.\n\nAfter.',
      ['Proof. One.', 'Two. □', 'After.'],
    ],
    [
      'braces in a name',
      '> # {.lemma title="A {b}" #c}\n> So.\n\n[c](){.ref}',
      ['Lemma 1 (A {b}). So.', 'Lemma 1'],
    ],
    [
      'LaTeX’s environments and references',
      '\\begin{lemma}[Zorn]\n\\label{z}\nSo.\n\\end{lemma}\n\\begin{proof}\nSee~\\ref{z}, \\cref{z}. \\qedhere\n\\end{proof}',
      ['Lemma 1 (Zorn). So.', 'Proof. See 1, Lemma 1. □'],
    ],
    [
      'its own word as the first of a sentence',
      '::: example\n*Examples* abound.\n:::',
      ['Example 1. Examples abound.'],
    ],
    [
      'references with a word of their own',
      '$$x$$ {#eq:a}\n\n[Eq. @eq:a], \\@ref(eq:a), [see @eq:a]',
      ['Eq. 1, (1), [see Equation 1]'],
    ],
  ])('are read from %s', async (_, typed, expected) => {
    expect((await book(typed)).texts.map((text) => text.replace(/ +/g, ' '))).toEqual(expected);
  });

  test('speak the book’s language', async () => {
    const { texts } = await book('::: {#thm-a}\nEins.\n:::\n\n::: proof\nKlar. QED\n:::\n\n@thm-a', {
      lang: 'de',
    });
    expect(texts).toEqual(['Satz 1. Eins.', 'Beweis. Klar. QED', 'Satz 1']);
  });
});

describe('subfigures', () => {
  const PAIR = '![Left](a.png){#fig-a}\n\n![Right](b.png){#fig-b}';

  test('are one figure with lettered panels', async () => {
    const { blocks, texts, captions } = await book(
      `@fig-b, @fig-all\n\n::: {#fig-all layout-ncol=2}\n${PAIR}\n\nBoth\n:::\n\n![Next](c.png){#fig-c}`,
    );
    expect(texts).toEqual(['Figure 1 (b), Figure 1']);
    expect(captions).toEqual(['Figure 1|Both', '|(a) Left', '|(b) Right', 'Figure 2|Next']);
    expect(blocks[1].panels).toEqual([[0.5, 0.5]]);
  });

  test('without a caption of the whole keep their own numbers', async () => {
    expect((await book(`::: {layout-ncol=2}\n${PAIR}\n:::`)).captions).toEqual([
      'Figure 1|Left',
      'Figure 2|Right',
    ]);
  });

  test.each([
    ['layout="[[3,-1,1],[1]]"', `${PAIR}\n\n![C](c.png)`, [[0.75, 0.25], [1]]],
    ['layout-nrow=2', `${PAIR}\n\n![C](c.png)`, [[0.5, 0.5], [0.5]]],
    ['', '![A](a.png){width=60%}\n![B](b.png){width=20%}\n\n![C](c.png)', [[0.75, 0.25], [1]]],
  ])('take the layout %s', async (layout, images, panels) => {
    expect((await book(`::: {#fig:all ${layout}}\n${images}\n\nAll\n:::`)).blocks[0].panels).toEqual(panels);
  });

  test('warn of a layout that is none', async () => {
    expect((await book(`::: {layout-ncol=many}\n${PAIR}\n:::`)).warnings).toEqual(['bad-attribute a.md:1']);
  });
});

describe('lists of figures and tables', () => {
  const TEXT =
    '# A\n\n![Long words](a.png){fig-scap="Short"}\n\n![Not me](a.png){.unlisted}\n\n| a |\n|---|\n| b |\n\n: Numbers []{#tbl:x}\n\n# B\n\n@tbl:x';

  test('lead the book when the settings ask', async () => {
    const { sections, texts } = await book(TEXT, { lists: { figures: true, tables: true } });
    expect(sections.map(({ title }) => plainText(title))).toEqual([
      'List of Figures',
      'List of Tables',
      'A',
      'B',
    ]);
    expect(texts).toEqual(['1 Short', '1 Numbers', 'a', 'b', 'Table 1']);
  });

  test('stand where they are marked', async () => {
    const { sections } = await book(`${TEXT}\n\n# Plates\n\n\\listoffigures`);
    expect(sections).toHaveLength(3);
    expect(sketch(sections[2].blocks)).toContain('listsPages');
    const amid = await book(`${TEXT}\n\n\\listoftables\n\n\\listoffigures`);
    expect(amid.sections.slice(2).map(({ title }) => plainText(title))).toEqual([
      'List of Figures',
      'List of Tables',
    ]);
  });
});

describe('the glossary', () => {
  const GLOSSARY = '\n\n# Glossary\n\nSpring tide\n: Large.\n\n**Mean sea level (MSL).** The middle.';
  const links = ({ sections }) =>
    sections
      .flatMap(sectionInlines)
      .filter(({ kind }) => kind === 'link')
      .map(({ children }) => spaced(children));

  test('is linked from marked terms', async () => {
    const made = await book(
      `# A\n\n[Spring tides]{.term}, [it]{.term term="msl"}, spring tide,\n[ebb]{.term}${GLOSSARY}`,
    );
    expect([links(made), made.warnings]).toEqual([['Spring tides', 'it'], ['unknown-reference a.md:4']]);
  });

  test('or else from the first use in each chapter', async () => {
    const text = `# A\n\nAn offspring tide, *spring\ntides*, a spring tide, MSL.\n\n# B\n\nSpring tide.${GLOSSARY}`;
    expect(links(await book(text))).toEqual(['spring tides', 'MSL', 'Spring tide']);
    expect(links(await book(text, { linkTerms: 'marked' }))).toEqual([]);
  });
});

describe('the index', () => {
  const entries = ({ blocks }) =>
    blocks.at(-1).groups.flatMap(({ letter, entries }) => entries.map((entry) => ({ letter, ...entry })));

  test('reads makeindex’s keys, escapes and references', async () => {
    const made = await book(
      String.raw`a\index{read\_csv()}\index{sort@\texttt{a.sort}}\index{bee|see{wasp}}\index{"!"@x}\index{ant|seealso{bee!queen}}\index{G\"odel}\index{__init__}[St Ives]{.index sort=Saint}`,
    );
    expect(
      entries(made).map((entry) => `${entry.letter} ${entry.marks.length} ${sketch(indexLine(entry, []))}`),
    ).toEqual([
      'A 0 ant, emphasis(see also) bee, queen',
      'B 0 bee, emphasis(see) wasp',
      'G 1 Gödel',
      'I 1 __init__',
      'R 1 read_csv()',
      'S 1 St Ives',
      'S 1 inline-code(a.sort)',
      'X 1 !@x',
    ]);
    expect(made.warnings).toEqual([]);
  });

  test('pairs the ends of a range, and warns of one alone', async () => {
    const made = await book('a\\index{tide|(} b\\index{tide} c\\index{tide|)}\n\nd\\index{wave|(textbf}');
    expect(entries(made)).toMatchObject([
      { marks: ['mark-1'], ends: { 'mark-1': 'mark-3' } },
      { main: ['mark-4'] },
    ]);
    expect(made.warnings).toEqual(['bad-attribute a.md:3']);
  });
});

test.each([
  [
    '<span class="filename">Filename: a.rs</span>\n\n```\nx\n```\n\n<span class="caption">Listing 1-1: X</span>',
    'Listing 1-1: X Filename: a.rs',
  ],
  ['`src/a.rs`\n\n```\nx\n```', 'src/a.rs'],
  ['```{.rs filename="a.rs" lst-cap="X"}\nx\n```', 'X (a.rs)'],
])('a listing takes its file name and caption: %j', async (text, caption) => {
  const { blocks } = withRoles(await compose(text)).sections[0];
  expect(blocks.map((block) => spaced(block.caption.inlines))).toEqual([caption]);
});

test('a formula is read in a theorem’s name and in a term of the index', async () => {
  const made = await book('::: {.lemma name="On $x$"}\nA\\index{pi@$\\pi$}\n:::');
  expect(made.sections.flatMap(sectionInlines).flatMap(({ tex }) => tex ?? [])).toEqual(['x', '\\pi']);
});

test('a file may quote its own metadata', async () => {
  const { book } = await preparedBook(
    '---\nversion: 2b\n---\nVersion {{< meta version >}}, `{{< meta version >}}`',
  );
  expect(plainText(book.sections[0].blocks[0].inlines)).toBe('Version 2b, {{< meta version >}}');
});
