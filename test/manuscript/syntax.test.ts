import { describe, expect, it } from 'vitest';
import { markdownToText } from '../../src/manuscript/plain-text.js';
import { brokenInvariants, compose, sketch } from '../support/compose.js';

/** Each row is Markdown and the blocks that it must give, without any warning. */
function reads(rows, settings) {
  it.each(rows)('%j', async (markdown, expected) => {
    const book = await compose(`# One\n\n${markdown}\n`, { title: 'Book', ...settings });
    expect(sketch(book.blocks).replaceAll('\u00A0', ' ').replaceAll('paragraph(', 'p(')).toBe(expected);
    expect([...book.warnings, ...brokenInvariants(book)]).toEqual([]);
  });
}

describe('inline marks', () => {
  reads([
    ['*a* **b** ~~c~~ `d`', 'p(emphasis(a) strong(b) strike(c) inline-code(d))'],
    ['H~2~O and x^2^ and P~a\\ b~', 'p(Hsubscript(2)O and xsuperscript(2) and Psubscript(a b))'],
    ['~/a:~/b, about ~5 to ~6, a^2+b^2', 'p(~/a:~/b, about ~5 to ~6, a^2+b^2)'],
    ['==a *b*== but a==b and c==d, x == y', 'p(highlight(a emphasis(b)) but a==b and c==d, x == y)'],
    [
      '[a]{.smallcaps} [b]{.underline} [c]{lang=fr .x}',
      'p(small-caps(a) underline(b) span(classes=x lang=fr c))',
    ],
    ['[a]{not attributes} {b}', 'p([a]{not attributes} {b})'],
    ['a %%hidden%% b, %%i and %%j', 'p(a b, %%i and %%j)'],
    ['%%\nhidden\n\ntoo\n%%\n\nshown', 'p(shown)'],
    ['a  \nb\\\nc \n   d', 'p(aline-break()bline-break()c\nd)'],
    ['日本\n語', 'p(日本語)'],
    ['や**alt-.**で、**「海」**は', 'p(やstrong(alt-.)で、strong(「海」)は)'],
    ['It matches ^start', 'p(It matches ^start)'],
    ['**MARA**\nWho is there?', 'p(strong(MARA)line-break()Who is there?)'],
  ]);
});

describe('addresses', () => {
  reads([
    [
      '(see https://a.example/x_(y)).',
      'p((see link(target=(url=https://a.example/x_(y)) https://a.example/x_(y))).)',
    ],
    ['*www.a.example/b--c*', 'p(emphasis(link(target=(url=http://www.a.example/b--c) www.a.example/b--c)))'],
    [
      'me@a.example, git@a.example:x',
      'p(link(target=(url=mailto:me@a.example) me@a.example), git@a.example:x)',
    ],
    [
      '[a](<https://bücher.example/a b|%#c#d> "T")',
      'p(link(target=(url=https://xn--bcher-kva.example/a%20b%7C%25#c%23d) title=T a))',
    ],
    ['[https://a.example](https://b.example)', 'p(link(target=(url=https://b.example) https://a.example))'],
  ]);
});

describe('math', () => {
  reads([
    ['$a_1 * b_2 * c$ and the $n$th', 'p(inline-math(tex=a_1 * b_2 * c) and the inline-math(tex=n)th)'],
    ['\\$x$, $5 and $10, US$5 or 6$, $HOME/$USER', 'p($x$, $5 and $10, US$5 or 6$, $HOME/$USER)'],
    ['Then\n$$\na\n- b\n$$\nholds.', 'p(Then)equation(tex=a\n- b)p(holds.)'],
    ['So $$a$$ holds.', 'p(So)equation(tex=a)p(holds.)'],
    ['$$a$$ {#eq-a}\n\n@eq-a', 'equation(id=eq-a tex=a number=1)p(link(target=(id=eq-a) Equation 1))'],
    ['$$a \\tag{7} \\label{x}$$\n\n\\eqref{x}', 'equation(id=x tex=a number=7)p(link(target=(id=x) (7)))'],
    ['```math\na\n```\n\n$`b`$', 'equation(tex=a)p(inline-math(tex=b))'],
  ]);
  reads([['\\\\( a\\_1 \\\\)', 'p(inline-math(tex=a_1))']], { dialect: 'mdbook' });
  reads([['So $$a$$ holds.', 'p(So inline-math(tex=a) holds.)']], { dialect: 'gitbook' });
});

