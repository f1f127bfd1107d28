import { columnsOf } from '../../book/drawings.js';
import type { Callout, Code, Token } from '../../book/nodes.js';
import { SMALLEST_TYPE, typeSize } from '../house-style.js';
import { setCode } from '../inline/code.js';
import { setLabel } from '../inline/label.js';
import type { Line } from '../inline/line.js';
import { typeOf } from '../inline/run-style.js';
import { addBlocks } from './blocks.js';
import { addCaptionAbove } from './caption.js';
import { addDrawing } from './drawing.js';
import { type Flow, hold, space } from './flow.js';
import { addDisplayText, addLines, paragraphStyle } from './lines.js';
import { type FlowScope, lengthIn, styled, tagged } from './scope.js';
import { addBoxed, addStyled, styleFor, withType } from './style.js';
import { PENALTY } from './vbox.js';

/** How much smaller code may go to spare its lines from wrapping. */
const CODE_SQUEEZE = 0.87;
const FEW_LINES = 4;

export function addCode(flow: Flow, outer: FlowScope, code: Code): void {
  const { lines, caption } = code;
  const style = styleFor(outer, 'code', code);
  if (code.drawing) {
    addDrawing(flow, outer, code, style);
    return;
  }
  space(flow, lengthIn(outer, style.spaceAbove));
  addCaptionAbove(flow, outer, caption);
  addBoxed(flow, tagged(tagged(outer, 'P'), 'Code'), style, (box) => {
    // Code takes nothing from the type around it but its size, which it follows even in small type.
    const size = codeSize(box, typeSize(lengthIn(box, style.size) || box.text.size), lines);
    const text = {
      family: 'code' as const,
      ...typeOf(style, box.house),
      size,
      lang: box.text.lang,
      direction: 'ltr' as const,
    };
    const leading = typeof style.leading === 'number' ? size * style.leading : styled(box, { size }).leading;
    const scope = { ...box, text, leading, enclosed: true };
    const shape = paragraphStyle(scope, { align: 'start', hyphenate: false });
    const set = setCode(lines, shape, scope.at, scope.context);
    const first = flow.vboxes.length;
    addLines(flow, scope, set, { run: lines, offset: 0 });
    const typed = lines.map((tokens) => tokens.map((token) => token.text).join('')).join('\n');
    flow.vboxes.slice(first + 1).forEach((vbox, index) => {
      vbox.penalty = Math.max(vbox.penalty, codePenalty(set, index + 1, typed));
    });
  });
  space(flow, lengthIn(outer, style.spaceBelow));
}

/** A line that only ends a block. */
const CLOSING = /^\s*[)\]}]+[,;]?\s*$/;

/**
 * A listing is best divided after a blank line, and with more than a few lines on each side. A wrapped line stays whole,
 * and a closing bracket stays with what it closes.
 */
function codePenalty(lines: Line[], before: number, typed: string): number {
  const { from = 0, to } = lines[before] ?? {};
  if (typed[from - 1] !== '\n') return PENALTY.loneLine;
  if (Math.min(before, lines.length - before) < FEW_LINES || CLOSING.test(typed.slice(from, to)))
    return PENALTY.unwise;
  return lines[before - 1]?.items.length === 0 ? 0 : PENALTY.awkward / 2;
}

function codeSize(scope: FlowScope, size: number, lines: Token[][]): number {
  const column = setLabel('0', { ...scope.text, family: 'code', size: 1 }, scope.context).right;
  const fitting = Math.floor((scope.width / (columnsOf({ lines }) * column)) * 4) / 4;
  return fitting < size && fitting >= Math.max(SMALLEST_TYPE, size * CODE_SQUEEZE) ? fitting : size;
}

export function addCallout(flow: Flow, outer: FlowScope, callout: Callout): void {
  const style = styleFor(outer, `callout-${callout.tone}`, callout);
  const { paragraphs = outer.house.design.paragraphs, bar } = style;
  space(flow, lengthIn(outer, style.spaceAbove));
  addBoxed(flow, { ...tagged(outer, 'Div'), enclosed: true }, style, (box) => {
    const scope = withType(box, style);
    const title = { color: bar ? bar.color : undefined, ...styleFor(scope, 'callout-title') };
    addStyled(flow, tagged(scope, 'P'), title, (line) => addDisplayText(flow, line, callout.title));
    hold(flow);
    addBlocks(flow, { ...scope, paragraphs }, callout.blocks);
  });
  space(flow, lengthIn(outer, style.spaceBelow));
}
