import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';

/** Lines that the author broke, and that average fewer characters than this, are not prose. */
const LONGEST_VERSE = 90;

function lineCount(inlines: Inline[]): number {
  if (inlines.length === 1 && inlines[0]?.kind === 'text') return 1;
  return allInlines(inlines).filter(({ kind }) => kind === 'line-break').length + 1;
}

/** Whether a paragraph is short lines with hard breaks, like a stanza or an address. */
export function hasShortLines(inlines: Inline[]): boolean {
  const lines = lineCount(inlines);
  return lines > 1 && plainText(inlines).length / lines < LONGEST_VERSE;
}

/** The paragraphs among these blocks that are stanzas of a poem. */
export function findStanzas(blocks: readonly Block[]): Set<Paragraph> {
  const passages: Paragraph[][] = [[]];
  for (const block of blocks) {
    if (block.kind === 'paragraph' && !block.align) passages.at(-1)?.push(block);
    else passages.push([]);
  }
  return new Set(passages.flatMap((passage) => (isPoem(passage) ? passage : stanzasAmidProse(passage))));
}

/** A passage without prose. It may have a few lines that stand alone, such as a dedication or a refrain. */
function isPoem(passage: readonly Paragraph[]): boolean {
  const isLine = ({ inlines }: Paragraph) => plainText(inlines).length < LONGEST_VERSE;
  if (!passage.every((paragraph) => isLine(paragraph) || hasShortLines(paragraph.inlines))) return false;
  const counts = passage.map(({ inlines }) => lineCount(inlines));
  const alone = counts.filter((count) => count === 1).length;
  return counts.reduce((sum, count) => sum + count, 0) > 3 * alone;
}

/** Amid prose it takes two stanzas to make a poem: one may as well be an address, or the close of a letter. */
function stanzasAmidProse(passage: readonly Paragraph[]): Paragraph[] {
  const short = passage.map(({ inlines }) => hasShortLines(inlines));
  return passage.filter((_, index) => short[index] && (short[index - 1] || short[index + 1]));
}

/** Whether some blocks have verse, and no paragraph of prose. */
export function isPoetry(blocks: readonly Block[]): boolean {
  const stanzas = findStanzas(blocks);
  const isProse = (block: Block) =>
    block.kind === 'paragraph' && block.role !== 'stanza' && !stanzas.has(block);
  return !blocks.some(isProse) && blocks.some(({ kind }) => kind === 'verse' || kind === 'paragraph');
}
