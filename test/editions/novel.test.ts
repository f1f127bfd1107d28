import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexis } from '../support/codexis.js';
import { ROOT } from '../support/needs.js';

test('each edition of the sample novel passes the check of its own store, with no warning', async () => {
  const args = ['check', join(ROOT, 'fixtures/novel'), '--edition', 'all', '--strict', '--json'];
  const results = JSON.parse((await codexis(args, { env: { CODEXIS_EPUBCHECK: 'absent' } })).stdout);
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  expect(Object.fromEntries(results.map(({ edition, stores }) => [edition, stores.join()]))).toMatchObject({
    paperback: 'kdp',
    hardcover: 'kdp',
    ingram: 'ingram',
    kindle: 'kdp',
    apple: 'apple',
  });
  expect(Object.fromEntries(results.map(({ edition, printCost }) => [edition, printCost?.amount]))).toEqual({
    paperback: 2.3,
    hardcover: 6.8,
  });
});
