import type { Block, Paragraph } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addDramatic } from './drama.js';
import { type Flow, space } from './flow.js';
import { addText } from './lines.js';
import { blockSpace, inset, paragraphIndent, type Scope, tagged } from './scope.js';
import { isLineated, verseStyle } from './verse.js';

/** What a paragraph needs to know of the blocks before it. */
export interface Sequence {
  previous?: Block;
  /** Whether the last paragraph was centred or the like, so that the text starts afresh. */
  afterDisplay?: boolean;
  firstWords?: ParagraphStyle['firstWords'];
}

export function addParagraph(flow: Flow, outer: Scope, paragraph: Paragraph, sequence: Sequence): void {
  const { inlines, align = outer.align } = paragraph;
  const { previous, afterDisplay, firstWords } = sequence;
  const scope = tagged({ ...outer, align }, 'P');
  const flush = align === 'justify' || align === 'start';
  const indented = scope.paragraphs === 'indented';
  const follows = previous?.kind === 'paragraph' && !afterDisplay;
  const indent = indented && follows ? paragraphIndent(scope) : 0;
  const lineated = !scope.enclosed && isLineated(inlines);
  const stanza = lineated && follows && isLineated(previous.inlines);
  const apart = scope.paragraphs === 'spaced' || (indented && (!flush || stanza));
  if (apart && previous && previous.kind !== 'heading') space(flow, blockSpace(scope));

  if (!flush) addText(flow, scope, inlines, { balance: true });
  else if (scope.drama) addDramatic(flow, scope, paragraph);
  else if (lineated) addText(flow, inset(scope, indent), inlines, verseStyle(scope));
  else addText(flow, scope, inlines, { indent, firstWords });
  if (apart && !flush) space(flow, blockSpace(scope));
  sequence.afterDisplay = !flush;
}

/** Whether it ends in a colon, and so leads into the next block. */
export function announces({ inlines }: Paragraph): boolean {
  return /[:：]\s*$/.test(plainText(inlines.slice(-1)));
}
