// Ruby: a reading in small type above its base, after the W3C's Requirements for Japanese Text Layout.
import type { Item } from '../items.js';
import type { Line } from './line.js';
import type { InlineObject } from './prose.js';

/** The size of the reading, as a share of the base's. */
export const RUBY_SCALE = 0.5;

/** In ems: how far ideographs reach above their baseline and below, and how far letters do. */
const SQUARE = { top: 0.88, bottom: 0.12 };
const LETTER = { top: 0.72, bottom: 0.22 };
const IS_SQUARE = /[\u2e80-\ud7ff\uf900-\uffef\u{20000}-\u{3ffff}]/u;

/** A base or a reading, as typed and as set. */
interface RubyPart {
  text: string;
  line: Line;
}

/** The base and its reading as one unbreakable thing, as wide as the wider. The reading lies in the gap between lines. */
export function rubyObject(lower: RubyPart, upper: RubyPart, size: number): InlineObject {
  const [base, reading] = [lower.line, upper.line];
  const width = Math.max(base.right, reading.right);
  const rise = size * (reachOf(lower).top + RUBY_SCALE * reachOf(upper).bottom);
  const items: Item[] = [
    { kind: 'group', x: 0, y: 0, items: spread(base, width) },
    { kind: 'group', x: 0, y: -rise, items: spread(reading, width) },
  ];
  const rubyTop = rise + size * RUBY_SCALE * reachOf(upper).top;
  return { width, ascent: base.ascent, descent: base.descent, rubyTop, items };
}

function reachOf({ text }: RubyPart) {
  return IS_SQUARE.test(text) ? SQUARE : LETTER;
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