describe('lists', () => {
  reads([
    ['- [x] a\n- [ ] b', 'list(tight (p(a) checked)(p(b) checked=false))'],
    ['3. a\n\n4. b', 'list(ordered=(start=3 numbering=decimal) tight=false (p(a))(p(b)))'],
    [
      'a. x\n   more\nb. y\n\nAfter',
      'list(ordered=(start=1 numbering=lower-alpha) tight (p(x\nmore))(p(y)))p(After)',
    ],
    [
      '(i) x\n\n(ii) y\n\n     z',
      'list(ordered=(start=1 numbering=lower-roman) tight=false (p(x))(p(y)p(z)))',
    ],
    [
      '1. x\n   A) y\n   B) z',
      'list(ordered=(start=1 numbering=decimal) tight (p(x)list(ordered=(start=1 numbering=upper-alpha) tight (p(y))(p(z)))))',
    ],
    ['A. Smith wrote.\n\nB. Jones read.\n\na. alone', 'p(A. Smith wrote.)p(B. Jones read.)p(a. alone)'],
    [
      'A\nB\n: one\n: two\n\nC\n\n:   three\n\n    four',
      'definitions((terms=[A][B] descriptions=[p(one)][p(two)])(terms=[C] descriptions=[p(three)p(four)]))',
    ],
    ['(1) a\n\n(2) b', 'p((1) a)p((2) b)'],
    ['Yours,\n\n~ Mara', 'p(Yours,)p(~ Mara)'],
  ]);
});

describe('tables', () => {
  const plain = 'columns=start,end head=[(p(a) header)(p(b) header)] body=[(p(1))(p(2))]';
  reads([
    ['| a | b |\n|---|--:|\n| 1 | 2 |', `table(${plain})`],
    [
      '| a | b |\n|---|--:|\n| 1 | 2 |\n: Sums {#tbl-s}',
      `table(id=tbl-s ${plain} caption=(label=Table 1 Sums))`,
    ],
    ['Text.\n\n: Sums\n\n| a | b |\n|---|--:|\n| 1 | 2 |', `p(Text.)table(${plain} caption=(Sums))`],
    ['a      b\n---  ---\n1      2\n\nTable: Sums', `table(${plain} caption=(Sums))`],
    ['--------\na      b\n---  ---\n1      2\n--------', `table(${plain})`],
    ['+---+---+\n| a | b |\n+===+==:+\n| 1 | 2 |\n+---+---+', `table(${plain})`],
    ['+-----+\n| - a |\n| - b |\n+-----+', 'table(columns=start head= body=[(list(tight (p(a))(p(b))))])'],
    ['| | |\n|-|-|\n| 1 |', 'table(columns=start,start head= body=[(p(1))()])'],
    [
      '<table><tr><th colspan=9>a<tr><td rowspan=9>b<td>c<tr><td>d</table>',
      'table(columns=start,start head=[(p(a) header columnSpan=2)] body=[(p(b) rowSpan=2)(p(c))][(p(d))])',
    ],
  ]);
});

describe('figures and references', () => {
  const dot = 'image=image(asset=p.png alt=Dot)';
  reads([
    ['![Dot](p.png)', `figure(${dot} caption=(Dot))`],
    [
      '[@fig:a], [-@fig:a], @Fig:a.\n\n![Dot](p.png){#fig:a}',
      `p(link(target=(id=figa) Figure 1), link(target=(id=figa) 1), link(target=(id=figa) Figure 1).)figure(id=figa ${dot} caption=(label=Figure 1 Dot))`,
    ],
    [
      '<figure><img src="p.png" alt="Dot"><figcaption>A <i>dot</i></figcaption></figure>',
      `figure(${dot} caption=(A emphasis(dot)))`,
    ],
    ['::: {#fig-a}\n![Dot](p.png)\n\nRound\n:::', `figure(id=fig-a ${dot} caption=(label=Figure 1 Round))`],
    ['![[p.png|Dot|100]]', 'figure(image=image(asset=p.png alt=Dot width=(value=75 unit=pt)))'],
    [
      '![](p.png){.decorative width=50%}',
      'figure(classes=decorative image=image(asset=p.png alt= decorative width=(value=50 unit=%)))',
    ],
    ['a ![Dot](https://a.example/p.png) b', 'p(a Dot b)'],
    ['![Dot](https://a.example/p.png){#fig-a}', 'division(id=fig-a p(Figure 1. Dot align=center))'],
    [
      '## Knots {#sec-k}\n\n@sec-k [above](#sec-k){.page} \\pageref{sec-k}',
      'heading(id=sec-k level=2 Knots listed)p(link(target=(id=sec-k) Knots) page-reference(target=sec-k fallback=above) page-reference(target=sec-k fallback=Knots))',
    ],
  ]);
  reads([['![Dot](p.png)', `figure(${dot})`]], { dialect: 'mdbook' });
});

