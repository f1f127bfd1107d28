import { expect, test } from 'vitest';
import { parseTrim } from '../../src/config/trim.js';
import { leastListPrice, printCost } from '../../src/stores/cost.js';

const settings = (trim, print, store) => ({
  design: { trim: parseTrim(trim) },
  print: { bleed: false, color: false, paper: 'white', ...print },
  store,
});

test.each([
  ['6x9', {}, 108, 2.3],
  ['6x9', {}, 110, 2.32],
  ['6x9', { paper: 'cream' }, 300, 4.6],
  ['6.14x9.21', {}, 300, 6.1],
  ['6x9', { paper: 'groundwood' }, 300, 4.42],
  ['6x9', { color: true }, 40, 3.6],
  ['8x10', { color: true }, 100, 9],
  ['6x9', { binding: 'hardcover' }, 76, 6.8],
  ['7x10', { binding: 'hardcover' }, 300, 10.75],
  ['6x9', { binding: 'hardcover', color: true }, 100, 12.15],
  ['6x9', {}, 22, undefined],
  ['6x9', {}, 830, undefined],
  ['a4', { color: true }, 600, undefined],
  ['5x8', { binding: 'hardcover' }, 300, undefined],
  ['6x9', { binding: 'hardcover', paper: 'groundwood' }, 300, undefined],
])('%s %j with %i pages costs %s', (trim, print, pages, amount) => {
  expect(printCost(settings(trim, print), pages)).toEqual(amount && { amount, currency: 'USD' });
});

test('IngramSpark has no known cost', () => {
  expect(printCost(settings('6x9', {}, 'ingram'), 300)).toBeUndefined();
});

test.each([
  [2.3, 4.6],
  [4.99, 9.98],
  [5.5, 9.99],
  [6.8, 11.34],
])('a cost of %s needs a list price of %s', (cost, price) => {
  expect(leastListPrice({ amount: cost, currency: 'USD' }).amount).toBe(price);
});
