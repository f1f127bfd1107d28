// Gives a listing the file name above it and the caption below it, so that no page parts them.
import type { Block, Inline, Paragraph } from '../../book/nodes.js';
import { plainText } from '../../book/walk.js';

const NAMES_FILE = /^File ?name: \S+$/i;
/** What is set apart as code or in bold, and has an extension, is a file's name without being called so. */
const FILE = /^[\w./-]+\.[a-z]\w{0,4}:?$/i;

function loneInline(block: Block | undefined): Inline | undefined {
  return block?.kind === 'paragraph' && block.inlines.length === 1 ? block.inlines[0] : undefined;
}

const hasClass = (inline: Inline | undefined, name: string) =>
  inline?.kind === 'span' && inline.classes?.includes(name) === true;

function isFileName(block: Block | undefined): block is Paragraph {
  if (block?.kind !== 'paragraph' || block.id) return false;
  const only = loneInline(block);
  const text = plainText(block.inlines);
  return (
    hasClass(only, 'filename') ||
    NAMES_FILE.test(text) ||
    (only !== undefined && only.kind !== 'text' && FILE.test(text))
  );
}

const isCaption = (block: Block | undefined): block is Paragraph =>
  !block?.id && hasClass(loneInline(block), 'caption');

export function withListingCaptions(blocks: readonly Block[]): readonly Block[] {
  if (!blocks.some(({ kind }) => kind === 'code')) return blocks;
  const taken = new Set<Block>();
  const captioned = blocks.map((block, index) => {
    if (block.kind !== 'code') return block;
    const [above, below] = [blocks[index - 1], blocks[index + 1]];
    const parts = [
      ...(isCaption(below) ? [below] : []),
      ...(isFileName(above) && !taken.has(above) ? [above] : []),
    ];
    if (parts.length === 0) return block;
    for (const part of parts) taken.add(part);
    const lines = [block.caption?.inlines ?? [], ...parts.map(({ inlines }) => inlines)].filter(
      ({ length }) => length > 0,
    );
    const inlines = lines.flatMap((line, at): Inline[] =>
      at > 0 ? [{ kind: 'line-break' }, ...line] : line,
    );
    return { ...block, caption: { ...block.caption, inlines } };
  });
  return captioned.filter((block) => !taken.has(block));
}
