// A Book that is written as `docx` and read again is the same Book, for all that Word has a way to say.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { docx } from '../../src/formats/docx/format.js';
import { diagram } from '../support/pictures.js';
import { preparedBook, read } from '../support/read.js';
import { render } from '../support/render.js';
import { meaningOf } from './books.js';

const PNG = await diagram().png().toBuffer();

const list = (arbitrary, maxLength) => fc.array(arbitrary, { minLength: 1, maxLength });
const words = list(
  fc.constantFrom('tide', 'Quay', 'naïve', '“so”', 'a\\<b', 'R&D', 'x\\*y', '1805', 'it’s', 'end.'),
  6,
).map((all) => `ebb ${all.join(' ')} salt`);
/** Markup with plain words on both sides, since Word does not record which of two styles with one extent is inside. */
const mixed = (inline) =>
  fc
    .array(fc.tuple(inline, words), { maxLength: 2 })
    .chain((pairs) => words.map((first) => [first, ...pairs.flat()].join(' ')));

const STYLES = [
  '*_*',
  '**_**',
  '~~_~~',
  '<u>_</u>',
  '<sup>_</sup>',
  '==_==',
  '[_]{.smallcaps}',
  '[_]{.aside}',
  '[_](https://example.org/?a=1&b=2)',
  '[_](#first)',
];
const LEAVES = [
  '`a <b>  c`',
  '<kbd>Esc</kbd>',
  '[oui]{lang=fr}',
  '$x^{2}$',
  '$(a+b)^{2}+|c|$',
  '$\\frac{a}{\\beta}$',
  '![dot](dot.png){width=9pt}',
];
const styled = (styles, inner) =>
  fc.constantFrom(...styles).chain((style) => inner(style).map((text) => style.replace('_', () => text)));
const leaf = fc.constantFrom(...LEAVES);
const markup = fc.oneof(
  leaf,
  styled(STYLES, (outer) =>
    mixed(
      styled(
        STYLES.slice(0, 7).filter((style) => style !== outer),
        () => words,
      ),
    ),
  ),
);
const line = mixed(markup);
const prose = mixed(
  fc.oneof(
    { weight: 5, arbitrary: markup },
    line.map((text) => `ebb^[${text}]`),
    fc.constant('a\\\nb'),
  ),
);

const indent = (text, first, rest = first) => first + text.replaceAll('\n', `\n${rest}`);
/** Each block follows a paragraph, as Word has no way to part two quotations or two poems that touch. */
const passage = (block, most) =>
  fc
    .array(fc.tuple(block, prose), { maxLength: most })
    .chain((pairs) => prose.map((first) => [first, ...pairs.flat()].join('\n\n')));

const { inner } = fc.letrec((tie) => ({
  passage: passage(tie('inner'), 1),
  inner: fc.oneof(
    { maxDepth: 2 },
    prose,
    fc.constant('```\nif (a < b) {\n\n\treturn "c";\n}\n```'),
    fc.constant('$$\\sum_{i=0}^{n}x_{i}$$'),
    list(list(fc.tuple(fc.nat(4), line), 3), 3).map((stanzas) =>
      stanzas
        .map((lines) => lines.map(([spaces, text]) => `| ${' '.repeat(spaces)}${text}`).join('\n'))
        .join('\n|\n'),
    ),
    fc
      .tuple(fc.constantFrom('-  ', '1. ', '7. ', 'a) '), list(tie('passage'), 3))
      .map(([marker, items]) => items.map((item) => indent(item, marker, '   ')).join('\n\n')),
    list(fc.tuple(fc.constantFrom('[ ]', '[x]'), line), 3).map((items) =>
      items.map((item) => `- ${item.join(' ')}`).join('\n'),
    ),
    tie('passage').map((text) => indent(text, '> ')),
    fc
      .tuple(fc.constantFrom('| a | b |\n|:-:|--:|', '| a | b |\n|---|---|'), list(fc.tuple(line, words), 3))
      .map(([head, rows]) => [head, ...rows.map((row) => `| ${row.join(' | ')} |`)].join('\n')),
  ),
}));

const block = fc.oneof(
  { weight: 8, arbitrary: inner },
  words.map((text) => `## ${text} *flood*`),
  fc.constantFrom(
    '* * *',
    '\\newpage',
    '**A Subhead**',
    '$$x=1\\tag{3}$$',
    '<table><tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d</table>',
  ),
  fc
    .tuple(words, fc.integer({ min: 30, max: 90 }))
    .map(([text, width]) => `![${text}](dot.png){width=${width}%}`),
  fc.tuple(prose, words).map(([text, who]) => `${indent(text, '> ')}\n>\n> — ${who}`),
  fc
    .tuple(fc.constantFrom('note', 'warning'), passage(inner, 1))
    .map(([tone, text]) => `::: ${tone}\n${text}\n:::`),
  list(prose, 2).map((texts) => `::: whisper\n${texts.join('\n\n')}\n:::`),
  fc.tuple(words, line).map(([term, text]) => `${term}\n: ${text}`),
);

const manuscript = fc
  .record({
    theme: fc.constantFrom('novel', 'technical', 'large-print'),
    subtitle: fc.option(words, { nil: undefined }),
    front: fc.subarray(['::: dedication\nFor Ann\n:::', '# Preface\n\nFirst.', '# Part One {.part}']),
    chapters: list(passage(block, 4), 3),
    back: fc.subarray(['# Acknowledgements\n\nThanks.']),
  })
  .map(({ theme, subtitle, front, chapters, back }) => {
    const settings = JSON.stringify({
      title: 'Tides & \\*Time\\*',
      subtitle,
      author: ['Ann Quay', 'B. Mole'],
      lang: 'en-GB',
      theme,
    });
    const body = chapters.map(
      (text, index) => `# Chapter ${index + 1}: Ebb${index === 0 ? ' {#first}' : ''}\n\n${text}`,
    );
    return [`---\n${settings}\n---`, ...front, ...body, ...back].join('\n\n');
  });

/** A picture is made again for Word, and so has another hash. */
const comparable = (book) =>
  JSON.parse(JSON.stringify(meaningOf(book)), (key, value) => (key === 'asset' ? undefined : value));

test('a generated Book is the same after a trip through docx', { timeout: 300_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(manuscript, async (markdown) => {
      const first = await preparedBook({ 'book.md': markdown, 'dot.png': PNG });
      const { path } = await render(docx, first);
      const { book } = await preparedBook({ 'book.docx': readFileSync(path) });
      expect(book.metadata).toEqual(first.book.metadata);
      expect(comparable(book)).toEqual(comparable(first.book));
    }),
    {
      seed: Number(process.env.FUZZ_SEED ?? 16),
      numRuns: Number(process.env.FUZZ_RUNS ?? 30),
      endOnFailure: !process.env.SHRINK,
    },
  );
});

test('a reference to a table comes back without a warning', async () => {
  const prepared = await preparedBook(
    '# A\n\nSee @tbl-x.\n\n|a|\n|-|\n|b|\n\n: Tides {#tbl-x}\n\n# B\n\nEnd.',
  );
  const { diagnostics } = await read({ 'a.docx': readFileSync((await render(docx, prepared)).path) });
  expect(diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
});
