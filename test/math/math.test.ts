import { readFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { mathFace } from '../../src/fonts/math-face.js';
import { MathLayout } from '../../src/math/layout.js';
import { mathToSvg, withAllInk } from '../../src/math/picture.js';
import { TexReader } from '../../src/math/reader.js';
import { withNumbers } from '../../src/math/slots.js';
import { definesSomething } from '../../src/math/tex/defines.js';
import { DEFINITIONS } from '../../src/math/tex/definitions.js';

const tex = String.raw;
const read = (typed, display = false) => new TexReader().read(typed, display);
const mathml = (typed, display = false) => withNumbers(read(typed, display).mathml, ['1', '2', '3'], ['9']);
const letters = (typed) => mathml(typed).replace(/<[^>]*>/g, '');
const layout = new MathLayout(mathFace(), (text) => text.length / 2);
const draw = (typed) => layout.whole(mathml(typed, true), Infinity);
const reading = ({ marks }) => marks.map(({ text = '' }) => text).join('');

describe('reading', () => {
  test('TeX becomes MathML with its namespace', () => {
    expect(mathml('x')).toBe('<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi></math>');
    expect(mathml('a<b', true)).toMatch(/display="block".*&lt;/);
  });

  test.each([
    [tex`\mathbb{RA}\mathcal{L}\mathbf{x2}\mathfrak{g}`, 'ℝ𝔸ℒ𝐱𝟐𝔤'],
    [tex`\bm{v}\mathbbm{1}\mbox{if}`, '𝒗𝟙if'],
    [tex`\ce{H2O}`, 'H2O'],
    [tex`\text{max_size}\mbox{a^b}_1`, 'max_sizea^b1'],
    [tex`a^\*`, 'a∗'],
    [tex`\DeclareMathOperator{\tr}{trace}\tr`, 'trace'],
    [tex`a\not\equiv b`, 'a≢b'],
    [tex`\sum_\limits{i}`, '∑i'],
    [tex`x\char"0 \unicode{1}`, 'x'],
  ])('%s has the characters %s', (typed, characters) => {
    expect(letters(typed).replace(/A(?=2)/, '')).toBe(characters);
  });

  test('a macro’s script is not printed as a sign in text', () => {
    expect(read(tex`\text{4\textsuperscript{th}}`).mathml ?? '').not.toContain('^');
  });

  test('a named colour is given by its number, and what is no colour is reported', () => {
    expect(mathml(tex`\textcolor{orange}{x}`)).toContain('mathcolor="#ffa500"');
    expect(read(tex`\textcolor{constructor}{x}`).warnings).toEqual([expect.stringContaining('not a colour')]);
  });

  test('a macro holds for the rest of its book only, and a new meaning replaces what was read', () => {
    const [first, second] = [new TexReader(), new TexReader()];
    first.define(tex`\usepackage{bm} \newcommand{\half}{\frac12}`);
    expect(first.read(tex`\half`, false).mathml).toContain('<mfrac>');
    expect(second.read(tex`\half`, false).problem).toContain('\\half');
    first.read(tex`\renewcommand{\half}{h}`, false);
    expect(first.read(tex`\half`, false).mathml).not.toContain('<mfrac>');
  });

  test('a formula that is repeated is read once', () => {
    const reader = new TexReader();
    expect(reader.read('x^2', false)).toBe(reader.read('x^2', false));
  });

  test.each([
    [tex`\frac{a`, /closing brace/],
    [tex`\href{https://example.com}{a}`, /\\href/],
    [tex`\def\a{\a}\a`, /calls itself/],
    [`${'{'.repeat(8000)}x${'}'.repeat(8000)}`, /nests too deeply/],
  ])('says what is wrong with bad TeX %#', (typed, problem) => {
    expect(read(typed).problem).toMatch(problem);
  });

  test('TeX cannot give MathML a link or a style', () => {
    expect(mathml(tex`\mmlToken{mi}[href="https://example.com" style="color:red"]{a}`)).not.toMatch(
      /href|red/,
    );
  });
});

describe('layout', () => {
  test('a drawing stands on its baseline', () => {
    expect(draw('x').descent).toBeLessThan(0.02);
    expect(draw('x').ascent).toBeCloseTo(0.48, 1);
    expect(draw(tex`\frac{x}{y}`).descent).toBeGreaterThan(0.5);
  });

  // In eighteenths of an em, from chapter 18 of The TeXbook.
  test.each([
    ['1=2', '1{=}2', 10],
    ['1+2', '1{+}2', 8],
    ['1=-2', '1={-}2', 0],
    ['1,2', '1{,}2', 3],
    [tex`1=\max(2)`, tex`1{=}\mathrm{max}(2)`, 10],
    [tex`1+\min(2)`, tex`1{+}\mathrm{min}(2)`, 8],
    [tex`1\log 2`, tex`1\mathrm{log}2`, 6],
    ['x_{1+2}', 'x_{1{+}2}', 0],
  ])('%s is spaced as by TeX', (spaced, bare, space) => {
    expect(18 * (draw(spaced).width - draw(bare).width)).toBeCloseTo(space, 1);
  });

  test('a word in a script that the math font lacks is left whole to a text font', () => {
    const { marks } = draw(tex`v_{\text{מהירות גבוהה}}`);
    expect(marks.filter(({ kind }) => kind === 'text').map(({ text }) => text)).toEqual(['מהירות גבוהה']);
  });

  test('the MathML 3 of a stored Book is still set', () => {
    const stored = `<math xmlns="http://www.w3.org/1998/Math/MathML" display="block"><!-- a -->
      <mtable columnalign='right left' columnspacing="0em"><mtr>
        <mtd><mrow class="MJX-TeXAtom-ORD"><mi mathvariant="bold">x</mi></mrow></mtd>
        <mtd><mi/><mo> &lt; </mo><mi>&#x3B1;</mi></mtd></mtr></mtable></math>`;
    expect(reading(layout.whole(stored, Infinity))).toBe('𝐱<α');
  });

  test('a formula in the text parts after its relations and sums, but not inside a group', () => {
    const parts = layout.inline(mathml('a=b+{c+d}'), Infinity);
    expect(parts.map(({ drawing }) => reading(drawing))).toEqual(['a=', 'b+', 'c+d']);
  });

  test('a long display breaks before its relations, which stand under each other', () => {
    const lines = layout.display(mathml('y=a+b+c+d=e+f+g+h=i+j+k+l', true), 10);
    expect(lines.map(({ drawing }) => reading(drawing))).toEqual(['y=a+b+c+d', '=e+f+g+h', '=i+j+k+l']);
    const places = lines.map(({ drawing }) => drawing.marks.find(({ text }) => text === '=').x.toFixed(3));
    expect(new Set(places).size).toBe(1);
  });

  test('mod keeps its spaces in a script', () => {
    const { marks } = draw(tex`x^{n \bmod p}`);
    const gap = (typed) => marks.at(-1).x - draw(typed).marks.at(-1).x;
    expect(gap(tex`x^{n \mathrm{mod} p}`)).toBeGreaterThan(0.3);
  });

  test('a long display is broken between its factors, sooner than at a condition deep in brackets', () => {
    const typed = tex`L(a) = \sum_t \sum_k w_k(s) D\left(p(x \mid s) \| q(x \mid s)\right)`;
    const lines = layout.display(mathml(typed, true), 13).map(({ drawing }) => reading(drawing));
    expect(lines.length).toBeGreaterThan(1);
    expect(lines.filter((line) => line.startsWith('∣'))).toEqual([]);
  });

  test('each of 200 varied formulas is well-formed, and fits a narrow page without shrinking', () => {
    const formulas = readFileSync(new URL('formulas.txt', import.meta.url), 'utf8')
      .trim()
      .split('\n');
    expect(formulas).toHaveLength(200);
    for (const typed of formulas) {
      const written = mathml(typed, true);
      expect(parseXml(written).root.name).toBe('math');
      const [{ drawing }] = layout.display(written, 26);
      expect(drawing.width, typed).toSatisfy((width) => width > 0 && width < 26.001);
    }
  });

  test.each([
    tex`\begin{pmatrix}a\\b\\c\\d\\e\\f\end{pmatrix}`,
    tex`\xrightarrow{abcdefghijkl}`,
    tex`\overline{ABC}`,
    tex`f\cancel{x}`,
    tex`\left|\frac{\frac ab}{\frac cd}\right|`,
  ])('the ink of %s fills its picture and stays in it', async (typed) => {
    const drawing = withAllInk(draw(typed), mathFace());
    const { width, ascent, descent } = drawing;
    const marks = drawing.marks.map((mark) => ({ ...mark, x: mark.x + 2 }));
    const roomy = { marks, width: width + 4, ascent: ascent + 2, descent: descent + 2 };
    const { info } = await sharp(Buffer.from(mathToSvg(roomy, mathFace(), 100)))
      .trim()
      .toBuffer({ resolveWithObject: true });
    for (const share of [info.width / 100 / width, info.height / 100 / (ascent + descent)])
      expect(share).toSatisfy((value) => value > 0.7 && value < 1.05);
  });
});

test('a formula is laid out the same whatever was laid out before it', () => {
  const contexts = [
    tex`x_i + \color{red} x_i + \sqrt{x_i} + \frac{x_i}{2} + e^{x_i} + {\large x_i} + \mathbf{x_i}`,
    tex`\sum_i x^2 + \overline{x^2} + \textstyle \sum_i \left( \frac{a}{b} \right) (a) \text{ if } \tiny \text{ if }`,
  ];
  const typed = readFileSync(new URL('formulas.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const formulas = [...contexts, ...typed].flatMap((one) => [mathml(one), mathml(one, true)]);
  const shared = new MathLayout(mathFace());
  for (const formula of formulas) {
    // Nothing is shared from a source that the parser does not know for a common one.
    const unshared = formula.replace(/<\/(m\w+)>/g, '</$1 >');
    expect(shared.display(formula, 12), formula).toEqual(new MathLayout(mathFace()).display(unshared, 12));
  }
});

test('every command that defines something is known for one without the parser', () => {
  expect(Object.keys(DEFINITIONS).filter((name) => !definesSomething(`\\${name}{`))).toEqual([]);
  expect(definesSomething(tex`\left( \deg \defeq \let@token \right)`)).toBe(false);
});

test('a preamble that clears a sign for a package leaves it standing, and may still redefine it', () => {
  const reader = new TexReader();
  reader.define(
    tex`\let\div\relax \let\own=\relax \let\Re\relax \DeclareMathOperator{\Re}{Re} \usepackage{physics}`,
  );
  expect(reader.read(tex`1 \div \own 2 + \Re 3`, false).mathml.replace(/<.*?>|[\s\u2061]/g, '')).toBe(
    '1÷2+Re3',
  );
});

test.each([
  [tex`\Hat{x} \mathbbmss{1} \hm{y}`, tex`\hat{x} \mathbb{1} \boldsymbol{y}`],
  [tex`\smashoperator[r]{\sum_{i}} n\textsuperscript{th}`, tex`\mathop{\sum_{i}} n{}^{\text{th}}`],
])('%s is %s', (typed, plain) => {
  expect(read(typed).mathml).toEqual(expect.stringContaining('<m'));
  expect(read(typed).mathml).toBe(read(plain).mathml);
});
