import { describe, expect, it } from 'vitest';
import { CONTENT_CODES } from '../../src/diagnostics/codes.js';
import { foldRepeats } from '../../src/diagnostics/fold.js';
import { brokenInvariants, compose, sketch } from '../support/compose.js';

/** The code, Markdown that provokes it once, the line, and what is left of the text. */
const FAULTS = [
  ['dead-link', 'a `b\nc`\nd [e](#none)', 3, 'd e)'],
  ['dead-link', '[e](other.md)', 1, 'paragraph(e)'],
  ['dead-link', '[[Other note|e]]', 1, 'paragraph(e)'],
  ['dead-link', '[e](https://a..b/)', 1, 'paragraph(e)'],
  ['dead-link', '[e](http://)', 1, 'paragraph(e)'],
  ['dead-link', 'a\n[the text][none]', 2, '[the text][none]'],
  ['dead-link', '| a |\n|---|\n| b |\n| [e](#none) |', 4, 'paragraph(e)'],
  ['unsafe-link', '[e](javascript:alert(1))', 1, 'paragraph(e)'],
  ['unsafe-link', '<p>a\n<a href="java&#10;script:x">e</a></p>', 2, 'paragraph(a\ne)'],
  ['unknown-reference', 'a\nsee @fig-none.', 2, 'see @fig-none.'],
  ['unknown-reference', 'So [see @smith04, p. 3].', 1, '[see @smith04, p. 3]'],
  [
    'unknown-citation',
    'a\nb [@none]',
    2,
    'b [@none]',
    { bibliography: { works: new Map(), uncited: [], formatter: { expect() {} } } },
  ],
  ['duplicate-id', '[a]{#x}\n\n[b]{#x}', 3, 'b)'],
  ['undefined-note', 'a\nb[^none]', 2, 'b[^none]'],
  ['unused-note', 'a\n\n[^x]: b', 3, 'paragraph(a)'],
  ['unused-note', 'a[^x]\n\n[^x]: b\n[^x]: c', 4, 'note-reference'],
  ['bad-math', 'a\n$\\nothing{b}$', 2, 'inline-code(\\nothing{b})'],
  ['bad-math', '$$\n\\frac{\n$$', 1, 'code(lines=[(\\frac{)])'],
  ['unknown-tag', '<Tabs>\n\n*a*\n\n</Tabs>', 1, 'paragraph(emphasis(a))'],
  ['unknown-tag', 'a \\gloss{b {c}}', 1, 'a \\gloss{b {c}}'],
  ['unknown-tag', '+--+--+\n| a  | b | c\n+--+--+', 1, '| a  | b | c'],
  ['unknown-tag', 'a\n\n##Ebb', 3, 'paragraph(##Ebb)'],
  ['left-out', '\\vspace*{2cm}\n\na', 1, 'paragraph(a)'],
  ['left-out', 'a\n\n---\ntitle: B\ntags:\n  - c\n---\n\nb', 3, 'paragraph(a)paragraph(b)'],
  ['unknown-tag', '```plantuml\na\n```', 1, 'code('],
  ['left-out', 'a\n\n<div>\n<p>b</p>\n<script>c()</script>\n</div>', 5, 'paragraph(a)paragraph(b)'],
  ['left-out', '<iframe src="https://a.example"></iframe>\n\na', 1, 'paragraph(a)'],
  ['left-out', '<video src="a.mp4">No video</video>', 1, 'paragraph(No video)'],
  ['left-out', 'a\n\n```{=latex}\n\\vfill\n```', 4, 'paragraph(a)'],
  ['left-out', '| a |\n|---|\n| b | c |', 3, 'paragraph(b)'],
  ['unmatched-fence', '::: note\na\n\n# B\n\nb', 1, 'paragraph(a))paragraph(b)'],
  ['unmatched-fence', 'a\n\n:::', 3, 'paragraph(:::)'],
  ['bad-attribute', '[a]{lang="not a tag"}', 1, 'paragraph(a)'],
  ['bad-attribute', '![a](p.png){width=wide}', 1, 'alt=a)'],
  ['bad-attribute', '![a]()', 1, 'paragraph(a'],
  ['control-character', 'a\nb\u0007c', 2, 'bc'],
  ['missing-alt', 'a\nb ![](p.png)', 2, 'image('],
  ['skipped-heading', '# A\n\n### b\n\n# C', 3, 'level=3'],
  ['unknown-condition', 'a\n[b]{except="kindel"}', 2, 'b'],
  ['stray-markup', 'a\nb **c', 2, 'b **c'],
  ['prose-as-code', 'a\n\n    The tide went out on the Monday and stayed out.', 3, 'code('],
  ['editor-marks', 'a {--b --}c', 1, 'paragraph(a c)'],
  ['assumed-structure', '1945. It ended.', 1, 'paragraph(1945. It ended.)'],
  ['assumed-line-breaks', 'The boats\nLie down\nAlong\nThe quay.', 1, 'line-break'],
];

describe('what cannot be set', () => {
  it.each(FAULTS)('is reported as %s: %j', async (code, markdown, line, kept, settings = {}) => {
    const book = await compose(markdown, settings);
    expect(book.warnings).toEqual([`${code} a.md:${line}`]);
    expect(sketch(book.blocks)).toContain(kept);
    expect(brokenInvariants(book)).toEqual([]);
  });

  it('has an example here for every code', () => {
    expect(new Set(FAULTS.map(([code]) => code))).toEqual(new Set(Object.keys(CONTENT_CODES)));
  });

  it('is reported once for each kind of tag', async () => {
    const { diagnostics } = await compose('<x-a>a</x-a>\n<x-a>b</x-a> <x-b>c</x-b>');
    expect(foldRepeats(diagnostics).map(({ line, repeats }) => [line, repeats])).toEqual([
      [1, [{ file: 'a.md', line: 2 }]],
      [2, undefined],
    ]);
  });
});

describe('nesting', () => {
  const NESTINGS = {
    quotations: (depth) => `${'>'.repeat(depth)} deep`,
    lists: (depth) => `${'- '.repeat(depth)}deep`,
    divisions: (depth) => `${'::: a\n'.repeat(depth)}deep\n${':::\n'.repeat(depth)}`,
    tags: (depth) => `${'<div>'.repeat(depth)}deep`,
    emphasis: (depth) => `${'**'.repeat(depth)}deep${'**'.repeat(depth)}`,
    spans: (depth) => `${'['.repeat(depth)}deep${']{.a}'.repeat(depth)}`,
  };

  it.each(Object.keys(NESTINGS))('of %s is read to 100 levels and refused beyond', async (kind) => {
    const allowed = await compose(NESTINGS[kind](100));
    expect(allowed.warnings).toEqual([]);
    expect(sketch(allowed.blocks)).toContain('deep');
    expect((await compose(NESTINGS[kind](101))).warnings).toEqual([expect.stringMatching(/^limit-exceeded/)]);
  });

  it.each(['quotations', 'lists', 'divisions', 'tags', 'emphasis'])(
    'of %s by the ten thousand is refused',
    async (kind) => {
      expect((await compose(NESTINGS[kind](20_000))).warnings).toEqual([
        expect.stringMatching(/^limit-exceeded/),
      ]);
    },
  );
});
