// What is opened and never closed must not take the rest of the book without a word.
import { expect, test } from 'vitest';
import { read } from '../support/read.js';

const around = (line) => read(`# Chapter 1\n\nOne.\n\n${line}\n\nMore.\n\n# Chapter 2\n\nZebra.\n`);
const placesOf = ({ diagnostics }) => diagnostics.map(({ code, line }) => `${code} ${line}`);

test.each(['<!-- x', '<? x', '<![CDATA[ x', '<!X x', '<script>', '<style>', '<textarea>', '<div>'])(
  'an unclosed %s loses no chapter',
  async (line) => {
    const { sections } = (await around(line)).prepared.book;
    expect(sections).toHaveLength(2);
    expect(JSON.stringify(sections[1])).toContain('Zebra');
  },
);

test.each([
  ['<!-- x', ['stray-markup 5']],
  ['<div hidden>', ['unmatched-fence 5']],
  ['<section class="ebook-only">', ['unmatched-fence 5']],
  ['```', ['prose-as-code 5']],
  ['<div hidden>\n\nGone.\n\n</div>', []],
  ['<ul><li hidden>Gone<li>Kept</ul>', []],
])('%j is reported as %j', async (line, places) => {
  expect(placesOf(await around(line))).toEqual(places);
});
