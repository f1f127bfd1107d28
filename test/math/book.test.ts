import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { formulasOf, plainText, sectionInlines } from '../../src/book/walk.js';
import { epub } from '../../src/formats/epub/format.js';
import { html } from '../../src/formats/html/format.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { mathImage } from '../../src/markup/math-image.js';
import { launchChromium } from '../support/chromium.js';
import { compose } from '../support/compose.js';
import { folderWith } from '../support/folder.js';
import { pdfText, unzip } from '../support/judges.js';
import { itemsOf, linesOf, SMALL, typeset, wordsIn } from '../support/layout.js';
import { describeWith, findProgram } from '../support/needs.js';
import { preparedBook, read } from '../support/read.js';
import { render, resourcesOf } from '../support/render.js';

const tex = String.raw;
const shown = ({ mathml }) => mathml.replace(/<[^>]*>/g, '').replaceAll('\u00a0', ' ');
const sum = (terms) => Array.from({ length: terms }, (_, index) => `a_${index % 10} x`).join(' + ');

const ALIGN = tex`\begin{align}
a &= b \label{first} \\
  &= c \nonumber \\
d &= e \tag{B} \label{tagged} \\
f &= g \label{last}
\end{align}`;

describe('numbers', () => {
  test('each row has its own, which references give in text and in formulas, before it and after', async () => {
    const { blocks, warnings } = await compose(
      tex`$x \text{ by \eqref{last}}$

${ALIGN}

Put \eqref{first} into \eqref{tagged}, or \ref{last}.

$$y \tag{\ref{first}a}$$

$$z$$ {#eq-z}`,
    );
    const [before, align, after, tagged, next] = blocks;
    expect(warnings).toEqual([]);
    expect(shown(before.inlines[0])).toBe('x by (2)');
    expect([shown(align), align.number]).toEqual(['a=b(1)=cd=e(B)f=g(2)', undefined]);
    expect(plainText(after.inlines)).toBe('Put (1) into (B), or 2.');
    expect([tagged.number, next.number]).toEqual(['1a', '3']);
  });

  test.each([
    [tex`\begin{gather} a \\ b \end{gather}`, 'a(1)b(2)', undefined],
    [tex`\begin{align*} a \\ b \end{align*}`, 'ab', undefined],
    [tex`\begin{equation}\begin{split} a \\ b \end{split}\end{equation}`, 'ab', '1'],
    [tex`$$\begin{aligned} a \\ b \end{aligned}$$ {#eq-a}`, 'ab', '1'],
    [tex`$$a (\#eq:a)$$`, 'a', '1'],
    [tex`$$a \eqno(3.1)$$`, 'a', '3.1'],
    [tex`$$f^{'} \tag{1'}$$`, 'f′', '1′'],
    [tex`$$\sideset{}{'}\sum$$`, '∑′', undefined],
    [tex`$$a \tag*{[<]}$$`, 'a[&lt;]', undefined],
    [tex`$$a \tag{\ref{a}} \label{a}$$`, 'a', '??'],
  ])('%s', async (typed, characters, number) => {
    const [equation] = (await compose(typed)).blocks;
    expect([shown(equation), equation.number]).toEqual([characters, number]);
  });

  test.each([
    [
      'alone',
      tex`\begin{subequations}\label{all}\begin{gather} a \\ b \label{b} \end{gather}\end{subequations}`,
    ],
    [
      'between dollars',
      tex`$$\begin{subequations} \begin{equation} a \end{equation}
\begin{equation} b \label{b} \end{equation} \label{all} \end{subequations}$$`,
    ],
    [
      'around prose',
      tex`\begin{subequations}
\label{all}
\begin{equation} a \end{equation}
and

$$b$$ {#b}
\end{subequations}`,
    ],
  ])('subequations %s share a number', async (_, typed) => {
    const { blocks, warnings } = await compose(
      `$$x$$ {#x}\n\n${typed}\n\n$$y$$ {#y}\n\n\\eqref{all} \\eqref{b} \\eqref{y}`,
    );
    expect([plainText(blocks.at(-1).inlines), warnings]).toEqual(['(2) (2b) (3)', []]);
  });

  test('a reference in a formula to nothing is a warning at its line', async () => {
    const { blocks, warnings } = await compose('Text.\n\n$$x \\eqref{none}$$');
    expect([shown(blocks[1]), warnings]).toEqual(['x(??)', ['unknown-reference a.md:3']]);
  });
});

