import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addSpeech, speakerOf } from './drama.js';
import { type Flow, space } from './flow.js';
import { addText } from './lines.js';
import { blockSpace, inset, paragraphIndent, type Scope, tagged } from './scope.js';
import { verseStyle } from './verse.js';

/** Lines that the author broke, and that average fewer characters than this, are not prose. */
const LONGEST_VERSE = 90;

export function addParagraph(
  flow: Flow,
  outer: Scope,
  paragraph: Paragraph,
  previous: Block | undefined,
  firstWords: ParagraphStyle['firstWords'],
): void {
  const { inlines, align = outer.align } = paragraph;
  const scope = tagged({ ...outer, align }, 'P');
  const flush = align === 'justify' || align === 'start';
  const follows = previous?.kind === 'paragraph';
  const apart = scope.paragraphs === 'spaced' || (scope.paragraphs === 'indented' && !flush);
  if (apart && previous && previous.kind !== 'heading') space(flow, blockSpace(scope));

  if (scope.drama && speakerOf(paragraph)) addSpeech(flow, scope, inlines);
  else if (!flush) addText(flow, scope, inlines, { balance: true });
  else if (isLineated(inlines)) {
    const indent = scope.paragraphs === 'indented' && follows ? paragraphIndent(scope) : 0;
    if (indent && follows && isLineated(previous.inlines)) space(flow, blockSpace(scope));
    addText(flow, inset(scope, indent), inlines, verseStyle(scope));
  } else if (scope.drama && isDirection(inlines)) {
    addText(flow, inset(scope, scope.text.size * 4), inlines, { align: 'start', hyphenate: false });
  } else {
    const indent = scope.paragraphs === 'indented' && follows ? paragraphIndent(scope) : 0;
    addText(flow, scope, inlines, { indent, firstWords });
  }
  if (apart && !flush) space(flow, blockSpace(scope));
}

/** Whether it ends in a colon, and so leads into the next block. */
export function announces({ inlines }: Paragraph): boolean {
  return /[:：]\s*$/.test(plainText(inlines.slice(-1)));
}

function isLineated(inlines: Inline[]): boolean {
  if (inlines.length === 1 && inlines[0]?.kind === 'text') return false;
  const breaks = allInlines(inlines).filter(({ kind }) => kind === 'line-break').length;
  return breaks > 0 && plainText(inlines).length / (breaks + 1) < LONGEST_VERSE;
}

function isDirection([first, ...rest]: Inline[]): boolean {
  return rest.length === 0 && first?.kind === 'styled' && first.style === 'emphasis';
}
