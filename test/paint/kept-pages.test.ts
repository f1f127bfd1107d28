import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { digest } from '../../src/book/digest.js';
import { pdf } from '../../src/formats/pdf/format.js';
import { print } from '../../src/formats/print/format.js';
import { PageContent } from '../../src/paint/pdf/content.js';
import { picture } from '../support/random-book.js';
import { editionOf } from '../support/read.js';
import { render } from '../support/render.js';

const painting = vi.spyOn(PageContent.prototype, 'paint');
afterAll(() => painting.mockRestore());

const prose = (sentences) => 'The tide rose and the tide fell. '.repeat(sentences);

const book = ({ word = 'out', first = 100, third = 100, author = 'Writer', settings = '' } = {}) => ({
  'codexis.yaml': `title: Tides\nauthor: ${author}\nrunning-heads: { left: author }\n${settings}\n`,
  'a.md': [
    `# Ebb\n\nIt went, ${word}. ${prose(first)}`,
    `# Slack\n\n${prose(200)}[Later](#neap), on page [](#neap){.page}.[^a] [Moon]{.index}\n\n${prose(200)}`,
    `[^a]: See <https://example.com>.`,
    `# Flood\n\n$x^2$\n\n![A dot](p.svg)\n\n${prose(third)}`,
    `# Neap\n\n[Sun]{.index} ${prose(400)}`,
    '```js\nconst tide = 1;\n```\n',
  ].join('\n\n'),
  'p.svg': picture(20, 20),
});

describe.each([pdf, print])('after an edit, $name', (format) => {
  async function build(files, kept) {
    painting.mockClear();
    const { path, pages } = await render(format, await editionOf(files), { kept });
    return { hash: digest(readFileSync(path)), pages, painted: painting.mock.calls.length };
  }

  test('paints few pages again', async () => {
    const kept = new Map();
    const cold = await build(book(), kept);
    expect(cold.painted).toBe(cold.pages);
    expect((await build(book({ word: 'out, out' }), kept)).painted).toBeLessThan(cold.pages / 2);
  });

  test.each([
    ['a word', { word: 'out, out' }],
    ['a word with letters that the book lacked', { word: 'QZ' }],
    ['the side that later chapters start on', { first: 170 }],
    ['later folios, but not their sides', { first: 240 }],
    ['only the page that a reference names', { third: 240 }],
    ['the running heads', { author: 'Writer Writer' }],
    ['the bleed', { settings: 'print: { bleed: true }' }],
    ['the ink', { settings: 'print: { color: true }' }],
  ])('has the bytes of a cold build, when the edit changes %s', async (_, edit) => {
    const kept = new Map();
    await build(book(), kept);
    expect((await build(book(edit), kept)).hash).toBe((await build(book(edit))).hash);
  });
});
