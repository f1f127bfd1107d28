import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  annotated,
  decimal,
  document,
  list,
  string,
  struct,
  symbol,
} from '../../src/formats/kfx/file/ion.js';
import { parseIon } from '../support/kfx.js';

const hex = (value) => Buffer.from(value, 'latin1').toString('hex');

describe("KFX's Ion", () => {
  it.each([
    [list([0, 4096, -3, true]), 'b720221000310311'],
    [decimal(0), '50'],
    [decimal(1), '528001'],
    [decimal(1.2), '52c10c'],
    [decimal(-0.5), '52c185'],
    [decimal(200), '538000c8'],
    [symbol(269), '72010d'],
    [struct({ 411: 0, 410: 0, 412: undefined }), 'd6039a20039b20'],
    [annotated(593, list([])), 'e48204d1b0'],
  ])('has the known bytes for value %#', (value, bytes) => {
    expect(hex(value)).toBe(bytes);
  });

  it('is read back by ion-js', () => {
    const integer = fc.integer({ min: -(2 ** 32), max: 2 ** 32 });
    const text = fc.string({ unit: 'binary', maxLength: 300, size: 'max' });
    fc.assert(
      fc.property(integer, fc.integer({ min: -1e7, max: 1e7 }), text, (whole, parts, words) => {
        const value = struct({ 10: whole, 200: decimal(parts / 1e4), 834: list([string(words)]) });
        expect(parseIon([document(value)])).toEqual([
          { y10: whole, y200: { decimal: parts / 1e4 }, y834: [words] },
        ]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
