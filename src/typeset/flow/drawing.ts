// A picture made of characters. It is shrunk or turned to fit, and its lines are never wrapped.
import type { Code } from '../../book/nodes.js';
import type { Style } from '../../config/theme/style.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import { typeSize } from '../house-style.js';
import { setCode } from '../inline/code.js';
import { typeOf } from '../inline/run-style.js';
import { addCaptionAbove } from './caption.js';
import { add, addFloat, bind, type Flow, space, vboxesOf } from './flow.js';
import { addLines, paragraphStyle } from './lines.js';
import { type FlowScope, isInMainText, lengthIn, tagged } from './scope.js';
import { sidewaysLength, sidewaysPages } from './sideways.js';
import { addBoxed } from './style.js';
import { PENALTY } from './vbox.js';

/** In points. The labels of a picture may be smaller than text, but under this they cannot be read. */
const SMALLEST_LABEL = 5;
/** Close enough for the upright strokes of one line to meet those of the next. */
const LEADING = 1.2;
const UNLIMITED = 1e6;

export function addDrawing(flow: Flow, outer: FlowScope, code: Code, style: Style): void {
  const sizeIn = (room: FlowScope) => {
    let size = 0;
    vboxesOf(room, (trial) =>
      addBoxed(trial, room, style, (box) => {
        size = fittingSize(box, code, style);
      }),
    );
    return size;
  };
  const fill = (into: Flow, room: FlowScope) => {
    addCaptionAbove(into, room, code.caption);
    const first = into.vboxes.length;
    addBoxed(into, tagged(tagged(room, 'P'), 'Code'), style, (box) => {
      const scope = inType(box, style, fittingSize(box, code, style));
      addLines(into, scope, linesOf(scope, code), { run: code.lines, offset: 0 });
    });
    bind(into, first, PENALTY.unwise);
  };

  const upright = sizeIn(outer);
  const length = upright < SMALLEST_LABEL && !outer.enclosed ? sidewaysLength(flow, outer, false) : 0;
  const turned = length > outer.width;
  if ((turned ? sizeIn({ ...outer, width: length }) : upright) < SMALLEST_LABEL) {
    const message = `This drawing fits the page only in type of under ${SMALLEST_LABEL} pt.`;
    outer.context.report(diagnostic('overflow', message, code.at, 'Draw it narrower, or use a larger trim.'));
  }
  const pages = turned ? sidewaysPages(outer, length, fill) : [];
  // The text goes on to the foot of its page, unless it leads into the drawing.
  if (turned && isInMainText(outer) && flow.penalty === 0) {
    for (const page of pages) addFloat(flow, outer, page);
    return;
  }
  space(flow, lengthIn(outer, style.spaceAbove));
  for (const page of pages) add(flow, outer, page);
  if (!turned) fill(flow, outer);
  space(flow, lengthIn(outer, style.spaceBelow));
}

function inType(box: FlowScope, style: Style, size: number): FlowScope {
  const { lang } = box.text;
  const text = { family: 'code', ...typeOf(style, box.house), size, lang, direction: 'ltr' } as const;
  return { ...box, text, leading: size * LEADING, enclosed: true };
}

function linesOf(scope: FlowScope, { lines }: Code) {
  const shape = paragraphStyle({ ...scope, width: UNLIMITED }, { align: 'start', hyphenate: false });
  return setCode(lines, shape, scope.at, scope.context);
}

/** The lines are measured and not counted, since a tab or a Chinese character is wider than one column. */
function fittingSize(box: FlowScope, code: Code, style: Style): number {
  const usual = typeSize(lengthIn(box, style.size) || box.text.size);
  const widest = linesOf(inType(box, style, usual), code).reduce(
    (most, { right }) => Math.max(most, right),
    1,
  );
  return Math.min(usual, Math.max(0.05, Math.floor((20 * usual * box.width) / widest) / 20));
}