describe('code', () => {
  reads([
    [
      '```js\nlet a = "--"; // b\n```',
      'code(language=js lines=[(let role=keyword)( a = )("--" role=string)(; )(// b role=comment)])',
    ],
    [
      '```{#lst-a .nothing caption="A"}\n\tx\n```',
      'code(id=lst-a caption=(label=Listing 1 A) language=nothing lines=[(\tx)])',
    ],
    ['```rust,ignore\n# a\n```', 'code(language=rust lines=[(# a)])'],
  ]);
  reads(
    [
      [
        '```rust ,ignore\n# a\n  #\n## b\n#[c]\n```\n\n```sh\n# d\n```',
        'code(language=rust lines=[(# b)][(#[c] role=meta)])code(language=sh lines=[(# d role=comment)])',
      ],
    ],
    { dialect: 'mdbook' },
  );

  it('colours a language the same whatever was read before, and keeps every character', async () => {
    const page = '<p style="a:b">\n<script>let a</script>';
    const linesOf = async (before) =>
      (await compose(`${before}\n\n\`\`\`html\n${page}\n\`\`\``)).blocks.at(-1).lines;
    const alone = await linesOf('');
    expect(await linesOf('```css\na{}\n```\n\n```js\na\n```')).toEqual(alone);
    expect(alone.map((line) => line.map(({ text }) => text).join('')).join('\n')).toBe(page);
    expect(globalThis.Prism).toBeUndefined();
  });
});

describe('containers', () => {
  reads([
    ['> [!WARNING]\n> Wet', 'callout(tone=warning title=Warning p(Wet))'],
    ['> [!faq]- Why *not*?\n> So', 'callout(tone=note title=Why emphasis(not)? p(So))'],
    ['> [!example]\n> So', 'callout(tone=note title=Example p(So))'],
    ['{% hint style="danger" %}\nHot\n{% endhint %}', 'callout(tone=caution title=Caution p(Hot))'],
    ['{% tabs %}\n{% tab title="A" %}b{% endtab %}\n{% endtabs %}', 'p(strong(A))p(b)'],
    ['::: {.callout-tip}\n## Try\nIt\n:::', 'callout(tone=tip title=anchor(id=try)Try p(It))'],
    [
      ':::: a\n::: {lang=de}\n"b"\n\n```\n:::\n```\n:::\n::::',
      'division(classes=a division(lang=de p(„b“)code(lines=[(:::)])))',
    ],
    ['x\n\n> Words\n> --- Mara', 'p(x)quotation(p(Words) attribution=— Mara)'],
    ['> Words\n>\n> — Mara', 'quotation(p(Words) attribution=— Mara epigraph)'],
    ['> — Yes.\n>\n> — No.', 'quotation(p(— Yes.)p(— No.))'],
    ['::: epigraph\n> Words\n:::', 'quotation(p(Words) epigraph)'],
    [
      '| a\n|   *b*\n  c\n|\n| d',
      'verse(lines=(indent=0 a)(indent=2 emphasis(b)\nc)(indent=0 )(indent=0 d))',
    ],
    [
      '::: verse\na\nb\n\nc\n:::',
      'division(classes=verse verse(lines=(indent=0 a)(indent=0 b)(indent=0 )(indent=0 c)))',
    ],
    ['::: verse\n- a\n1. b\n:::', 'division(classes=verse verse(lines=(indent=0 - a)(indent=0 1. b)))'],
  ]);
  reads([['> [!NOTE]\n> a', 'callout(tone=note title=Hinweis p(a))']], { lang: 'de' });
});

