import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawMath } from '../../src/math/draw.js';
import { texReader } from '../../src/math/mathml.js';
import { mathToSvg } from '../../src/math/svg.js';

const mathml = (tex, display = false) => texReader()(tex, display).mathml;
const draw = (tex) => drawMath(mathml(tex, true));

test('TeX becomes MathML with its namespace', () => {
  expect(mathml('a<b')).toBe(
    '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>a</mi><mo>&lt;</mo><mi>b</mi></math>',
  );
  expect(mathml('x', true)).toContain('display="block"');
});

test('styled letters are their own characters, since browsers ignore mathvariant', () => {
  const text = mathml(String.raw`\mathbb{RA}\mathcal{L}\mathbf{x2}\mathfrak{g}`).replace(/<[^>]*>/g, '');
  expect(text).toBe('ℝ𝔸ℒ𝐱𝟐𝔤');
});

test('a named colour is given by its number, and what is no colour is left out', () => {
  expect(mathml(String.raw`\textcolor{orange}{x}`)).toContain('<mstyle mathcolor="#ffa500">');
  expect(mathml(String.raw`\textcolor{constructor}{x}`)).toContain('<mstyle><mi>x</mi>');
});

test('a tag is a cell, and lines are rows', () => {
  expect(mathml(String.raw`E \tag{7}`, true)).toMatch(/<mtr>.*E.*\(7\).*<\/mtr>/);
  expect(mathml(String.raw`a \\ b`, true).match(/<mtr>/g)).toHaveLength(2);
});

test('a macro holds for the rest of its book only', () => {
  const [first, second] = [texReader(), texReader()];
  first(String.raw`\newcommand{\half}{\frac12}`, false);
  expect(first(String.raw`\half`, false).mathml).toContain('<mfrac>');
  expect(second(String.raw`\half`, false).problem).toContain('\\half');
});

test.each([
  [String.raw`\frac{a`, /close brace/],
  [String.raw`\href{javascript:x()}{a}`, /Undefined control sequence/],
  [String.raw`\def\a{\a}\a`, /recursive/],
  [`${'{'.repeat(8000)}x${'}'.repeat(8000)}`, /./],
])('says what is wrong with bad TeX %#', (tex, problem) => {
  expect(texReader()(tex, false).problem).toMatch(problem);
});

test('TeX cannot give MathML a link or a style', () => {
  expect(mathml(String.raw`\mmlToken{mi}[href="javascript:x()" style="color:red"]{a}`)).toContain(
    '<mi>a</mi>',
  );
});

test('a drawing stands on its baseline', () => {
  expect(draw('x').descent).toBeLessThan(0.02);
  expect(draw('x').ascent).toBeCloseTo(0.44, 1);
  expect(draw(String.raw`\frac{x}{y}`).descent).toBeGreaterThan(0.5);
});

test('a word in a script that the math font lacks is left whole to a text font', () => {
  expect(draw(String.raw`v_{\text{ср знач}}`).texts.map(({ text }) => text)).toEqual(['ср', 'знач']);
});

test.each([
  String.raw`\begin{pmatrix}a\\b\\c\\d\\e\\f\end{pmatrix}`,
  String.raw`\xrightarrow{abcdefghijkl}`,
  String.raw`\overline{ABC}`,
  String.raw`\left|\frac{\frac ab}{\frac cd}\right|`,
])('the ink of %s fills its box and stays in it', async (tex) => {
  const drawing = draw(tex);
  const roomy = {
    ...drawing,
    width: drawing.width + 4,
    ascent: drawing.ascent + 2,
    descent: drawing.descent + 2,
  };
  const { info } = await sharp(Buffer.from(mathToSvg(roomy, 50)))
    .trim()
    .toBuffer({ resolveWithObject: true });
  expect(info.width / 50 / drawing.width).toSatisfy((share) => share > 0.7 && share < 1.03);
  expect(info.height / 50 / (drawing.ascent + drawing.descent)).toSatisfy(
    (share) => share > 0.7 && share < 1.03,
  );
});
