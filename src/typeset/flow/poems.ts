import type { Block, Paragraph } from '../../book/nodes.js';

/** Paragraphs that are the stanzas of one poem. */
export interface Poem {
  kind: 'poem';
  stanzas: Paragraph[];
}

/** The blocks, with neighbouring stanzas gathered, since a poem is centred as a whole. */
export function gatherPoems(blocks: readonly Block[]): (Block | Poem)[] {
  const gathered: (Block | Poem)[] = [];
  for (const block of blocks) {
    const open = gathered.at(-1);
    if (block.kind !== 'paragraph' || block.role !== 'stanza') gathered.push(block);
    else if (open?.kind === 'poem') open.stanzas.push(block);
    else gathered.push({ kind: 'poem', stanzas: [block] });
  }
  return gathered;
}