describe('breaks', () => {
  reads([
    ['a\n\n---\nMonday: b.\n\n---\n\nc', 'p(a)scene-break()p(Monday: b.)scene-break()p(c)'],
    ['a\n\n#\n\nb\n\n⁂\n\nc\n\n\\* \\* \\*\n\nd', 'p(a)scene-break()p(b)scene-break()p(c)scene-break()p(d)'],
    [`${'Word '.repeat(25)}end.\n---\nb`, `p(${'Word '.repeat(25)}end.)scene-break()p(b)`],
    [
      '\\newpage\n\na\n\\newpage\nb\n\n<div style="page-break-after: always"></div>\n\nc\n\n\\newpage',
      'p(a)page-break()p(b)page-break()p(c)',
    ],
    ['a\n\n```{=latex}\n\\clearpage\n```\n\nb\n\n[TOC]', 'p(a)page-break()p(b)'],
  ]);
});

describe('raw HTML', () => {
  reads([
    [
      'Up<br>down <img src="p.png" alt="dot"> after',
      'p(Upline-break()down image(asset=p.png alt=dot) after)',
    ],
    [
      'List<String>, Vec<U>, Box<Option<T>>, cp <input> <your *file*>',
      'p(List<String>, Vec<U>, Box<Option<T>>, cp <input> <your emphasis(file)>)',
    ],
    ['<String>\n*a*', 'p(<String>\nemphasis(a))'],
    [
      '<kbd>*a*</kbd> <q>b</q> <code><b>c</b>--</code> <!-- d -->',
      'p(keyboard(emphasis(a)) “b” strong(inline-code(c))inline-code(--))',
    ],
    [
      '<details>\n<summary>Why</summary>\n\n- *a*\n\n</details>',
      'p(strong(Why))list(tight (p(emphasis(a))))',
    ],
    ['<center>**End**</center>', 'division(p(strong(End)) align=center)'],
    ['<div class="warning">\nMind *it*\n</div>', 'callout(tone=warning title=Warning p(Mind emphasis(it)))'],
    ['<a name="x"></a>\n\n- a\n\n[b](#x)', 'list(tight (p(a)) id=x)p(link(target=(id=x) b))'],
    ['<b>\n\na\n\nb\n\n</b>', 'p(strong(a))p(strong(b))'],
    ['<ul><li>a</li><ul><li>b</ul></ul>', 'list(tight (p(a)list(tight (p(b)))))'],
    ['```{=html}\n<p onclick="x()">a</p>\n```', 'p(a)'],
    ['<div title="never ended\n\nKept', 'p(Kept)'],
  ]);

  it('makes an image of an inline drawing', async () => {
    const { blocks } = await compose('<svg width="2" height="2"><title>Dot</title><circle r="1"/></svg>');
    expect(blocks[0].image.alt).toBe('Dot');
    expect(atob(blocks[0].image.asset.split(',')[1])).toMatch(/^<svg xmlns=.*<circle r="1">/);
  });
});

describe('notes', () => {
  const notesOf = ({ sections }) =>
    sections.map(({ notes }) => notes.map(({ label, blocks }) => `${label} ${sketch(blocks)}`));

  it('belong to their file and are numbered by chapter', async () => {
    const book = await compose({
      'a.md': '# A\n\nx[^1] y^[*In* line] z[^1]\n\n[^1]: Apple\n\n    Core',
      'b.md': '# B\n\nx[^1]\n[^1]: Pear',
    });
    expect(notesOf(book)).toEqual([
      ['1 paragraph(Apple)paragraph(Core)', '2 paragraph(emphasis(In) line)'],
      ['1 paragraph(Pear)'],
    ]);
    expect([...book.warnings, ...brokenInvariants(book)]).toEqual([]);
  });

  it('are given to each chapter that refers to them, also from a file of notes', async () => {
    const book = await compose({
      'a.md': '# A\n\nx[^n]\n\n# B\n\n[y[^n]](https://a.example)',
      'notes.md': '[^n]: Same',
    });
    expect(notesOf(book)).toEqual([['1 paragraph(Same)'], ['1 paragraph(Same)']]);
    expect([...book.warnings, ...brokenInvariants(book)]).toEqual([]);
  });

  it('keep the notes that they refer to, even in a circle', async () => {
    const book = await compose('x[^a]\n\n[^a]: A[^b]\n[^b]: B[^a][^b]');
    expect(notesOf(book)).toEqual([
      ['1 paragraph(Asuperscript(a))paragraph(superscript(a)\u00A0Bsuperscript(1)superscript(a))'],
    ]);
  });
});