describe('what is a formula', () => {
  test.each([
    [tex`$\text{if $x$ is} y$ and $z$`, 'markdown', [tex`\text{if $x$ is} y`, 'z']],
    [tex`\(x\) and \(\alpha\), \(see\)`, 'markdown', ['x', tex`\alpha`]],
    [tex`\(x\)`, 'markdown', []],
    [tex`\(x\)`, 'bookdown', ['x']],
    ['| $|a|$ | b |\n|-|-|\n| $P(A | B)$ | $\\|c$ |\n| $d | e$ |', 'markdown', ['|a|', 'P(A | B)', '|c']],
    ['| a | b |\n|-|-|\n| $\\|x\\|$ | c |', 'quarto', [tex`\|x\|`]],
  ])('%s in %s', async (typed, dialect, expected) => {
    const { sections, warnings } = await compose(typed, { dialect });
    const found = sections.flatMap(sectionInlines).flatMap((inline) => inline.tex ?? []);
    expect([found, warnings]).toEqual([expected, []]);
  });
});

describe('macros', () => {
  const formulasIn = async (files) => {
    const { prepared, diagnostics } = await read(files);
    return [[...formulasOf(prepared.book).values()].map(shown), diagnostics];
  };

  test('come from the preamble, what it inputs, a file, and lines of their own', async () => {
    const [formulas, diagnostics] = await formulasIn({
      'codexis.yaml': tex`macros: macros.tex
header-includes:
  - \usepackage{bm} \input{more} \input{absent}
  - text: \newcommand{\one}{1}`,
      'more.tex': tex`\def\two{2}`,
      'macros.tex': '% Operators\r\n\\DeclareMathOperator{\\three}{III}\r\n',
      'a.md': tex`# A

\newcommand{\four}[1]{
  4#1
}

$$\newcommand{\five}{5}$$

$\one \two \three \four{x} \five$`,
    });
    expect([formulas.map((text) => text.replace('\u2061', '')), diagnostics]).toEqual([['12III4x5'], []]);
  });

  test('a preamble that rebuilds a command from LaTeX’s own parts loses no formula', async () => {
    const preamble = tex`\renewcommand{\sqrt}[1]{\sbox0{#1}\usebox0}`;
    expect(await formulasIn(`---\nheader-includes: ${preamble}\n---\n\n$\\sqrt{2}$`)).toEqual([['2'], []]);
  });

  test('a fault in a file of them is a warning at its line, and the rest are kept', async () => {
    const [formulas, diagnostics] = await formulasIn({
      'a.md': '---\nmacros: m.tex\n---\n\n$\\good$',
      'm.tex': '\n\\newcommand{\\bad}[x]{1}\n\\newcommand{\\good}{2}',
    });
    expect(formulas).toEqual(['2']);
    expect(diagnostics).toMatchObject([{ code: 'bad-math', file: 'm.tex', line: 2 }]);
  });
});

