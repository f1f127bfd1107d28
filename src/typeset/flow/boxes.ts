import type { Callout, Code, Token } from '../../book/nodes.js';
import { SMALLEST_TYPE, smallSize, typeSize } from '../house-style.js';
import { setCode } from '../inline/code.js';
import { setLabel } from '../inline/label.js';
import type { Line } from '../inline/line.js';
import { addBlocks } from './blocks.js';
import { addCaptionAbove } from './caption.js';
import { type Flow, hold, pad, space } from './flow.js';
import { addDisplayText, addLines, paragraphStyle } from './lines.js';
import { displaySpace, fromStart, inset, type Scope, styled, tagged } from './scope.js';
import { type Frame, PENALTY } from './strip.js';

/** The size of code beside its text, and how much smaller it may go to spare its lines from wrapping. */
const CODE_SCALE = 0.82;
const CODE_SQUEEZE = 0.87;
const CODE_LEADING = 1.38;
const FEW_LINES = 4;
const BAR_WIDTH = 2;

export function addCode(flow: Flow, outer: Scope, { lines, caption }: Code): void {
  const { house, context } = outer;
  const padding = outer.text.size * 0.55;
  space(flow, displaySpace(outer));
  addCaptionAbove(flow, outer, caption);
  const frame = { x: outer.x, width: outer.width, fill: house.colors.tint };
  const box = inset(tagged(tagged(outer, 'P'), 'Code'), padding, padding);
  const size = codeSize(box, lines);
  const text = { family: 'code', size, lang: outer.text.lang, direction: 'ltr' } as const;
  addFramed(flow, { ...box, text, leading: size * CODE_LEADING }, frame, padding * 0.8, (scope) => {
    const set = setCode(
      lines,
      paragraphStyle(scope, { align: 'start', hyphenate: false }),
      scope.at,
      context,
    );
    const first = flow.strips.length;
    addLines(flow, scope, set, { run: lines, offset: 0 });
    flow.strips.slice(first + 1).forEach((strip, index) => {
      strip.penalty = Math.max(strip.penalty, codePenalty(set, index + 1));
    });
  });
  space(flow, displaySpace(outer));
}

/** A listing is best divided after a blank line, and with more than a few lines on each side. */
function codePenalty(lines: Line[], before: number): number {
  if (Math.min(before, lines.length - before) < FEW_LINES) return PENALTY.unwise;
  return lines[before - 1]?.items.length === 0 ? 0 : PENALTY.awkward / 2;
}

function codeSize(scope: Scope, lines: Token[][]): number {
  const size = typeSize(scope.text.size * CODE_SCALE);
  const column = setLabel('0', { ...scope.text, family: 'code', size: 1 }, scope.context).right;
  const fitting = Math.floor((scope.width / (longestLine(lines) * column)) * 4) / 4;
  return fitting < size && fitting >= Math.max(SMALLEST_TYPE, size * CODE_SQUEEZE) ? fitting : size;
}

/** In characters. */
export function longestLine(lines: Token[][]): number {
  const length = (line: Token[]) => line.reduce((sum, { text }) => sum + text.length, 0);
  return lines.reduce((most, line) => Math.max(most, length(line)), 1);
}

export function addCallout(flow: Flow, outer: Scope, { tone, title, blocks }: Callout): void {
  const { design, colors } = outer.house;
  const color = colors.tones[tone];
  const bar = { x: fromStart(outer, 0, BAR_WIDTH), width: BAR_WIDTH, color };
  const size = Math.min(outer.text.size, smallSize(design, 0.95));
  const box = inset(styled(tagged(outer, 'Div'), { size }), outer.text.size * 1.1);
  space(flow, displaySpace(outer) * 1.25);
  addFramed(flow, box, { x: outer.x, width: outer.width, bar }, size * 0.15, (scope) => {
    const heading = styled(tagged(scope, 'P'), { family: 'heading', bold: true, color });
    addDisplayText(flow, { ...heading, align: 'start' }, title);
    hold(flow);
    addBlocks(flow, { ...scope, paragraphs: design.paragraphs }, blocks);
  });
  space(flow, displaySpace(outer) * 1.25);
}

function addFramed(
  flow: Flow,
  box: Scope,
  frame: Frame,
  padding: number,
  fill: (scope: Scope) => void,
): void {
  const scope = { ...box, enclosed: true, frames: [...box.frames, frame] };
  pad(flow, scope, padding);
  hold(flow);
  const first = flow.strips.length;
  fill(scope);
  const top = flow.strips[first];
  if (top) top.space = top.stretch = 0;
  flow.space = flow.stretch = 0;
  hold(flow);
  pad(flow, scope, padding);
}
