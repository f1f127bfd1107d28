import fc from 'fast-check';
import { expect, it } from 'vitest';
import { flatten, itemsOf, linesOf, typesetPrepared, wordsIn } from '../../support/layout.js';
import { randomBook } from '../../support/random-book.js';
import { preparedBook } from '../../support/read.js';

const options = fc.record({
  theme: fc.constantFrom('novel', 'technical', 'large-print'),
  medium: fc.constantFrom('screen', 'print'),
  design: fc.record({
    notes: fc.constantFrom('footnotes', 'footnotes', 'endnotes'),
    contentsDepth: fc.constant(2),
  }),
});

const TOKEN = /^[bfnlrtu]\d+x/;
const isIndex = (page) => page.tags.some(({ role }) => role === 'Index');

/** Each generated word of the body's pages, with the page that it is on. */
function placedWords({ body }) {
  return body
    .filter((page) => !isIndex(page))
    .flatMap((page) =>
      wordsIn(page.body.items)
        // The notes at the back repeat each chapter's title.
        .filter(({ text }) => TOKEN.test(text) && (page.section || text.startsWith('n')))
        .map(({ text }) => ({ word: TOKEN.exec(text)[0], page })),
    );
}

function expectEveryWordOnceInOrder({ words }, placed) {
  for (const stream of 'bfnlrtu') {
    const own = (word) => word.startsWith(stream);
    expect(placed.map(({ word }) => word).filter(own)).toEqual(words.filter(own));
  }
}

function expectAllInsideTheBlock({ pages, design }) {
  const hang = design.fontSize / 4;
  const outside = pages.flatMap((page) => {
    const { width, height } = page.block;
    const boxes = [...itemsOf(page, 'image'), ...itemsOf(page, 'rectangle')];
    return [
      ...wordsIn(page.body.items).filter(
        ({ left, right, y, size }) => left < -hang || right > width + hang || y < size / 2 || y > height,
      ),
      ...boxes.filter(
        (box) =>
          box.x < -0.1 ||
          box.y < -0.1 ||
          box.x + box.width > width + 0.1 ||
          box.y + box.height > height + 0.1,
      ),
    ];
  });
  expect(outside).toEqual([]);
}

function expectNoWordOnAnother({ pages }) {
  for (const page of pages) {
    const words = wordsIn(page.body.items);
    const clash = (a, b) =>
      Math.abs(a.y - b.y) < a.size * 0.8 && a.left < b.right - 1 && b.left < a.right - 1;
    expect(words.filter((a, index) => words.some((b, other) => other < index && clash(a, b)))).toEqual([]);
  }
}

function expectTrueNumbers({ marks, headings }, { pages }, pageOf) {
  const contents = pages.filter((page) => page.tags.some(({ role }) => role === 'TOC'));
  const listed = contents
    .flatMap(linesOf)
    .map(({ text }) => text)
    .join(' ');
  for (const [, word, folio] of listed.matchAll(/(b\d+x)[ …|]+(\d+)\b/g)) {
    expect(pageOf.get(headings.find((words) => words.includes(word))[0]).number).toBe(Number(folio));
  }
  expect(listed).toContain(headings[0][0]);

  const index = pages.filter(isIndex).flatMap((page) => wordsIn(page.body.items));
  const entries = index.map(({ text }) => text).join('');
  for (const mark of marks) expect(entries).toMatch(new RegExp(`${mark},${pageOf.get(mark).number}(\\D|$)`));
}

function expectSoundTags({ pages }) {
  const parents = { LI: ['L'], LBody: ['LI'], TR: ['THead', 'TBody'], TD: ['TR'], TH: ['TR'], TOCI: ['TOC'] };
  let level = 0;
  for (const tags of new Set(pages.map((page) => page.tags))) {
    tags.forEach(({ role, parent }, index) => {
      expect(parent ?? -1).toBeLessThan(index);
      if (parents[role]) expect(parents[role]).toContain(tags[parent].role);
      if (!/^H\d$/.test(role)) return;
      expect(Number(role[1])).toBeLessThanOrEqual(level + 1);
      level = Number(role[1]);
    });
  }
  const ids = new Set(pages.flatMap((page) => itemsOf(page, 'destination')).map(({ id }) => id));
  const links = pages.flatMap((page) => itemsOf(page, 'link'));
  expect(links.filter(({ target }) => !ids.has(target.id))).toEqual([]);
}

it('sets any book completely, inside its pages, with true numbers, and the same from the cache', async () => {
  const property = fc.asyncProperty(randomBook, options, async (book, chosen) => {
    const prepared = await preparedBook(book.files);
    const kept = new Map();
    const layout = await typesetPrepared(prepared, { ...chosen, kept });
    const placed = placedWords(layout);
    const pageOf = new Map(placed.map(({ word, page }) => [word, page]));

    expectEveryWordOnceInOrder(book, placed);
    expectAllInsideTheBlock(layout);
    expectNoWordOnAnother(layout);
    expectTrueNumbers(book, layout, pageOf);
    expectSoundTags(layout);
    const parted = book.notes.filter(({ after, words }) => pageOf.get(after) !== pageOf.get(words[0]));
    const warned = layout.diagnostics.filter(({ message }) => message.includes('no room for these notes'));
    if (chosen.design.notes === 'footnotes') expect(parted.length > 0).toBe(warned.length > 0);
    expect(layout.diagnostics).toEqual(warned);

    const cached = await typesetPrepared(prepared, { ...chosen, kept });
    const brief = ({ kind, x, y, tag, words = [], gaps }) =>
      [kind, x, y, tag, words.map(({ glyphs }) => glyphs), gaps].join();
    const drawn = ({ pages }) => pages.map((page) => flatten(page.body.items).map(brief).join('\n'));
    expect(drawn(cached)).toEqual(drawn(layout));
  });
  await fc.assert(property, {
    seed: 1851,
    numRuns: 20,
    endOnFailure: true,
  });
}, 600_000);
