import { expect, test } from 'vitest';
import { all, htmlOf } from './outputs.js';

const CASES = [
  [String.raw`\textcolor{black}{x}`, []],
  [String.raw`\textcolor{blue}{x}`, ['#5e5eff']],
  [String.raw`\textcolor{red}{x}`, ['#ff0000']],
  [String.raw`\textcolor{red}{\frac{x}{\textcolor{black}{y}}}`, ['#ff0000', '#757575']],
  [String.raw`\colorbox{yellow}{x}`, ['#000000']],
  [String.raw`\colorbox{yellow}{\textcolor{blue}{x}} \textcolor{black}{y}`, ['#000000', '#0000ff']],
];

test('a formula’s colours can be read on a black page', async () => {
  const { text } = await htmlOf(`# One\n\n${CASES.map(([tex]) => `A $${tex}$.`).join('\n\n')}`);
  const colorsOf = (math) => all(math, '*').flatMap(({ attributes }) => attributes.mathcolor ?? []);
  expect(all(text, 'math').map(colorsOf)).toEqual(CASES.map(([, colors]) => colors));
});
