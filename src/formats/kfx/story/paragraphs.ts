import { firstWordsOf } from '../../../book/first-words.js';
import type { Block, Inline, Paragraph, ParagraphRole } from '../../../book/nodes.js';
import { speechParts } from '../../../book/speeches.js';
import { DISPLAYED } from './boxes.js';
import type { Element, Style } from './elements.js';
import { paragraph, phrase, words } from './inlines.js';
import { aligned, inset, type Scope, startSide } from './scope.js';
import { codePoints } from './text.js';

const PARAGRAPH_INDENT = 1.3;
export const PARAGRAPH_SPACE = 0.7;
const DIRECTION_INDENT = 4;
const FIRST_WORDS = /^\S+(\s\S+){0,2}/;

export function paragraphElements(block: Paragraph, previous: Block | undefined, scope: Scope): Element[] {
  const style = paragraphStyle(block, previous, scope);
  const { names, speech } = speechParts(block);
  if (names.length > 0)
    return paragraph([phrase({ bold: true }, ...names), { kind: 'line-break' }, ...speech], style, scope);

  const firstWords = firstWordsOf(block, scope.design.opener.firstWords);
  if (firstWords?.kind === 'small-caps') return paragraph(inSmallCaps(block.inlines), style, scope);
  const elements = paragraph(block.inlines, style, scope);
  const [opening] = elements;
  // The initial may have been the description of an image.
  if (firstWords && typeof opening?.pieces[0] === 'string') {
    opening.style = { ...opening.style, dropCap: codePoints(firstWords.initial) };
  }
  return elements;
}

function paragraphStyle(block: Paragraph, previous: Block | undefined, scope: Scope): Style {
  const style = block.align ? aligned(block.align, scope) : {};
  const spacing = scope.paragraphs === 'spaced' && {
    marginTop: PARAGRAPH_SPACE,
    marginBottom: PARAGRAPH_SPACE,
  };
  const flush = (style.align ?? scope.text.align ?? startSide(scope)) === startSide(scope);
  if (!flush) return { ...spacing, ...style };
  if (block.role) return { ...spacing, ...roleStyle(block.role, block.speakers, scope), ...style };
  // No figure floats here, so the text starts afresh below one.
  const follows = !block.unindented && previous?.kind !== 'figure' && scope.paragraphs === 'indented';
  return { ...spacing, ...style, ...(follows && { indent: PARAGRAPH_INDENT }) };
}

function roleStyle(role: ParagraphRole, speakers: boolean | undefined, scope: Scope): Style {
  const ragged: Style = { ...aligned('start', scope), hyphenate: false };
  const spaced: Style = { marginTop: PARAGRAPH_SPACE, marginBottom: PARAGRAPH_SPACE };
  const hanging: Style = { ...inset(PARAGRAPH_INDENT, scope), indent: -PARAGRAPH_INDENT };
  const spoken: Style = { ...spaced, ...(speakers ? hanging : inset(PARAGRAPH_INDENT, scope)) };
  switch (role) {
    case 'chapter-subtitle':
    case 'subhead':
      return { ...ragged, marginTop: 1, keepWithNext: true };
    case 'dateline':
      return { ...ragged, ...DISPLAYED, keepWithNext: true };
    case 'stanza':
      return { ...ragged, ...DISPLAYED };
    case 'short-lines':
      return { ...ragged, ...inset(PARAGRAPH_INDENT, scope) };
    case 'speech':
      return spoken;
    case 'verse-speech':
      return { ...ragged, ...spoken };
    case 'stage-direction':
      return { ...ragged, ...spaced, ...inset(DIRECTION_INDENT, scope) };
    case 'entry':
      return { ...aligned('start', scope), ...hanging };
    case 'pictures':
      return { ...spaced, align: 'center' };
  }
}

function inSmallCaps(inlines: Inline[]): Inline[] {
  const [opening, ...rest] = inlines;
  const lead = opening?.kind === 'text' && FIRST_WORDS.exec(opening.text)?.[0];
  if (!lead) return inlines;
  const capitals: Inline = { kind: 'styled', style: 'small-caps', children: [words(lead)] };
  return [capitals, words(opening.text.slice(lead.length)), ...rest];
}
