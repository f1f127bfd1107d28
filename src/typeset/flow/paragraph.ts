import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';
import type { Line, ParagraphStyle } from '../inline/line.js';
import { setParagraph } from '../inline/paragraph.js';
import { addSpeech, speakerOf } from './drama.js';
import { type Flow, space, stripsOf } from './flow.js';
import { addLines, addText, paragraphStyle } from './lines.js';
import { blockSpace, inset, onGrid, paragraphIndent, type Scope, tagged } from './scope.js';
import type { Variant } from './strip.js';
import { verseStyle } from './verse.js';

/** Lines that the author broke, and that average fewer characters than this, are not prose. */
const LONGEST_VERSE = 90;

/** A paragraph may gain a line when its last is this full, and lose one when its last is this empty. */
const NEARLY_FULL = 0.8;
const NEARLY_EMPTY = 0.2;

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
    addProse(flow, scope, inlines, { indent, firstWords });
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

function addProse(flow: Flow, scope: Scope, inlines: Inline[], style: Partial<ParagraphStyle>): void {
  const tagCount = scope.context.tags.length;
  const lines = addText(flow, scope, inlines, style);
  const last = flow.strips.at(-1);
  // Setting it again would make its links' tags again, and a list's label would be left behind.
  const repeatable = scope.context.tags.length === tagCount && scope.listDepth === 0;
  if (last && repeatable && onGrid(scope) && lines.every((line) => !line.notes?.length)) {
    last.variant = variantOf(scope, inlines, style, lines);
  }
}

function variantOf(
  scope: Scope,
  inlines: Inline[],
  style: Partial<ParagraphStyle>,
  lines: Line[],
): Variant | undefined {
  const last = lines.at(-1);
  const count = lines.length;
  if (!last || count < 3) return undefined;
  // Each line can take up or give a little, so a long paragraph has more room to move.
  const play = Math.min(0.15, count * 0.01);
  const filled = (last.right - last.left) / scope.width;
  const gain = filled > NEARLY_FULL - play ? 1 : filled < NEARLY_EMPTY + play ? -1 : 0;
  if (gain === 0) return undefined;
  const set = () => {
    const quiet = { ...scope.context, report() {} };
    const again = setParagraph(
      inlines,
      paragraphStyle(scope, { ...style, looseness: gain }),
      scope.at,
      quiet,
    );
    const strips = stripsOf(scope, (flow) => addLines(flow, scope, again, { run: inlines, offset: 0 }));
    const even = strips.every(({ height }) => height === scope.leading);
    return even && strips.length === count + gain ? strips : undefined;
  };
  return { lines: count, gain, set };
}