describe('pages', () => {
  const MEASURE = 216;
  const small = (text) => typeset(`# One\n\n${text}`, { design: SMALL });
  const signsOf = ({ body }, sign) =>
    body.flatMap((page) => wordsIn(page.body.items)).filter(({ text }) => text === sign);

  test('a formula in the text breaks with its line, at its own size, under one tag', async () => {
    const [short, long] = [await small('So $a+b$.'), await small(`So $${sum(24)}$.`)];
    const signs = signsOf(long, '+');
    expect(new Set(signs.map(({ y }) => y)).size).toBeGreaterThan(2);
    expect(new Set(signs.map(({ size }) => size))).toEqual(new Set([signsOf(short, '+')[0].size]));
    expect(Math.max(...signs.map(({ right }) => right))).toBeLessThan(MEASURE + 0.01);
    expect(new Set(signs.map(({ tag }) => long.body[0].tags[tag]))).toMatchObject(
      new Set([expect.objectContaining({ role: 'Formula', alt: sum(24) })]),
    );
  });

  test('the parts of a formula run from left to right in a Hebrew book', async () => {
    const set = await typeset('---\nlang: he\n---\n\n# ים\n\nים $1 = 2 + 3$ סוף');
    expect(signsOf(set, '=')[0].left).toBeLessThan(signsOf(set, '+')[0].left);
  });

  test('a long display is broken clear of its number, and is not shrunk', async () => {
    const [short, long] = [
      await small('$$a=b$$'),
      await small(`$$y = ${sum(5)} = ${sum(5)} = ${sum(5)}$$ {#eq-a}`),
    ];
    const relations = signsOf(long, '=');
    expect(new Set(relations.map(({ y }) => y)).size).toBe(3);
    expect(relations[0].size).toBe(signsOf(short, '=')[0].size);
    const [number] = signsOf(long, '(1)');
    expect(number.y).toBe(relations[2].y);
    expect(Math.max(...signsOf(long, 'x').map(({ right }) => right))).toBeLessThan(number.left);
    expect(long.diagnostics).toEqual([]);
  });

  test('what cannot be broken is made to fit, with its number below and a warning if it is tiny', async () => {
    const set = await small(tex`$$\frac{${sum(20)}}{2}$$ {#eq-a}`);
    expect(Math.max(...linesOf(set.body[0]).map(({ right }) => right))).toBeLessThan(MEASURE + 0.01);
    expect(linesOf(set.body[0]).at(-1).text).toBe('(1)');
    expect(set.diagnostics).toMatchObject([{ code: 'simplified', line: 3 }]);
  });

  test('a wide matrix keeps each row on one line, and is reported when it gets small', async () => {
    const set = await small(tex`$$\begin{pmatrix} ${Array(7).fill(sum(2)).join(' & ')} \end{pmatrix}$$`);
    expect(new Set([...signsOf(set, '+'), ...signsOf(set, 'x')].map(({ y }) => y)).size).toBe(1);
    expect(set.diagnostics).toMatchObject([{ code: 'simplified', line: 3 }]);
  });

  test('a relation that ends a row stays with it', async () => {
    const set = await small(tex`$$\frac{${sum(6)}}{2} + \frac{${sum(7)}}{2} = \\ b$$`);
    expect(signsOf(set, '=')[0].left).toBeGreaterThan(MEASURE / 2);
  });

  test('a derivation longer than a page goes on to the next', async () => {
    const rows = Array.from({ length: 20 }, (_, index) => `a &= ${index}`).join(' \\\\\n');
    const set = await small(`\\begin{align}\n${rows}\n\\end{align}`);
    expect(set.body.length).toBeGreaterThan(1);
    expect([signsOf(set, '=').length, signsOf(set, '(20)').length, set.diagnostics]).toEqual([20, 1, []]);
  });

  test('colour and strokes reach the page, and other scripts take a text font', async () => {
    const { body } = await small(tex`$\textcolor{red}{x} \cancel{y} \text{ים}$`);
    const texts = itemsOf(body[0], 'text');
    expect(texts.find(({ words }) => words[0].text === 'x').color).toBe('#ff0000');
    expect(texts.find(({ words }) => words[0].text === 'ים').words[0].face).toBe('hebrew');
    expect(itemsOf(body[0], 'polygon')).toHaveLength(1);
  });
});

describeWith(['pdftotext'], 'a PDF', () => {
  test('can be searched for a formula', async () => {
    const { path } = await render(pdf, await preparedBook(tex`So $y = \max(a, b) + \alpha \in \mathbb{R}$.`));
    expect((await pdfText(path)).replaceAll(' ', '')).toContain('y=max(a,b)+α∈ℝ');
  });
});

test('the picture of a long formula is broken to the width of an e-reader', async () => {
  const prepared = await preparedBook(`$$y = ${sum(20)}$$`);
  const { widthEm, heightEm } = await mathImage(
    [...formulasOf(prepared.book).values()][0],
    resourcesOf(prepared),
  );
  expect(widthEm).toBeLessThan(22.5);
  expect(heightEm).toBeGreaterThan(3);
});

test.each([
  ['x^2 + 1', 1, (pixel) => pixel[0] < 40],
  [tex`x^2 + \color{red}{1}`, 3, ([red, green]) => red > 200 && green < 40],
  [tex`\text{שלום} + 1`, 1, (pixel) => pixel[0] < 40],
])('the picture of %s has ink on white, in %i channels', async (formula, channels, isInk) => {
  const prepared = await preparedBook(`$$${formula}$$`);
  const made = await mathImage([...formulasOf(prepared.book).values()][0], resourcesOf(prepared));
  expect(await sharp(made.bytes).metadata()).toMatchObject({
    channels,
    width: made.width,
    height: made.height,
  });
  expect(Math.abs(made.width - made.widthEm * 48)).toBeLessThanOrEqual(1);
  const data = await sharp(made.bytes).toColourspace('srgb').raw().toBuffer();
  const pixels = Array.from({ length: data.length / 3 }, (_, at) => data.subarray(at * 3, at * 3 + 3));
  expect(pixels.filter(isInk).length).toBeGreaterThan(30);
  expect(pixels.filter((pixel) => pixel.every((value) => value === 255)).length).toBeGreaterThan(
    pixels.length / 2,
  );
});

