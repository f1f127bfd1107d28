import { firstWordsOf } from '../../../book/first-words.js';
import type { Block, Inline, Paragraph, ParagraphRole } from '../../../book/nodes.js';
import { speechParts, unmarked } from '../../../book/speeches.js';
import type { Role } from '../../../config/theme/roles.js';
import { inEms, type Style as ThemeStyle } from '../../../config/theme/style.js';
import { type Element, isText, type Style } from './elements.js';
import { type Phrase, phrase, words } from './inlines.js';
import { aligned, type StoryScope, startSide, withText } from './scope.js';
import { codePoints } from './text.js';
import { lettersOf, styledText, styleFor } from './theme.js';

export const PARAGRAPH_SPACE = 0.7;
const SPACED: Style = { marginTop: PARAGRAPH_SPACE, marginBottom: PARAGRAPH_SPACE };
const FIRST_WORDS = /^\S+(\s\S+){0,2}/;

/** Lines that the author broke are neither justified nor divided. */
const BROKEN: ThemeStyle = { align: 'start', hyphenate: false };
const LEAD: ThemeStyle = { hyphenate: false, keepWithNext: true };

/** Each role's style in the theme, and what it has in any theme. */
const ROLES: Record<ParagraphRole, [role: Role | undefined, usual?: ThemeStyle]> = {
  'chapter-subtitle': ['chapter-subtitle', LEAD],
  subhead: ['subhead', LEAD],
  dateline: ['dateline', LEAD],
  stanza: ['poem', BROKEN],
  'short-lines': ['short-lines', BROKEN],
  speech: ['speech'],
  'verse-speech': ['speech', BROKEN],
  'stage-direction': ['stage-direction'],
  entry: ['entry'],
  address: ['address', { hyphenate: false }],
  signature: ['signature', { hyphenate: false }],
  message: ['message'],
  'message-sent': ['message-sent'],
  'message-sender': ['message-sender'],
  'message-note': ['message-note'],
  pictures: [undefined, { align: 'center' }],
};

export function paragraphElements(
  block: Paragraph,
  previous: Block | undefined,
  outer: StoryScope,
): Element[] {
  const scope = block.align ? withText(outer, aligned(block.align, outer)) : outer;
  const flush = (scope.text.align ?? startSide(scope)) === startSide(scope);
  const [role, usual] = flush && block.role ? ROLES[block.role] : [];
  const own = styleFor(scope, role, block);
  // Only a paragraph's first line can differ from the rest, so lines that the author broke do not hang.
  const style = usual ? { ...usual, ...own, ...(usual === BROKEN && { hang: undefined }) } : own;
  const spaced =
    scope.paragraphs === 'spaced' || (block.role && !role) || role === 'speech' || role === 'stage-direction';
  const spacing = spaced ? SPACED : {};

  const { names, speech } = speechParts(block);
  if (names.length > 0) {
    const speakers = phrase(lettersOf(styleFor(scope, 'speaker'), scope, scope.text.size), ...names);
    const outdented = { ...spacing, indent: -inEms(style.insetStart) };
    return styledText([speakers, { kind: 'line-break' }, ...speech], style, scope, outdented);
  }
  // No figure floats here, so the text starts afresh below one.
  const follows =
    !block.role && !block.unindented && previous?.kind !== 'figure' && scope.paragraphs === 'indented';
  const centred = !flush || style.align === 'center' || style.align === 'end';
  const indent = style.indent ? inEms(style.indent) : follows && !centred ? scope.indent : 0;
  const firstWords = firstWordsOf(block, scope.design.opener.firstWords);
  const inlines =
    firstWords?.kind === 'small-caps'
      ? withFirstWords(block.inlines, scope)
      : role
        ? unmarked(block)
        : block.inlines;
  const elements = styledText(inlines, style, scope, { ...spacing, ...(indent > 0 && { indent }) });
  const [opening] = elements;
  // The initial may have been the description of an image.
  if (
    firstWords?.kind === 'drop-cap' &&
    opening &&
    isText(opening) &&
    typeof opening.pieces[0] === 'string'
  ) {
    const capital = styleFor(scope, 'drop-cap');
    const characters = codePoints(firstWords.initial);
    const letters = lettersOf({ ...capital, size: undefined }, scope);
    opening.style = { ...opening.style, dropCap: { characters, lines: capital.lines ?? 3 } };
    const isFree = (opening.ranges[0]?.offset ?? characters) >= characters;
    if (isFree && Object.keys(letters).length > 0)
      opening.ranges.unshift({ offset: 0, length: characters, style: letters });
  }
  return elements;
}

function withFirstWords(inlines: Inline[], scope: StoryScope): Phrase[] {
  const [opening, ...rest] = inlines;
  const lead = opening?.kind === 'text' && FIRST_WORDS.exec(opening.text)?.[0];
  if (!lead) return inlines;
  const style = lettersOf(styleFor(scope, 'first-words'), scope, scope.text.size);
  return [phrase(style, words(lead)), words(opening.text.slice(lead.length)), ...rest];
}
