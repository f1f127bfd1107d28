import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { lineCount, plainText } from '../../book/walk.js';
import { isNumberedTitle } from './numbered-lines.js';

/** Lines that the author broke, and that average fewer characters than this, are not prose. */
const LONGEST_VERSE = 90;

/** Whether a paragraph is short lines with hard breaks, like a stanza or an address. */
export function hasShortLines(inlines: Inline[]): boolean {
  const lines = lineCount(inlines);
  return lines > 1 && plainText(inlines).length / lines < LONGEST_VERSE;
}

/** The same, but for a single line under a bold one, which is prose under its heading. */
export function mayBeVerse(inlines: Inline[]): boolean {
  const [first, second] = inlines;
  const isHeaded = first?.kind === 'styled' && first.style === 'strong' && second?.kind === 'line-break';
  return hasShortLines(inlines) && !(isHeaded && lineCount(inlines) === 2);
}

/** The paragraphs among these blocks that are stanzas of a poem. */
export function findStanzas(blocks: readonly Block[]): Set<Paragraph> {
  const passages: Paragraph[][] = [[]];
  for (const block of blocks) {
    if (block.kind === 'paragraph' && !block.align && !isNumberedTitle(block.inlines))
      passages.at(-1)?.push(block);
    else passages.push([]);
  }
  return new Set(passages.flatMap((passage) => (isPoem(passage) ? passage : stanzasAmidProse(passage))));
}

function fitsPoem({ inlines }: Paragraph): boolean {
  return plainText(inlines).length < LONGEST_VERSE || hasShortLines(inlines);
}

/** A passage without prose. It may have a few lines that stand alone, such as a dedication or a refrain. */
function isPoem(passage: readonly Paragraph[]): boolean {
  if (!passage.every(fitsPoem) || !passage.some(({ inlines }) => mayBeVerse(inlines))) return false;
  const counts = passage.map(({ inlines }) => lineCount(inlines));
  const alone = counts.filter((count) => count === 1).length;
  return counts.reduce((sum, count) => sum + count, 0) > 3 * alone;
}

/** Amid prose it takes two stanzas to make a poem: one may as well be an address, or the close of a letter. */
function stanzasAmidProse(passage: readonly Paragraph[]): Paragraph[] {
  const isPoemFrom = (index: number) => {
    const pair = passage.slice(Math.max(0, index), index + 2).map(({ inlines }) => inlines);
    return pair.length === 2 && pair.every(hasShortLines) && pair.some(mayBeVerse);
  };
  return passage.filter((_, index) => isPoemFrom(index - 1) || isPoemFrom(index));
}

/** Whether some blocks, which have their roles, are verse with no paragraph of prose. */
export function isPoetry(blocks: readonly Block[]): boolean {
  const isProse = (block: Block) =>
    block.kind === 'paragraph' && block.role !== 'stanza' && !isNumberedTitle(block.inlines);
  const isVerse = (block: Block): boolean =>
    block.kind === 'verse' ||
    (block.kind === 'paragraph' && block.role === 'stanza') ||
    (block.kind === 'division' && block.blocks[0]?.kind === 'verse');
  return !blocks.some(isProse) && blocks.some(isVerse);
}
