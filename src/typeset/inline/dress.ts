import type { Color, Item } from '../items.js';
import type { Line } from './line.js';
import type { Dress, Look } from './look.js';
import type { InlineObject } from './prose.js';

/** Where a dressed piece lies in its line. */
export interface DressedSpan {
  look: Look;
  left: number;
  right: number;
  object: InlineObject | undefined;
}

/** Bands from the baseline, downwards, in ems. */
const UNDERLINE = { top: 0.13, height: 0.05 };
const STRIKE = { top: -0.29, height: 0.05 };
const BODY = { top: -0.84, height: 1.1 };
const KEY_FRAME = 0.05;

const KEY_FRAME_COLOR = '#8c8c8c';
const KEY_COLOR = '#f6f6f6';

/** Adds fills behind the text of a line, and rules and link areas after it. */
export function dressLine(line: Line, spans: readonly DressedSpan[]): void {
  const behind: Item[] = [];
  for (const span of joined(spans, 'highlight')) behind.push(band(span, BODY, span.look.dress?.highlight));
  for (const span of joined(spans, 'key')) {
    const frame = band(span, BODY, KEY_FRAME_COLOR);
    const edge = Math.min(KEY_FRAME * span.look.size, frame.width / 2);
    const { x, y, width, height } = frame;
    const face = { x: x + edge, y: y + edge, width: width - 2 * edge, height: height - 2.5 * edge };
    behind.push(frame, { ...frame, ...face, color: KEY_COLOR });
  }
  line.items.unshift(...behind);
  for (const span of joined(spans, 'underline')) line.items.push(band(span, UNDERLINE, span.look.color));
  for (const span of joined(spans, 'strike')) line.items.push(band(span, STRIKE, span.look.color));
  for (const span of joined(spans, 'link')) {
    const link = span.look.dress?.link;
    const { x, y, width, height } = band(span, BODY, undefined);
    const top = Math.min(y, -(span.object?.ascent ?? 0));
    if (link) line.items.push({ kind: 'link', x, y: top, width, height: y + height - top, ...link });
  }
}

/** The unbroken stretches that wear the same thing. Each keeps the look of its first span and its tallest object. */
function joined(spans: readonly DressedSpan[], part: keyof Dress): DressedSpan[] {
  const stretches: DressedSpan[] = [];
  for (const span of spans) {
    const worn = span.look.dress?.[part];
    if (!worn) continue;
    const last = stretches.at(-1);
    if (last?.right === span.left && last.look.dress?.[part] === worn) {
      last.right = span.right;
      if ((span.object?.ascent ?? 0) > (last.object?.ascent ?? 0)) last.object = span.object;
    } else {
      stretches.push({ ...span });
    }
  }
  return stretches.filter(({ left, right }) => right > left);
}

function band({ look, left, right }: DressedSpan, { top, height }: typeof BODY, color: Color | undefined) {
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
