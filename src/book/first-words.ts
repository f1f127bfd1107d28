import type { Paragraph } from './nodes.js';
import { plainText } from './walk.js';

/** Only scripts that have capitals have small or large ones. */
const INITIAL = /^\p{P}*\p{Lu}\p{M}*/u;

interface FirstWords {
  kind: 'small-caps' | 'drop-cap';
  /** The paragraph's first letter, with any punctuation before it. */
  initial: string;
}

/** How a paragraph's first words are adorned where lines reflow, if they are, in a design that asks for `wanted`. */
export function firstWordsOf(
  { firstWords, inlines }: Paragraph,
  wanted: FirstWords['kind'] | 'plain',
): FirstWords | undefined {
  if (wanted === 'plain' || !firstWords) return undefined;
  const text = plainText(inlines);
  const initial = INITIAL.exec(text)?.[0];
  if (!initial) return undefined;
  return { kind: wanted, initial };
}
