import type { Section } from '../../../book/book.js';
import { firstWordsOf } from '../../../book/first-words.js';
import type { Inline } from '../../../book/nodes.js';
import { blockElements } from './blocks.js';
import type { Element } from './elements.js';
import { words } from './inlines.js';
import type { Scope } from './scope.js';
import { codePoints } from './text.js';

const FIRST_WORDS = /^\S+(\s\S+){0,2}/;

/** A section's blocks, with the paragraph that begins the story adorned as the design says. */
export function bodyElements(section: Section, scope: Scope): Element[] {
  const { blocks } = section;
  const firstWords = firstWordsOf(section, scope.design.opener.firstWords);
  if (!firstWords) return blockElements(blocks, scope);
  const { kind, paragraph, index, initial } = firstWords;
  if (kind === 'small-caps') {
    const inlines = inSmallCaps(paragraph.inlines);
    return blockElements(blocks.with(index, { ...paragraph, inlines }), scope);
  }

  const epigraphs = blockElements(blocks.slice(0, index), scope);
  const story = blockElements(blocks.slice(index), scope);
  const [opening] = story;
  // The initial may have been the description of an image.
  if (opening?.kind === 'text' && typeof opening.pieces[0] === 'string') {
    opening.style = { ...opening.style, dropCap: codePoints(initial) };
  }
  return [...epigraphs, ...story];
}

function inSmallCaps(inlines: Inline[]): Inline[] {
  const [opening, ...rest] = inlines;
  const lead = opening?.kind === 'text' && FIRST_WORDS.exec(opening.text)?.[0];
  if (!lead) return inlines;
  const capitals: Inline = { kind: 'styled', style: 'small-caps', children: [words(lead)] };
  return [capitals, words(opening.text.slice(lead.length)), ...rest];
}
