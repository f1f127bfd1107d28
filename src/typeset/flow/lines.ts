import type { Inline } from '../../book/nodes.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import type { Line, ParagraphStyle, TextStyle } from '../inline/line.js';
import { setParagraph } from '../inline/paragraph.js';
import { add, bind, type Flow, hold } from './flow.js';
import { makeRubyRoom } from './ruby-room.js';
import { type FlowScope, isFlush, onGrid } from './scope.js';
import { PENALTY, type TextRange, type VBox } from './vbox.js';

/** Where the baseline lies in a line's leading. It ignores the size, so that all sizes share the grid. */
export const BASELINE = 0.72;

/** How far, in ems, accents and superiors may reach into the next line, and punctuation into the margin. */
const REACH = 0.3;
const HANG = 1;

/** Off the grid, lines may part by this share of their leading to level a page of few paragraphs. */
const FEATHER = 0.02;

/** The Book's run that some lines set, and where in it their text starts: below 0 after a generated label. */
interface Origin {
  run: TextRange['run'];
  offset: number;
}

/** How a paragraph may differ from its scope. */
export type Shape = Partial<
  Pick<
    ParagraphStyle,
    'align' | 'hyphenate' | 'indent' | 'hang' | 'balance' | 'firstWords' | 'beside' | 'besideDropCap'
  >
>;

/** Every field is named: spreading the styles instead took longer than breaking the pages does. */
export function paragraphStyle(scope: FlowScope, shape: Shape = {}): ParagraphStyle {
  const { text } = scope;
  const align = shape.align ?? scope.align;
  return {
    family: text.family,
    size: text.size,
    lang: text.lang,
    direction: text.direction,
    bold: text.bold,
    italic: text.italic,
    smallCaps: text.smallCaps,
    letters: text.letters,
    underline: text.underline,
    tracking: text.tracking,
    numerals: text.numerals,
    color: text.color,
    width: scope.width,
    align,
    hyphenate: shape.hyphenate ?? (isFlush(align) && scope.hyphenate),
    indent: shape.indent,
    hang: shape.hang,
    balance: shape.balance,
    firstWords: shape.firstWords,
    beside: shape.beside,
    besideDropCap: shape.besideDropCap,
    tag: scope.tag,
  } satisfies Record<keyof TextStyle, unknown> & ParagraphStyle;
}

/** Sets inlines under the scope's own tag. */
export function addText(
  flow: Flow,
  scope: FlowScope,
  inlines: Inline[],
  shape?: Shape,
  origin: Origin = { run: inlines, offset: 0 },
): Line[] {
  const lines = setParagraph(inlines, paragraphStyle(scope, shape), scope.at, scope.context);
  addLines(flow, scope, lines, origin);
  return lines;
}

/** Sets a heading or the like: unhyphenated, with even lines that stay together. */
export function addDisplayText(flow: Flow, scope: FlowScope, inlines: Inline[], origin?: Origin): void {
  const first = flow.vboxes.length;
  addText(flow, scope, inlines, { hyphenate: false, balance: true }, origin);
  bind(flow, first);
}

export function addLines(
  flow: Flow,
  scope: FlowScope,
  lines: readonly Line[],
  { run, offset }: Origin,
): void {
  const { leading, text } = scope;
  const above = leading * BASELINE;
  const below = leading - above;
  const reach = text.size * REACH;
  const gridAt = onGrid(scope) ? 0 : undefined;
  const ruby = lines.some(hasRuby) ? makeRubyRoom(flow, scope, lines, above) : undefined;
  const extra = ruby?.extra ?? 0;
  lines.forEach((line, index) => {
    if (index > 0 && (index === 1 || index === lines.length - 1)) hold(flow, PENALTY.loneLine);
    if (line.left < -text.size * HANG || line.right > scope.width + text.size * HANG) {
      scope.context.report(diagnostic('overflow', 'A line is wider than the room for it.', scope.at));
    }
    if (index > 0 && !scope.enclosed) flow.stretch = leading * FEATHER;
    const baseline = line.ascent > above + reach ? line.ascent + reach / 2 : above;
    const depth = line.descent > below + reach ? line.descent + reach / 2 : below;
    add(flow, scope, {
      items: line.items,
      baseline: baseline + extra + (ruby?.shifts[index] ?? 0),
      height: (baseline === above && depth === below ? leading : baseline + depth) + extra,
      gridAt: extra > 0 && index > 0 ? undefined : gridAt,
      ranges: [{ run, from: Math.max(0, line.from + offset), to: Math.max(0, line.to + offset) }],
      notes: line.notes,
    });
    if (line.keepWithNext) hold(flow);
    else if (line.hyphenated) hold(flow, PENALTY.hyphen);
  });
}

function hasRuby({ rubyTop }: Line): boolean {
  return rubyTop !== undefined;
}

/** Puts a label on the first baseline of what was set from vbox `first` on, with its own left edge at `x`. */
export function attachLabel(flow: Flow, scope: FlowScope, first: number, label: Line, x: number): void {
  if (flow.vboxes.length === first) {
    add(flow, scope, { items: [], baseline: scope.leading * BASELINE, height: scope.leading });
  }
  // A frame starts with padding, and its first line follows.
  const vbox =
    flow.vboxes.slice(first, first + 2).find(({ items }) => items.length > 0) ?? flow.vboxes[first];
  if (vbox) prepend(vbox, label, x, vbox.baseline === 0 ? scope.leading * BASELINE : 0);
}

function prepend(vbox: VBox, label: Line, x: number, y: number): void {
  vbox.items = [{ kind: 'group', x: x - vbox.x, y, items: label.items }, ...vbox.items];
}

export function asInlines(text: string): Inline[] {
  return [{ kind: 'text', text }];
}
