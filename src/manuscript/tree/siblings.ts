import { TABLE_CAPTION } from '../markdown/pipe-tables.js';
import type { Warn } from '../warn.js';
import {
  type Element,
  element,
  findTag,
  headingLevel,
  isElement,
  lineOfText,
  linesOf,
  type TreeNode,
  tagOf,
  textOf,
} from './element.js';
import { NESTING_LIMIT, NestedTooDeeply } from './nesting.js';

/** Turns each pair of fence marks into a division of what lies between them. */
export function pairFences(siblings: TreeNode[], warn: Warn): TreeNode[] {
  const top: TreeNode[] = [];
  const open: Element[] = [];
  const add = (node: TreeNode) => (open.at(-1)?.children ?? top).push(node);
  // An unclosed block ends at the next heading, so that it does not swallow the book.
  const abandon = (division: Element) => {
    warn(
      'unmatched-fence',
      'This block is never closed.',
      division.line,
      'It was ended at the next heading.',
    );
    const heading = division.children.findIndex((child, index) => index > 0 && headingLevel(child) > 0);
    if (heading > 0) for (const node of division.children.splice(heading)) add(node);
  };
  const abandonDownTo = (depth: number) => {
    for (const division of open.slice(depth).reverse()) {
      open.pop();
      abandon(division);
    }
  };
  for (const node of siblings) {
    if (!isElement(node) || (node.tag !== '#opening' && node.tag !== '#closing')) add(node);
    else if (node.tag === '#opening') {
      const division = element('div', node.line, [], node.attributes);
      add(division);
      if (open.push(division) > NESTING_LIMIT) throw new NestedTooDeeply(node.line);
    } else {
      const partner = open.findLastIndex(({ attributes }) => attributes.fence === node.attributes.fence);
      if (partner >= 0) {
        abandonDownTo(partner + 1);
        const closed = open.pop();
        if (closed && textOf(node).startsWith('\\end')) readLatexBreaks(closed);
      } else {
        warn('unmatched-fence', 'This line closes no block.', node.line, 'It is printed as it stands.');
        add(element('p', node.line, [textOf(node)]));
      }
    }
  }
  abandonDownTo(0);
  return top;
}

/** What LaTeX takes with a `\\`: a star, some more space, and the end of the line. */
const AFTER_BREAK = /^\*?(?:\[-?[\d.]+ ?[a-z]{2}\])?[ \n]*/;

/** In a LaTeX environment, `\\` ends a line. To Markdown it is one backslash. */
function readLatexBreaks({ tag, children }: Element): void {
  for (const [index, child] of children.entries()) {
    if (!isElement(child)) continue;
    if (child.tag !== '#literal' || textOf(child) !== '\\') {
      readLatexBreaks(child);
      continue;
    }
    const next = children[index + 1];
    if (typeof next === 'string') children[index + 1] = next.replace(AFTER_BREAK, '');
    const endsParagraph = tag === 'p' && index + 2 >= children.length && !children[index + 1];
    children[index] = endsParagraph ? '' : element('br', child.line);
  }
}

/** Makes a definition list of each run of descriptions and the paragraphs of terms above them. */
export function gatherDefinitions(siblings: TreeNode[]): TreeNode[] {
  const gathered: TreeNode[] = [];
  let list: Element | undefined;
  for (const [index, node] of siblings.entries()) {
    const isTerms = isElement(node) && node.tag === 'p' && tagOf(siblings[index + 1]) === 'dd';
    if (!isElement(node) || (!isTerms && node.tag !== 'dd')) {
      list = undefined;
      gathered.push(node);
      continue;
    }
    if (!list) {
      list = element('dl', node.line);
      gathered.push(list);
    }
    const terms = isTerms ? linesOf(node.children) : [];
    for (const [offset, term] of terms.entries()) list.children.push(element('dt', node.line + offset, term));
    if (!isTerms) list.children.push(node);
  }
  return gathered;
}

/** Gives each of Leanpub's lines of attributes to the block below it, or to the image that is all of that block. */
export function attachAttributes(siblings: TreeNode[]): TreeNode[] {
  return siblings.filter((node, index) => {
    if (!isElement(node) || node.tag !== '#block-attributes') return true;
    const block = siblings[index + 1];
    if (!isElement(block)) return false;
    const owner = (block.children.length === 1 && findTag(block.children, 'img')) || block;
    const { caption } = node.attributes;
    Object.assign(owner.attributes, node.attributes);
    if (caption && owner.tag === 'img') owner.children = [caption];
    if (caption && owner.tag === 'table') owner.children.unshift(element('caption', node.line, [caption]));
    return false;
  });
}

const LISTING_CAPTION = /^(?:Listing)?:[ \t]+/;

/** Gives `Table: …` or `: …` to the table above it, or else below it, and `Listing: …` to code. */
export function attachCaptions(siblings: TreeNode[]): TreeNode[] {
  const captioned = new Set<Element>();
  return siblings.filter((node, index) => {
    if (!isElement(node) || node.tag !== 'p') return true;
    const [first, ...rest] = node.children;
    if (typeof first !== 'string') return true;
    const patternFor = ({ tag }: Element) => (tag === 'table' ? TABLE_CAPTION : LISTING_CAPTION);
    const owner = [siblings[index - 1], siblings[index + 1]]
      .filter(isElement)
      .find(
        (one) => ['table', 'pre'].includes(one.tag) && !captioned.has(one) && patternFor(one).test(first),
      );
    if (!owner) return true;
    const caption = element('caption', node.line, [first.replace(patternFor(owner), ''), ...rest]);
    if (lineOfText(caption) || rest.length > 0) owner.children.unshift(caption);
    Object.assign(owner.attributes, node.attributes);
    captioned.add(owner);
    return false;
  });
}
