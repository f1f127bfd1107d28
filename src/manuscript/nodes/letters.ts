import type { Block, DivisionRole } from '../../book/nodes.js';
import { lineCount, plainText } from '../../book/walk.js';
import { withBreaks } from '../exported/line-breaks.js';
import { type Element, hasClass, isElement, type TreeNode, textOf } from '../tree/element.js';

/** In characters. No editor wraps lines as short as this. */
const LONGEST_SHORT_LINE = 45;
/** A closing, a name and a title. */
const MOST_CLOSING_PARAGRAPHS = 3;

const POSTSCRIPT = /^\W*(?:P\.? ?){1,3}S\b/u;
const SENTENCE_END = /[\p{Sentence_Terminal}…]\p{Quotation_Mark}?$/u;
const NAME =
  /^[\p{Quotation_Mark}—–\s]*(?:\p{Lu}[\p{L}.]*\s+){1,3}\p{Lu}\p{L}*\.\p{Quotation_Mark}?$|^[—–\s]*\p{Lu}\.$/u;

export function letterRole(node: Element): DivisionRole | undefined {
  if (hasClass(node, 'written-note', 'handwritten')) return 'written-note';
  return hasClass(node, 'letter') ? 'letter' : undefined;
}

/** In a letter, short lines are an address or a closing, and keep their breaks. */
export function withShortLinesKept(nodes: readonly TreeNode[]): TreeNode[] {
  return nodes.map((node) => {
    if (!isElement(node) || node.tag !== 'p') return node;
    const isShort = textOf(node)
      .split('\n')
      .every(({ length }) => length <= LONGEST_SHORT_LINE);
    return isShort
      ? { ...node, children: node.children.flatMap((child) => withBreaks(child, node.line)) }
      : node;
  });
}

/** Broken lines at the head of a letter are its address, and the short ones before any postscript its signature. */
export function withLetterParts(blocks: Block[]): Block[] {
  const textAt = (index: number) => {
    const block = blocks[index];
    return block?.kind === 'paragraph' && !block.align ? plainText(block.inlines).trim() : '';
  };
  const postscript = blocks.findIndex((_, index) => POSTSCRIPT.test(textAt(index)));
  const end = postscript < 0 ? blocks.length : postscript;
  const closes = (index: number) => {
    const text = textAt(index);
    const lines = linesIn(blocks[index]);
    if (!text || text.length > lines * LONGEST_SHORT_LINE) return false;
    const followsClosing = index === end - 1 && textAt(index - 1).endsWith(',');
    return lines > 1 || followsClosing || !SENTENCE_END.test(text) || NAME.test(text);
  };
  const body = blocks.findIndex((block) => linesIn(block) < 2);
  // A letter says something after its greeting.
  const earliest = Math.max(0, body) + (/[,:!]$/.test(textAt(body)) ? 2 : 1);
  let start = end;
  while (start > Math.max(earliest, end - MOST_CLOSING_PARAGRAPHS) && closes(start - 1)) start--;
  return blocks.map((block, index) => {
    if (block.kind !== 'paragraph') return block;
    if (index >= start && index < end) return { ...block, role: 'signature' };
    return body < 0 || index < body ? { ...block, role: 'address' } : block;
  });
}

function linesIn(block: Block | undefined): number {
  return block?.kind === 'paragraph' ? lineCount(block.inlines) : 1;
}
