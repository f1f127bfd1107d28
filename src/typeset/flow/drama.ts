import type { Inline, Paragraph } from '../../book/nodes.js';
import { speechParts } from '../../book/speeches.js';
import { plainText } from '../../book/walk.js';
import { type Flow, hold } from './flow.js';
import { addText } from './lines.js';
import { type FlowScope, isFlush } from './scope.js';
import { addStyled, styleFor } from './style.js';
import { verseShape } from './verse.js';

/** A speech, below its speakers if it names any. */
export function addSpeech(flow: Flow, outer: FlowScope, paragraph: Paragraph): void {
  const run = paragraph.inlines;
  const { names, speech } = speechParts(paragraph);
  const offset = names.length > 0 ? addSpeakers(flow, outer, names, run) : 0;
  addStyled(flow, outer, styleFor(outer, 'speech', paragraph), (scope) => {
    const shape = paragraph.role === 'verse-speech' && isFlush(scope.align) ? verseShape(scope) : undefined;
    addText(flow, scope, speech, shape, { run, offset });
  });
}

/** Gives how much of the run it has set: the names, and the break after them. */
function addSpeakers(flow: Flow, outer: FlowScope, names: Inline[], run: Inline[]): number {
  const length = plainText(names).length + 1;
  addStyled(flow, outer, styleFor(outer, 'speaker'), (scope) => {
    addText(flow, scope, names, verseShape(scope), { run, offset: 0 });
    const range = flow.vboxes.at(-1)?.ranges[0];
    if (range) range.to = length;
  });
  hold(flow);
  return length;
}
