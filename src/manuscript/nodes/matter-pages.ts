// What the text of a displayed page means, such as praise or a list of the author's other books.
import type { MatterPage } from '../../book/book.js';
import type { Block, Figure } from '../../book/nodes.js';
import type { TopNode } from '../structure/plan.js';
import { type Element, element, isBlank, isElement, linesOf, tagOf, textOf } from '../tree/element.js';
import { opensWithDash } from './asides.js';
import { loneImage } from './figures.js';

/** In characters. A longer line among an author's books is a sentence about one, and may have been wrapped. */
const LONGEST_BOOK_TITLE = 60;

/** The nodes of a page, in the one form that each way of typing it comes to. */
export function pageNodes(page: MatterPage | undefined, items: TopNode[]): TopNode[] {
  if (page === 'praise') return asQuotations(items);
  if (page !== 'also-by') return items;
  return items.flatMap((item) =>
    isElement(item.node) ? asTitles(item.node).map((node) => ({ ...item, node })) : item,
  );
}

/** Each paragraph of praise is a quotation, and one that opens with a dash is the source of the one before. */
function asQuotations(items: TopNode[]): TopNode[] {
  const result: TopNode[] = [];
  for (const item of items.filter(({ node }) => !isBlank(node))) {
    const { node } = item;
    const last = result.at(-1);
    if (!isElement(node) || node.tag !== 'p' || loneImage([node])) result.push(item);
    else if (opensWithDash([node]) && isElement(last?.node) && last.node.tag === 'blockquote')
      result[result.length - 1] = {
        ...last,
        node: { ...last.node, children: [...last.node.children, node] },
      };
    else result.push({ ...item, node: element('blockquote', node.line, [node]) });
  }
  return result;
}

/** Each book is a paragraph, whether it was typed as one, as a line or as an item of a list. */
function asTitles(node: Element): Element[] {
  if (node.tag === 'ul') return node.children.filter(isElement).flatMap(asTitles);
  if (node.tag === 'li' && node.children.every((child) => isBlank(child) || isTitleHolder(child)))
    return node.children.filter(isElement).flatMap(asTitles);
  if (node.tag === 'li') return [{ ...node, tag: 'p' }];
  if (node.tag !== 'p' || node.attributes.id) return [node];
  const lines = linesOf(node.children);
  const areTitles = lines.every((line) => line.map(textOf).join('').length <= LONGEST_BOOK_TITLE);
  return areTitles
    ? lines.map((children, index) => ({ ...node, line: node.line + index, children }))
    : [node];
}

const isTitleHolder = (node: Element | string) => ['p', 'ul'].includes(tagOf(node) ?? '');

/** The blocks of a page, with what they are there. */
export function pageBlocks(page: MatterPage, blocks: Block[]): Block[] {
  const [first, second, ...others] = blocks;
  if (first?.kind === 'figure' && others.length === 0) {
    if (page === 'frontispiece' && (!second || second.kind === 'paragraph') && !second?.id)
      return [fillingPage(second ? { ...first, caption: { inlines: second.inlines } } : first)];
    if ((page === 'title-page' || page === 'half-title') && !second) {
      const { caption: _description, ...picture } = first;
      return [fillingPage(picture)];
    }
  }
  return blocks.map((block) => {
    if (block.kind === 'heading') return { ...block, listed: false };
    if (block.kind !== 'quotation' || page !== 'praise') return block;
    const { epigraph: _epigraph, ...quotation } = block;
    return { ...quotation, role: 'praise' };
  });
}

function fillingPage(figure: Figure): Figure {
  return { ...figure, placement: figure.placement ?? 'full-page' };
}

/** The first picture about the author is a portrait, unless the author said how large it is or where it stands. */
export function withPortrait(blocks: Block[]): Block[] {
  const picture = blocks.find((block) => block.kind === 'figure');
  if (!picture || picture.placement || picture.image.width || picture.image.height) return blocks;
  return blocks.map((block) => (block === picture ? { ...picture, role: 'portrait' } : block));
}
