import type { Color, Item } from '../items.js';
import type { Line } from './line.js';
import type { InlineObject } from './prose.js';
import type { Decoration, RunStyle } from './run-style.js';

/** Where a decorated piece lies in its line. */
export interface DecoratedSpan {
  look: RunStyle;
  left: number;
  right: number;
  object: InlineObject | undefined;
}

/** Bands from the baseline, downwards, in ems. */
const UNDERLINE = { top: 0.13, height: 0.05 };
const STRIKE = { top: -0.29, height: 0.05 };
const BODY = { top: -0.84, height: 1.1 };
/** A key's frame clears the tallest letters. */
const KEY = { top: -0.94, height: 1.22 };
const KEY_FRAME = 0.05;

const KEY_FRAME_COLOR = '#8c8c8c';
const KEY_COLOR = '#f6f6f6';

/** Adds fills behind the text of a line, and rules and link areas after it. */
export function decorateLine(line: Line, spans: readonly DecoratedSpan[]): void {
  const behind: Item[] = [];
  for (const span of joined(spans, 'highlight'))
    behind.push(band(span, BODY, span.look.decoration?.highlight));
  for (const span of joined(spans, 'key')) {
    const frame = band(span, KEY, KEY_FRAME_COLOR);
    const edge = Math.min(KEY_FRAME * span.look.size, frame.width / 2);
    const { x, y, width, height } = frame;
    const face = { x: x + edge, y: y + edge, width: width - 2 * edge, height: height - 2.5 * edge };
    behind.push(frame, { ...frame, ...face, color: KEY_COLOR });
  }
  line.items.unshift(...behind);
  for (const span of joined(spans, 'underline')) line.items.push(band(span, UNDERLINE, span.look.color));
  for (const span of joined(spans, 'strike')) line.items.push(band(span, STRIKE, span.look.color));
  for (const span of joined(spans, 'link')) {
    const link = span.look.decoration?.link;
    const { x, y, width, height } = band(span, BODY, undefined);
    const top = Math.min(y, -(span.object?.ascent ?? 0));
    if (link) line.items.push({ kind: 'link', x, y: top, width, height: y + height - top, ...link });
  }
}

/** The unbroken stretches that wear the same thing. Each keeps the look of its first span and its tallest object. */
function joined(spans: readonly DecoratedSpan[], part: keyof Decoration): DecoratedSpan[] {
  const stretches: DecoratedSpan[] = [];
  for (const span of spans) {
    const value = span.look.decoration?.[part];
    if (!value) continue;
    const last = stretches.at(-1);
    if (last?.right === span.left && last.look.decoration?.[part] === value) {
      last.right = span.right;
      if ((span.object?.ascent ?? 0) > (last.object?.ascent ?? 0)) last.object = span.object;
    } else {
      stretches.push({ ...span });
    }
  }
  return stretches.filter(({ left, right }) => right > left);
}

function band({ look, left, right }: DecoratedSpan, { top, height }: typeof BODY, color: Color | undefined) {
  const { size, rise } = look;
  return {
    kind: 'rectangle',
    x: left,
    y: top * size - rise,
    width: right - left,
    height: height * size,
    color,
  } as const;
}
