import { expect, test } from 'vitest';
import { plainText } from '../../src/book/walk.js';
import { preparedBook } from '../support/read.js';

test.each([
  ['', 'Warning:\nThis is *hot*.', ['This is hot.']],
  ['', '**Warning:** Hot.', ['Hot.']],
  ['', '**WARNING**: `oven` is hot.', ['oven is hot.']],
  ['', 'Warning:\n\nHot.', ['Hot.']],
  ['', 'Warning: it is hot.', ['Warning: it is hot.']],
  ['', 'Note: Hot.', ['Note: Hot.']],
  ['', '**Warning: Hot.**', ['Warning: Hot.']],
  ['title="Ovens"', 'Warning: Hot.', ['Warning: Hot.']],
])('a callout {%s} that holds %j reads %j', async (attributes, text, paragraphs) => {
  const { book } = await preparedBook(`# One\n\n::: {.warning ${attributes}}\n${text}\n:::\n`);
  const [callout] = book.sections[0].blocks;
  expect(callout.blocks.map(({ inlines }) => plainText(inlines))).toEqual(paragraphs);
});
