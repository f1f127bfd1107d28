import { expect, test } from 'vitest';
import { compose, sketch } from '../support/compose.js';
import { preparedBook } from '../support/read.js';

const PREAMBLE = String.raw`
\newcommand{\pkg}[1]{\textbf{#1}} % \newcommand{\pkg}[1]{no}
\newcommand*\cpp{C\nolinebreak++\xspace}
\newcommand{\R}{\textsf{R}}
\providecommand{\R}{no}
\newcommand{\eg}{e.\,g.}
\def\level#1{\ensuremath{h_{#1}}}
\newcommand{\span}[2][0]{%
  \emph{#1--#2}}
\newcommand{\todo}[1]{}
\newcommand{\both}{\R{} and \cpp}
\newcommand{\acronym}[1]{{\sc #1}}
\renewcommand{\emph}[1]{\textbf{#1}}
\newcommand{\ie}{i.e.\ }
\newcommand{\home}{\url{https://example.org/~ann/a\%20b}}
\newcommand{\code}[1]{\texttt{#1}}
\newif\ifdraft
\newcommand{\answer}[1]{#1}
\ifdraft \renewcommand{\answer}[1]{} \fi
\ifthenelse{\boolean{a}}{\newcommand{\maybe}{a}}{}
\newcommand{\later}{still read}
\newcommand{\C}{\mathbb{C}}
\newcommand{\real}{\mathbb{R}}
\newcommand{\goedel}{G\"odel}
\newcommand{\again}{\again\again}
\newcommand{\twice}[1]{\twice{#1#1}}
\newcommand{\red}[1]{{\color{red}#1}}`;

const composed = (text, settings) => compose(text, { macros: [{ tex: PREAMBLE }], ...settings });
const inlines = ({ blocks }) => blocks.map((block) => sketch(block.inlines)).join('|');

test.each([
  [String.raw`\pkg{a *b*}`, 'strong(a emphasis(b))'],
  [String.raw`\cpp is, \R{} or \R.`, 'C++ is, R or R.'],
  [String.raw`\ie{}so`, 'i.e. so'],
  [String.raw`\home`, 'link(target=(url=https://example.org/~ann/a%20b) https://example.org/~ann/a%20b)'],
  [String.raw`\code{__init__} \code{a\_b*c*}`, 'inline-code(__init__) inline-code(a_b*c*)'],
  [String.raw`\later`, 'still read'],
  [String.raw`Documents\R\win, C:\Program Files\R`, 'Documents\\R\\win, C:\\Program Files\\R'],
  [String.raw`\eg \level{2}`, 'e.\u00A0g. inline-math(tex=h_{2})'],
  [String.raw`\span{9} \span[1]{9}`, 'emphasis(0–9) emphasis(1–9)'],
  [String.raw`a\todo{check this}.`, 'a.'],
  [String.raw`\both`, 'R and C++'],
  [String.raw`\acronym{nato}`, 'small-caps(nato)'],
  [String.raw`\emph{a}`, 'emphasis(a)'],
  ['`\\pkg{a}` in C:\\Programs\\R\\bin', 'inline-code(\\pkg{a}) in C:\\Programs\\R\\bin'],
  [String.raw`wait\ldots a\textbar\textbar b`, 'wait… a|| b'],
])('%s is read as what it stands for', async (text, expected) => {
  const book = await composed(text);
  expect([inlines(book), book.warnings]).toEqual([expected, []]);
});

test.each([
  String.raw`\real`,
  String.raw`\C`,
  String.raw`\answer{a}`,
  String.raw`\maybe`,
  String.raw`\goedel`,
  String.raw`\again`,
  String.raw`\twice{a}`,
  String.raw`\red{a}`,
  String.raw`\pkg`,
])('%s cannot be read, so it is printed as typed and reported', async (text) => {
  const book = await composed(`One\nand ${text} two`);
  expect([inlines(book), book.warnings]).toEqual([`One\nand ${text} two`, ['unknown-tag a.md:2']]);
});

test('a definition in the text holds until the next, from file to file', async () => {
  const book = await composed({
    'a.md': '# A\n\n\\newcommand{\\hero}{Ann}\n\n\\hero went.',
    'b.md': '# B\n\n\\hero came.\n\n\\renewcommand{\\hero}{Bea}\n\n\\hero stayed.',
  });
  expect(inlines(book)).toBe('Ann went.|Ann came.|Bea stayed.');
});

test('a website’s tool has none', async () => {
  expect(inlines(await composed('Use \\cpp here.', { dialect: 'mdbook' }))).toBe('Use \\cpp here.');
});

test('a command may mark the index, and each volume of a box set has its own', async () => {
  const volume = (name) => ({
    [`${name}/codexis.yaml`]: `title: ${name}\nheader-includes: '\\newcommand{\\ship}{${name}\\index[ships]{${name}}}'`,
    [`${name}/1.md`]: '# One\n\nThe \\ship sailed.',
  });
  const { book } = await preparedBook({
    'codexis.yaml': 'title: Set\nchapters: [Tern, Skua]',
    ...volume('Tern'),
    ...volume('Skua'),
  });
  expect(sketch(book.sections)).toMatch(
    /The Ternanchor\(id=mark-1\) sailed.*The Skuaanchor\(id=mark-2\) sailed/s,
  );
});