describe('the index', () => {
  const indexOf = async (markdown, lang) => {
    const entry = ({ term, marks, subentries }) =>
      `${term}:${marks.length}${subentries.map((one) => `/${entry(one)}`).join('')}`;
    const { groups } = (await compose(markdown, { lang })).blocks.at(-1);
    return groups.map(({ letter, entries }) => `${letter} ${entries.map(entry)}`);
  };

  it('merges terms and nests subentries', async () => {
    const marks =
      '[Knots]{.index} [knots]{.index} [it]{.index term="knots!bowline"} \\index{knots!bend} [3D]{.index}';
    expect(await indexOf(marks, 'en')).toEqual(['# 3D:1', 'K knots:2/bend:1/bowline:1']);
  });

  it('sorts as the language does', async () => {
    const marks = '[öl]{.index} [zon]{.index} [ost]{.index}';
    expect(await indexOf(marks, 'de')).toEqual(['O öl:1,ost:1', 'Z zon:1']);
    expect(await indexOf(marks, 'sv')).toEqual(['O ost:1', 'Z zon:1', 'Ö öl:1']);
  });
});

describe('a line of metadata', () => {
  it.each([
    [`*Mara's* "Tide"`, 'Mara’s “Tide”'],
    ['1. # List<String> <i>a</i> &amp; `"b"`\u0001', '1. # List<String> a & "b"'],
  ])('%j', (markdown, text) => {
    expect(markdownToText(markdown, { lang: 'en', smartPunctuation: true })).toBe(text);
  });
});

describe("pandoc's own habits", () => {
  reads([
    [
      String.raw`\emph{a \textbf{b}} \textsc{c}, \LaTeX{} and \TeX`,
      'p(emphasis(a strong(b)) small-caps(c), LaTeX and TeX)',
    ],
    [
      String.raw`a\newline b \href{https://a.example/}{c}`,
      'p(aline-break()b link(target=(url=https://a.example/) c))',
    ],
    [String.raw`a\footnote{b {c}}`, 'p(anote-reference(id=note-reference note=note label=1))'],
    [String.raw`C:\dots\noindent and \other`, String.raw`p(C:\dots\noindent and \other)`],
    [String.raw`Dr.\ Vane, in C:\ only`, String.raw`p(Dr. Vane, in C:\ only)`],
    ['\\begin{center}\na\n\\end{center}', 'division(classes=center p(a) align=center)'],
    [
      '\\begin{center}\na \\\\\nb\\\\\n\\end{center}',
      'division(classes=center p(aline-break()b) align=center)',
    ],
    [
      '\\begin{verse}\na \\\\\nb\n\\end{verse}',
      'division(classes=verse verse(lines=(indent=0 a)(indent=0 b)))',
    ],
    ['\\newcommand{\\R}{\\mathbb{R}}\n\n$\\R$', 'p(inline-math(tex=\\R))'],
    [String.raw`\(x^2\), \(see \[1\]\)`, 'p(inline-math(tex=x^2), (see [1]))'],
    ['\\[\na\n- b\n\\]', 'equation(tex=a\n- b)'],
    ['![a](p.png)\\', 'figure(image=image(asset=p.png alt=a))'],
    ['b ![a](my map (2).png "T")', 'p(b image(asset=my map (2).png alt=a title=T))'],
    ['<table><caption>a</caption><caption>b</caption></table>', 'p(a b align=center)'],
    ['[a](see the notes)', 'p([a](see the notes))'],
    [
      '[Slack water], [it][slack water], [One]\n\n## Slack water',
      'p(link(target=(id=slack-water) Slack water), link(target=(id=slack-water) it), [One])heading(id=slack-water level=2 Slack water listed)',
    ],
    ['---\nstrength: 9\n---', 'scene-break()heading(id=strength-9 level=2 strength: 9 listed)'],
    [
      '---- ----\na    b\nc    d\n---- ----',
      'table(columns=start,start head= body=[(p(a))(p(b))][(p(c))(p(d))])',
    ],
    [
      '+---+---+\n| a     |\n+===+===+\n| b | c |\n+   +---+\n|   | d |\n+---+---+',
      'table(columns=start,start head=[(p(a) header columnSpan=2)] body=[(p(b) rowSpan=2)(p(c))][(p(d))])',
    ],
    ['+----+----+\n| 潮 | b  |\n+----+----+', 'table(columns=start,start head= body=[(p(潮))(p(b))])'],
    ['[שלום]{lang=he}', 'p(span(lang=he direction=rtl שלום))'],
  ]);
});

