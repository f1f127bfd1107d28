import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { allInlines, plainText } from '../../book/walk.js';

/** Lines that the author broke, and that average fewer characters than this, are not prose. */
const LONGEST_VERSE = 90;

/** Paragraphs that are the stanzas of one poem. */
export interface Poem {
  kind: 'poem';
  stanzas: Paragraph[];
}

function lineCount(inlines: Inline[]): number {
  if (inlines.length === 1 && inlines[0]?.kind === 'text') return 1;
  return allInlines(inlines).filter(({ kind }) => kind === 'line-break').length + 1;
}

/** Whether a paragraph is short lines with hard breaks, like a stanza or an address. */
export function isLineated(inlines: Inline[]): boolean {
  const lines = lineCount(inlines);
  return lines > 1 && plainText(inlines).length / lines < LONGEST_VERSE;
}

/** The blocks, with the paragraphs that make up a poem gathered. */
export function gatherPoems(blocks: readonly Block[]): (Block | Poem)[] {
  const gathered: (Block | Poem)[] = [];
  let passage: Paragraph[] = [];
  const close = () => {
    if (isPoem(passage)) gathered.push({ kind: 'poem', stanzas: passage });
    else gatherAmidProse(passage, gathered);
    passage = [];
  };
  for (const block of blocks) {
    if (block.kind === 'paragraph' && !block.align) passage.push(block);
    else {
      close();
      gathered.push(block);
    }
  }
  close();
  return gathered;
}

/** A passage without prose. It may have a few lines that stand alone, such as a dedication or a refrain. */
function isPoem(passage: readonly Paragraph[]): boolean {
  const isLine = ({ inlines }: Paragraph) => plainText(inlines).length < LONGEST_VERSE;
  if (!passage.every((paragraph) => isLine(paragraph) || isLineated(paragraph.inlines))) return false;
  const counts = passage.map(({ inlines }) => lineCount(inlines));
  const alone = counts.filter((count) => count === 1).length;
  return counts.reduce((sum, count) => sum + count, 0) > 3 * alone;
}

/** Amid prose it takes two stanzas to make a poem: one may as well be an address, or the close of a letter. */
function gatherAmidProse(passage: readonly Paragraph[], into: (Block | Poem)[]): void {
  const lineated = passage.map(({ inlines }) => isLineated(inlines));
  passage.forEach((paragraph, index) => {
    const open = into.at(-1);
    if (lineated[index] && lineated[index - 1] && open?.kind === 'poem') open.stanzas.push(paragraph);
    else if (lineated[index] && lineated[index + 1]) into.push({ kind: 'poem', stanzas: [paragraph] });
    else into.push(paragraph);
  });
}

/** Whether some blocks have verse, and no paragraph of prose. */
export function isPoetry(blocks: readonly Block[]): boolean {
  const kinds = new Set(gatherPoems(blocks).map(({ kind }) => kind));
  return (kinds.has('verse') || kinds.has('poem')) && !kinds.has('paragraph');
}