test.each([tex`\hspace{14em}`, tex`\vphantom{\int}`])('the picture of %s is white', async (formula) => {
  const prepared = await preparedBook(`$$${formula}$$`);
  const { bytes } = await mathImage([...formulasOf(prepared.book).values()][0], resourcesOf(prepared));
  expect(new Set(await sharp(bytes).raw().toBuffer())).toEqual(new Set([255]));
});

describeWith(['chromium'], 'on a phone', () => {
  const BOOK = tex`# One

- **Sum: $f(x) = ${sum(9)}$**, and $\left( ${sum(9)} \right)$.

${ALIGN}

$$y = ${sum(20)}$$ {#eq-a}

$$\begin{pmatrix} ${sum(9).replaceAll('+', '&')} \end{pmatrix} \xrightarrow{\text{a long label}} B$$

|${' Measured |'.repeat(8)}
|${'---|'.repeat(8)}
|${' 12,345.67 |'.repeat(8)}
`;
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium(findProgram('chromium'));
  });
  afterAll(() => browser?.close());

  const documentOf = {
    html: async (prepared) => (await render(html, prepared)).path,
    async epub(prepared) {
      const files = [...unzip((await render(epub, prepared)).path)].filter(([name]) => !name.endsWith('/'));
      const [name] = files.find(([, bytes]) => bytes.includes('<math'));
      return join(folderWith(Object.fromEntries(files)), name);
    },
  };

  test.each(['html', 'epub'])('nothing in the %s is cut off, and no number is broken', async (format) => {
    const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
    await page.goto(pathToFileURL(await documentOf[format](await preparedBook(BOOK))).href);
    const found = await page.evaluate(async () => {
      await document.fonts.ready;
      const all = (selector) => [...document.querySelectorAll(selector)];
      const boxOf = (node) => node.getBoundingClientRect();
      const lineCount = (cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size;
      };
      return {
        pageWidth: document.documentElement.scrollWidth,
        font: [...document.fonts].some(
          ({ family, status }) => /Book Math/.test(family) && status === 'loaded',
        ),
        hidden: all('mi, mn, mtext').filter(
          (one) => one.textContent && !(boxOf(one).right > 0 && boxOf(one).right < 360),
        ).length,
        scrolled: all('.equation-body, math').filter((one) => one.scrollWidth > one.clientWidth + 2).length,
        rows: new Set(all('.math-number mtext').map((one) => Math.round(boxOf(one).top))).size,
        brokenNumbers: all('td').filter((cell) => lineCount(cell) > 1).length,
      };
    });
    expect(found).toEqual({
      pageWidth: 360,
      font: true,
      hidden: 0,
      scrolled: 0,
      rows: 3,
      brokenNumbers: 0,
    });
  });

  test('a wrapped row reads in order, and keeps all its words', async () => {
    const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
    const typed = tex`$$\begin{aligned} ${sum(5)} + L &= ${sum(8)} && \text{by the rule} \end{aligned}$$`;
    await page.goto(pathToFileURL(await documentOf.html(await preparedBook(typed))).href);
    const { drop, lost } = await page.evaluate(async () => {
      await document.fonts.ready;
      const token = (text) =>
        [...document.querySelectorAll('math *')].findLast((one) => one.textContent === text);
      const range = document.createRange();
      range.selectNodeContents(token('by the rule'));
      return {
        drop: token('L').getBoundingClientRect().bottom - token('=').getBoundingClientRect().bottom,
        lost: range.getClientRects().length - 1,
      };
    });
    expect([Math.abs(drop) < 8, lost]).toEqual([true, 0]);
  });
});

test('a book without formulas carries no math font', async () => {
  const { path } = await render(html, await preparedBook('# One\n\nText.'));
  expect(readFileSync(path, 'utf8')).not.toContain('Book Math');
});
