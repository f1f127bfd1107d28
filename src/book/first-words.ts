import type { Section, SectionRole } from './book.js';
import type { Paragraph } from './nodes.js';
import { plainText } from './walk.js';

/** The sections that are read from the top, as against those that are looked up or only displayed. */
export const NARRATIVE_ROLES: readonly SectionRole[] = [
  'chapter',
  'foreword',
  'preface',
  'introduction',
  'prologue',
  'epilogue',
  'afterword',
];

/** Only scripts that have capitals have small or large ones. */
const INITIAL = /^\p{P}*\p{Lu}\p{M}*/u;

/** Where lines reflow, a shorter paragraph may not reach the foot of a drop capital. */
const SHORTEST_BESIDE_DROP_CAP = 140;

interface FirstWords {
  kind: 'small-caps' | 'drop-cap';
  paragraph: Paragraph;
  /** Of the paragraph, in the section's blocks. */
  index: number;
  /** Its first letter, with any punctuation before it. */
  initial: string;
}

/** How the paragraph that begins a section's text is adorned, if it is, in a design that asks for `wanted`. */
export function firstWordsOf(
  { role, blocks }: Section,
  wanted: FirstWords['kind'] | 'plain',
): FirstWords | undefined {
  if (wanted === 'plain' || !NARRATIVE_ROLES.includes(role)) return undefined;
  const index = blocks.findIndex((block) => !(block.kind === 'quotation' && block.epigraph));
  const paragraph = blocks[index];
  if (paragraph?.kind !== 'paragraph' || paragraph.align) return undefined;
  const text = plainText(paragraph.inlines);
  const initial = INITIAL.exec(text)?.[0];
  if (!initial) return undefined;
  return { kind: text.length < SHORTEST_BESIDE_DROP_CAP ? 'small-caps' : wanted, paragraph, index, initial };
}