describe("GitBook's own habits", () => {
  reads(
    [
      ['##Ebb', 'heading(id=ebb level=2 Ebb listed)'],
      ['Its [[Prototype]] slot', 'p(Its [[Prototype]] slot)'],
    ],
    { dialect: 'gitbook' },
  );
});

describe("Leanpub's own habits", () => {
  reads(
    [
      ['W> a\nW>\nW>     b\n\nc', 'callout(tone=warning title=Warning p(a)code(lines=[(b)]))p(c)'],
      ['{title="Tides"}\n| a |\n|---|', 'table(columns=start head=[(p(a) header)] body= caption=(Tides))'],
      ['{format: text}\n    a', 'code(language=text lines=[(a)])'],
      ['a\n{pagebreak}\n{so it goes}', 'p(a)page-break()p({so it goes})'],
    ],
    { dialect: 'leanpub' },
  );
});

it("gives code the caption of the author's own tag around it", async () => {
  const { blocks } = await compose(
    '<Listing number="3" file-name="a.rs" caption="B">\n\n    c\n\n</Listing>',
  );
  expect(sketch(blocks)).toBe('code(caption=(Listing 3: B (inline-code(a.rs))) lines=[(c)])');
});

it("keeps the caption of a tag of the author's own", async () => {
  const { blocks } = await compose(
    '<Listing number="1-2" file-name="a.rs" caption="Using `b`">\n\nc\n\n</Listing>',
  );
  expect(sketch(blocks)).toBe(
    'paragraph(inline-code(a.rs))paragraph(c)paragraph(emphasis(Listing 1-2: Using inline-code(b)))',
  );
});

describe('the end of a line', () => {
  const unwrapped = `${'The tide came in and went out again. '.repeat(8)}\n\n`.repeat(5);
  const stanza =
    'The water climbs the stair,\nAnd takes the lowest stone\n*Before the bell has rung\nFor those who walk alone.*';
  const breaksIn = async (markdown) =>
    sketch((await compose(markdown)).blocks).split('line-break').length - 1;

  it.each([
    ['verse', stanza, 3],
    ['a signature, where paragraphs are not wrapped', `${unwrapped}Yours ever,\nAnn`, 1],
    ['wrapped prose', 'It was late when\nAnn came down, and\nthe water had\nalready turned.', 0],
    ['sentences', 'It was late.\nAnn came down.\nShe waited.\nNothing moved.', 0],
    ['HTML', `${unwrapped}<p>\nYours ever,<br>\nAnn\n</p>`, 1],
  ])('in %s', async (_, markdown, breaks) => {
    expect(await breaksIn(markdown)).toBe(breaks);
  });
});

describe("a listing's caption", () => {
  reads([
    [
      '```{caption="Sum of $x$ with *care*"}\na\n```',
      'code(caption=(Sum of inline-math(tex=x) with emphasis(care)) lines=[(a)])',
    ],
    [
      '```{.c caption="Of $x^{2}$"}\na\n```',
      'code(caption=(Of inline-math(tex=x^{2})) language=c lines=[(a)])',
    ],
    ['```{.c caption="A [x]{only=print} b"}\na\n```', 'code(caption=(A b) language=c lines=[(a)])'],
    ['```{caption="__init__.py"}\na\n```', 'code(caption=(__init__.py) lines=[(a)])'],
    ['```{title="A *b*"}\na\n```', 'code(caption=(A *b*) lines=[(a)])'],
  ]);
});

it("a diagram's caption is Markdown", async () => {
  const diagram = async () => ({
    info: { asset: 'd', name: 'd', format: 'svg', width: 10, height: 10 },
    scale: 1,
  });
  const { blocks } = await compose('```{.dot caption="To $x$"}\ndigraph {}\n```', { diagram });
  expect(sketch(blocks[0].caption.inlines)).toBe('To inline-math(tex=x)');
});

it('an unknown command with an option is reported', async () => {
  const { warnings } = await compose(String.raw`See \includegraphics[width=2in]{map}.`);
  expect(warnings).toEqual(['unknown-tag a.md:1']);
});

it('a note that is defined amid verse may hold a list', async () => {
  const { sections } = await compose('::: verse\na[^1]\n\n[^1]: Variants:\n\n    - b\n    - c\n:::');
  expect(sections[0].notes[0].blocks.map(({ kind }) => kind)).toEqual(['paragraph', 'list']);
});
