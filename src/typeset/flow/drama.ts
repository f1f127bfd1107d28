import type { Inline, Paragraph } from '../../book/nodes.js';
import { speechParts } from '../../book/speeches.js';
import { plainText } from '../../book/walk.js';
import { type Flow, hold } from './flow.js';
import { addText } from './lines.js';
import { inset, paragraphIndent, type Scope, styled } from './scope.js';
import { verseStyle } from './verse.js';

/** In ems. */
const DIRECTION_INDENT = 4;

export function addStageDirection(flow: Flow, scope: Scope, { inlines }: Paragraph): void {
  const indented = inset(scope, scope.text.size * DIRECTION_INDENT);
  addText(flow, indented, inlines, { align: 'start', hyphenate: false });
}

/** A speech, below its speakers if it names any. */
export function addSpeech(flow: Flow, scope: Scope, paragraph: Paragraph): void {
  const run = paragraph.inlines;
  const { names, speech } = speechParts(paragraph);
  const offset = names.length > 0 ? addSpeakers(flow, scope, names, run) : 0;
  const style = paragraph.role === 'verse-speech' ? verseStyle(scope) : undefined;
  addText(flow, inset(scope, paragraphIndent(scope)), speech, style, { run, offset });
}

/** Gives how much of the run it has set: the names, and the break after them. */
function addSpeakers(flow: Flow, scope: Scope, names: Inline[], run: Inline[]): number {
  const serif = scope.house.design.headings === 'serif' && scope.house.customs.cased;
  const look = styled(scope, serif ? { smallCaps: 'all', tracking: 0.06 } : { bold: true });
  addText(flow, look, names, verseStyle(scope), { run, offset: 0 });
  const length = plainText(names).length + 1;
  const share = flow.strips.at(-1)?.shares[0];
  if (share) share.to = length;
  hold(flow);
  return length;
}
