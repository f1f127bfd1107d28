import type { Block, Paragraph } from '../../book/nodes.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addSpeech, addStageDirection } from './drama.js';
import { type Flow, hold, space } from './flow.js';
import { addDisplayText, addText } from './lines.js';
import type { Poem } from './poems.js';
import { blockSpace, inset, isFlush, isInMainText, paragraphIndent, type Scope, tagged } from './scope.js';
import { PENALTY } from './strip.js';
import { verseStyle } from './verse.js';

/** `previous` is the block above it on the page, so never a figure that floats. */
export function addParagraph(flow: Flow, outer: Scope, paragraph: Paragraph, previous?: Block | Poem): void {
  const { inlines, role } = paragraph;
  const { align = role === 'pictures' && isInMainText(outer) ? 'center' : outer.align } = paragraph;
  const scope = tagged({ ...outer, align }, 'P');
  const flush = isFlush(align);
  const indented = scope.paragraphs === 'indented';
  const below = previous !== undefined && previous.kind !== 'heading';
  if (flush && (role === 'chapter-subtitle' || role === 'subhead' || role === 'dateline')) {
    if (below) space(flow, blockSpace(scope));
    addDisplayText(flow, { ...scope, align: 'start' }, inlines);
    if (role === 'dateline') space(flow, blockSpace(scope));
    hold(flow, PENALTY.unwise);
    return;
  }
  const follows = previous?.kind === 'paragraph' && !paragraph.unindented;
  const customary = scope.house.customs.indentsFirst && !scope.enclosed && previous?.kind !== 'equation';
  const indent = indented && (follows || customary) ? paragraphIndent(scope) : 0;
  const apart = scope.paragraphs === 'spaced' || (indented && !flush);
  if (apart && below) space(flow, blockSpace(scope));

  if (!flush) addText(flow, scope, inlines, { balance: true });
  else if (role === 'stage-direction') addStageDirection(flow, scope, paragraph);
  else if (role === 'speech' || role === 'verse-speech') addSpeech(flow, scope, paragraph);
  else if (role === 'entry') addText(flow, scope, inlines, { align: 'start', hang: paragraphIndent(scope) });
  else if (role === 'short-lines' && !scope.enclosed)
    addText(flow, inset(scope, indent), inlines, verseStyle(scope));
  else addText(flow, scope, inlines, { indent, firstWords: firstWordsStyle(scope, paragraph) });
  if (apart && !flush) space(flow, blockSpace(scope));
}

function firstWordsStyle({ house, leading }: Scope, { firstWords }: Paragraph): ParagraphStyle['firstWords'] {
  const kind = house.design.opener.firstWords;
  if (kind === 'plain' || !firstWords) return undefined;
  return kind === 'drop-cap' ? { kind, leading } : { kind };
}
