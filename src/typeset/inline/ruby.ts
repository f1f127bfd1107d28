// Ruby: a reading in small type above its base, after the W3C's Requirements for Japanese Text Layout.
import type { Item } from '../items.js';
import type { Line } from './line.js';
import type { InlineObject } from './prose.js';

/** The size of the reading, as a share of the base's. */
export const RUBY_SCALE = 0.5;

/** In ems: how far the square of an ideograph reaches above its baseline, and below. */
const SQUARE_TOP = 0.88;
const SQUARE_BOTTOM = 0.12;

/** The base and its reading as one unbreakable thing, as wide as the wider. The reading lies in the gap between lines. */
export function rubyObject(base: Line, reading: Line, size: number): InlineObject {
  const width = Math.max(base.right, reading.right);
  const rise = size * (SQUARE_TOP + RUBY_SCALE * SQUARE_BOTTOM);
  const items: Item[] = [
    { kind: 'group', x: 0, y: 0, items: spread(base, width) },
    { kind: 'group', x: 0, y: -rise, items: spread(reading, width) },
  ];
  return { width, ascent: rise + size * RUBY_SCALE * SQUARE_TOP, descent: base.descent, items };
}

/** Ideographs share the spare room, with half a share at each end. Other text is centred. */
function spread({ items, right }: Line, width: number): Item[] {
  const [only, other] = items;
  const spare = width - right;
  if (only?.kind !== 'text' || other || (only.spaced && only.gaps.some((gap) => gap > 0)))
    return items.map((item) => ({ ...item, x: item.x + spare / 2 }));
  const share = spare / only.words.length;
  return [{ ...only, x: only.x + share / 2, spaced: false, gaps: only.gaps.map((gap) => gap + share) }];
}
