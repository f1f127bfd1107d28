import { expect, it, test } from 'vitest';
import { loadManuscript } from '../../src/manuscript/load.js';
import { compose } from '../support/compose.js';
import { describeWith, shared } from '../support/needs.js';
import { read } from '../support/read.js';

const PROSE = 'The tide went out on the Monday, and nobody asked when it was coming back.';

it.each([
  'It was **very late.',
  'It was **very **late.',
  'It was ** very ** late.',
  'It was *very *late.',
  '*It was late.',
  'It was _very _late.',
  'See [this] (https://a.example).',
  'See [the map](https://a.example/a b c.',
  'A word {.smallcaps} here.',
  '{: .lead}',
  'Built {{ site.time }} ago.',
  '{{< youtube abc >}}',
  'A [b]bold[/b] word.',
  'See :doc:`tides`.',
  '.. note:: Mind.',
  'So $$ x.',
  'layout: post\ndraft: true',
  'mood:: grim',
  'He left %% check this',
  'He left {>>why',
  'He left ++too soon++ then.',
  'Chapter <$n>',
  '{渡船|とせん}は',
  '｜霧《きり》が',
  'a | b\n|---|---|---|',
  'I don`t know and can`t say.',
  '<figure><figcaption>The `main` function</figcaption></figure>',
  '<p>It was _very_ late.</p>',
  '<p>It was late.[^1]</p>',
  '<p>Take $x^2$ of it.</p>',
  '<small>\nSee [the map](map.md).\n</small>',
])('%j is reported', async (markdown) => {
  const { warnings } = await compose(`First.\n\n${markdown}`);
  expect(warnings).toEqual([expect.stringMatching(/^stray-markup a.md:[34]$/)]);
});

it.each([
  'It cost $5, or $$$ with a horse, and 2 * 3 * 4 = 2**3 * 3.',
  'Oh f*** it, the d**n thing, said Mr. B***.',
  'The compass.*\n\n*It hangs in the cabin.',
  'He [sic] wrote (twice) to Mr. ____ about {a, b} and snake_case_names.',
  'Write to @ann, or <small>set `a` to _b_</small> in __init__ and /^[^a]/.',
  'Dear Ann: yes.\nLater: no.',
  'Use `**bold**`, `{{ a }}` and $a_{i}^{*}$.',
  String.raw`It was \*\*very\*\* \{{ late }}.`,
  '> [!NOTE]\n> - [ ] Wind it',
  '    let tide = height(now); // The tide is read once in each hour, and kept.',
  `\`\`\`\n${PROSE}\n\`\`\``,
])('%j is not', async (markdown) => {
  expect((await compose(markdown)).warnings).toEqual([]);
});

it('reports a citation that HTML keeps from being read, and no other', async () => {
  const top = '---\nreferences: [{ id: marsh, type: book, title: Tides }]\n---\n\n';
  const { diagnostics } = await read(
    `${top}As [@marsh] and \\@marsh.\n\n<p>By @ann.</p>\n\n<p>So (@marsh).</p>`,
  );
  expect(diagnostics.filter(({ code }) => code === 'stray-markup')).toMatchObject([{ line: 9 }]);
});

it('names the line, in a note or a cell too', async () => {
  const { warnings } = await compose('a\nb **c[^n]\n\n| h |\n|---|\n| {{ d }} |\n\n[^n]: e ~~f');
  expect(warnings.toSorted()).toEqual([2, 6, 8].map((line) => `stray-markup a.md:${line}`));
});

it.each([
  `\t${PROSE}`,
  '\t"Wait," she said.',
  `~~~\n${PROSE}\n~~~`,
  `\`\`\`js\nrun();\n\n# Next\n\n${PROSE}\n`,
])('prose that became code is reported in %j', async (markdown) => {
  expect((await compose(`First.\n\n${markdown}`)).warnings).toEqual(['prose-as-code a.md:3']);
});

describeWith(['../shared'], 'real books', () => {
  test.each(['hamlet.md', 'moby-dick.md', 'pride-and-prejudice.md', 'nomicon', 'command-line/README-ja.md'])(
    '%s has no stray markup, and needs no guess at its structure',
    async (name) => {
      const { diagnostics } = await loadManuscript(shared('corpus', name), {});
      const codes = ['stray-markup', 'prose-as-code', 'editor-marks', 'assumed-structure'];
      expect(diagnostics.filter(({ code }) => codes.includes(code))).toEqual([]);
    },
  );
});
