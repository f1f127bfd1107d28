import { describe, expect, test } from 'vitest';
import { THEME_NAMES } from '../../src/config/theme/bundled.js';
import { FAMILIES } from '../../src/config/theme/families.js';
import { parseTrim } from '../../src/config/trim.js';
import { designOf } from '../support/design.js';

test.each([
  ['6x9', 432, 648],
  ['5.5 X 8.5 in', 396, 612],
  ['6" × 9"', 432, 648],
  ['12,7x20,32cm', 360, 576],
  ['127mm x 8in', 360, 576],
  ['Letter', 612, 792],
  ['A5', 419.528, 595.276],
])('the trim %s', (text, width, height) => {
  expect(parseTrim(text)).toEqual({ width, height });
});

test.each(['', '6', '6x', '6x9x2', '0x9', '148x210', '-6x9', 'constructor'])('%j is no trim', (text) => {
  expect(parseTrim(text)).toBeUndefined();
});

describe.each(THEME_NAMES)('%s', (name) => {
  const own = designOf(name).proportions;

  test('is itself at its own trim', () => {
    const { margins, fontSize, leading } = own;
    expect(designOf(name, { trim: parseTrim('6x9') })).toMatchObject({ margins, fontSize, leading });
  });

  test.each(['pocket', '5x8', 'a5', '5.5x8.5', '7x10', '8.5x8.5', 'a4', 'letter'])(
    'is well proportioned at %s',
    (size) => {
      const { trim, margins, fontSize, leading, faces } = designOf(name, { trim: parseTrim(size) });
      const measure = trim.width - margins.inner - margins.outer;
      const [least, most] = name === 'large-print' ? [14, 29] : [23, 42];
      // A face that is small for its size fits more letters in an em.
      expect((measure / fontSize) * (FAMILIES[faces.body].scale ?? 1)).toBeGreaterThanOrEqual(least);
      expect(measure / fontSize).toBeLessThanOrEqual(most);
      expect(measure / trim.width).toBeGreaterThan(0.6);
      expect(margins.outer).toBeGreaterThanOrEqual(36);
      expect(margins.inner).toBeGreaterThan(margins.outer);
      // Half an inch, and then a running head or a folio with space beside it.
      expect(margins.top).toBeGreaterThanOrEqual(36 + 1.03 * fontSize + 0.9 * leading);
      expect(margins.bottom).toBeGreaterThanOrEqual(36 + 1.4 * fontSize);
      expect(leading / fontSize).toBeCloseTo(own.leading / own.fontSize, 1);
      expect(fontSize).toBeGreaterThanOrEqual(name === 'large-print' ? 16 : 8.75);
    },
  );
});
