import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addDramatic } from './drama.js';
import { type Flow, hold, space } from './flow.js';
import { addDisplayText, addText } from './lines.js';
import { isLineated, type Poem } from './poems.js';
import { blockSpace, inset, isFlush, isInMainText, paragraphIndent, type Scope, tagged } from './scope.js';
import { PENALTY } from './strip.js';
import { verseStyle } from './verse.js';

/** In characters. */
const LONGEST_LEAD = 60;

/** What a paragraph needs to know of the blocks that it stands among. */
export interface Sequence {
  previous?: Block | Poem;
  /** Whether the last paragraph was centred or the like, so that the text starts afresh. */
  afresh?: boolean;
  /** For the paragraph that opens them, after any epigraphs or dateline. */
  firstWords?: ParagraphStyle['firstWords'];
  /** They are entries to be looked up by their first words, which therefore stand out from the other lines. */
  hanging?: boolean;
}

export function addParagraph(flow: Flow, outer: Scope, paragraph: Paragraph, sequence: Sequence): void {
  const { inlines, align = isPictures(inlines) && isInMainText(outer) ? 'center' : outer.align } = paragraph;
  const { previous, firstWords } = sequence;
  const scope = tagged({ ...outer, align }, 'P');
  const flush = isFlush(align);
  const indented = scope.paragraphs === 'indented';
  const lead =
    flush && isInMainText(scope) && !scope.drama && !sequence.hanging ? leadOf(inlines, previous) : undefined;
  if (lead) {
    addLead(flow, scope, inlines, lead, sequence);
    return;
  }
  const follows = previous?.kind === 'paragraph' && !sequence.afresh;
  const customary = scope.house.customs.indentsFirst && !scope.enclosed && previous?.kind !== 'equation';
  const indent = indented && (follows || customary) ? paragraphIndent(scope) : 0;
  const apart = scope.paragraphs === 'spaced' || (indented && !flush);
  if (apart && previous && previous.kind !== 'heading') space(flow, blockSpace(scope));

  if (!flush) addText(flow, scope, inlines, { balance: true });
  else if (scope.drama) addDramatic(flow, scope, paragraph);
  else if (sequence.hanging) addText(flow, scope, inlines, { align: 'start', hang: paragraphIndent(scope) });
  else if (!scope.enclosed && isLineated(inlines))
    addText(flow, inset(scope, indent), inlines, verseStyle(scope));
  else addText(flow, scope, inlines, { indent, firstWords });
  if (apart && !flush) space(flow, blockSpace(scope));
  sequence.afresh = !flush;
  sequence.firstWords = undefined;
}

/** A few words that stand alone above some text, and make no sentence. */
type Lead = 'subhead' | 'dateline';

/** A subhead is bold. A dateline is in italics, and opens a chapter or a scene. */
function leadOf(inlines: Inline[], previous: Sequence['previous']): Lead | undefined {
  const [only] = inlines;
  if (inlines.length > 1 || only?.kind !== 'styled') return undefined;
  const text = plainText(inlines);
  if (text.length > LONGEST_LEAD || /[\p{Sentence_Terminal}\p{Quotation_Mark}…—,]\s*$/u.test(text))
    return undefined;
  if (only.style === 'strong') return 'subhead';
  const opens = !previous || previous.kind === 'heading' || previous.kind === 'scene-break';
  return only.style === 'emphasis' && opens ? 'dateline' : undefined;
}

/** The text starts afresh below it, and on the same page. */
function addLead(flow: Flow, scope: Scope, inlines: Inline[], lead: Lead, sequence: Sequence): void {
  const { previous } = sequence;
  if (previous && previous.kind !== 'heading') space(flow, blockSpace(scope));
  addDisplayText(flow, { ...scope, align: 'start' }, inlines);
  if (lead === 'dateline') space(flow, blockSpace(scope));
  hold(flow, PENALTY.unwise);
  sequence.afresh = true;
}

/** Whether it holds only pictures, side by side. */
function isPictures(inlines: Inline[]): boolean {
  const isPicture = (inline: Inline) =>
    inline.kind === 'image' || (inline.kind === 'link' && isPictures(inline.children));
  const isGap = (inline: Inline) =>
    inline.kind === 'line-break' || (inline.kind === 'text' && !/\S/.test(inline.text));
  return inlines.every((inline) => isPicture(inline) || isGap(inline)) && inlines.some(isPicture);
}

/** Whether it ends in a colon, and so leads into the next block. */
export function announces({ inlines }: Paragraph): boolean {
  return /[:：]\s*$/.test(plainText(inlines.slice(-1)));
}
