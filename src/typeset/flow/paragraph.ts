import type { Block, Paragraph, ParagraphRole } from '../../book/nodes.js';
import { unmarked } from '../../book/speeches.js';
import type { Role } from '../../config/theme/roles.js';
import { NO_STYLE, type Style } from '../../config/theme/style.js';
import type { ParagraphStyle } from '../inline/line.js';
import { addSpeech } from './drama.js';
import { type Flow, hold, space } from './flow.js';
import { addDisplayText, addText } from './lines.js';
import type { Poem } from './poems.js';
import {
  blockSpace,
  type FlowScope,
  isFlush,
  isInMainText,
  lengthIn,
  paragraphIndent,
  tagged,
} from './scope.js';
import { addStyled, styleFor } from './style.js';
import { PENALTY } from './vbox.js';
import { verseShape } from './verse.js';
import { roomForPicture } from './wrap.js';

/** A few words that stand above some text, and stay with it. */
const LEADS: Partial<Record<ParagraphRole, Role>> = {
  'chapter-subtitle': 'chapter-subtitle',
  subhead: 'subhead',
  dateline: 'dateline',
};

/** `previous` is the block above it on the page, so never a figure that floats. */
export function addParagraph(
  flow: Flow,
  outer: FlowScope,
  paragraph: Paragraph,
  previous?: Block | Poem,
): void {
  const { inlines, role } = paragraph;
  const { align = role === 'pictures' && isInMainText(outer) ? 'center' : outer.align } = paragraph;
  const scope = tagged({ ...outer, align }, 'P');
  const flush = isFlush(align);
  const indented = scope.paragraphs === 'indented';
  const below = previous !== undefined && previous.kind !== 'heading';
  const lead = flush && role && LEADS[role];
  if (lead) {
    const style = styleFor(scope, lead, paragraph);
    addLead(flow, scope, paragraph, below ? style : { ...style, spaceAbove: undefined });
    return;
  }
  const follows =
    previous?.kind === 'paragraph' &&
    !paragraph.unindented &&
    !styleFor(scope, undefined, previous).spaceBelow;
  const customary = scope.house.script.indentsFirst && !scope.enclosed && previous?.kind !== 'equation';
  const indents = indented && (follows || customary);
  const apart = scope.paragraphs === 'spaced' || (indented && !flush);
  if (apart && below) space(flow, blockSpace(scope));

  if (flush && (role === 'speech' || role === 'verse-speech')) addSpeech(flow, scope, paragraph);
  else if (flush && (role === 'stage-direction' || role === 'entry')) {
    addStyled(flow, scope, styleFor(scope, role, paragraph), (inner) =>
      addProse(flow, inner, paragraph, false, unmarked(paragraph)),
    );
  } else if (role === 'address' || role === 'signature') {
    if (role === 'signature') hold(flow, PENALTY.loneLine);
    addStyled(flow, scope, styleFor(scope, role, paragraph), (inner) => addDisplayText(flow, inner, inlines));
    if (role === 'address') hold(flow, PENALTY.unwise);
  } else if (flush && role === 'short-lines' && !scope.enclosed) {
    const style = styleFor(scope, role, paragraph);
    addStyled(flow, scope, below ? style : { ...style, spaceAbove: undefined }, (inner) =>
      addText(flow, inner, inlines, verseShape(inner)),
    );
  } else {
    const style = styleFor(scope, undefined, paragraph);
    const ownIndent = style.indent !== undefined || (indents && !style.spaceAbove);
    if (style === NO_STYLE) addProse(flow, scope, paragraph, indents);
    else addStyled(flow, scope, style, (inner) => addProse(flow, inner, paragraph, ownIndent));
  }
  if (apart && !flush) space(flow, blockSpace(scope));
}

export function addLead(flow: Flow, outer: FlowScope, paragraph: Paragraph, style: Style): void {
  const origin = { run: paragraph.inlines, offset: 0 };
  addStyled(flow, outer, style, (scope) => addDisplayText(flow, scope, unmarked(paragraph), origin));
  hold(flow, PENALTY.unwise);
}

function addProse(
  flow: Flow,
  scope: FlowScope,
  paragraph: Paragraph,
  indents: boolean,
  inlines = paragraph.inlines,
): void {
  const hang = scope.hang && Math.min(lengthIn(scope, scope.hang), scope.width / 2);
  const indent = indents && !hang ? paragraphIndent(scope) : 0;
  const shape = isFlush(scope.align)
    ? { indent, hang, firstWords: firstWordsOf(scope, paragraph), besideDropCap: takeDropCap(flow, scope) }
    : { balance: true };
  const lines = addText(
    flow,
    scope,
    inlines,
    flow.wrap ? { ...shape, beside: roomForPicture(flow, scope) } : shape,
    {
      run: paragraph.inlines,
      offset: 0,
    },
  );
  const below = lines.at(-1)?.dropCapBelow;
  if (below) flow.dropCap = { ...below, scope };
}

/** A paragraph stands beside the drop capital of the one before if it follows straight on, in the same measure. */
function takeDropCap(flow: Flow, { x, width, leading }: FlowScope): ParagraphStyle['besideDropCap'] {
  const { dropCap } = flow;
  if (!dropCap || flow.space > 0 || flow.newPage) return undefined;
  if (dropCap.scope.x !== x || dropCap.scope.width !== width || dropCap.scope.leading !== leading)
    return undefined;
  flow.dropCap = undefined;
  return dropCap;
}

function firstWordsOf(
  { house, leading }: FlowScope,
  { firstWords }: Paragraph,
): ParagraphStyle['firstWords'] {
  const kind = house.design.opener.firstWords;
  if (kind === 'plain' || !firstWords) return undefined;
  return kind === 'drop-cap' ? { kind, leading } : { kind };
}
