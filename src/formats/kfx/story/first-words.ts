import type { Section, SectionRole } from '../../../book/book.js';
import type { Inline } from '../../../book/nodes.js';
import { plainText } from '../../../book/walk.js';
import { blockElements } from './blocks.js';
import type { Element } from './elements.js';
import { words } from './inlines.js';
import type { Scope } from './scope.js';
import { codePoints } from './text.js';

const NARRATIVE: SectionRole[] = ['chapter', 'prologue', 'epilogue'];
/** Only scripts that have capitals have small or large ones. */
const INITIAL = /^\p{P}*\p{Lu}\p{M}*/u;
const FIRST_WORDS = /^\S+(\s\S+){0,2}/;
/** A shorter paragraph may not reach the foot of a drop capital. */
const SHORTEST_BESIDE_DROP_CAP = 140;

/** A section's blocks, with the paragraph that begins the story adorned as the design says. */
export function bodyElements({ blocks, role }: Section, scope: Scope): Element[] {
  const { firstWords } = scope.design.opener;
  const index = blocks.findIndex((block) => !(block.kind === 'quotation' && block.epigraph));
  const first = blocks[index];
  const adorned = firstWords !== 'plain' && NARRATIVE.includes(role);
  if (!adorned || first?.kind !== 'paragraph' || first.align) return blockElements(blocks, scope);
  const text = plainText(first.inlines);
  const initial = INITIAL.exec(text)?.[0];
  if (!initial) return blockElements(blocks, scope);
  if (firstWords === 'small-caps' || text.length < SHORTEST_BESIDE_DROP_CAP) {
    return blockElements(blocks.with(index, { ...first, inlines: inSmallCaps(first.inlines) }), scope);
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
