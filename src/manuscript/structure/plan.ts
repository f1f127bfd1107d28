import type { Volume } from '../../book/book.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { type Element, isBlank, isElement, type TreeNode, textOf } from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import type { RoleHint } from './roles.js';

/** A node at the top of a document. */
export interface TopNode {
  document: ParsedDocument;
  node: TreeNode;
}

/** A section before its content has become blocks. */
export interface SectionPlan extends RoleHint {
  at: Source;
  /** The document of its heading. */
  document: ParsedDocument;
  /** Its title comes from a list of chapters, and `document` is only where its warnings go. */
  outside?: boolean;
  /** Without children where the section has no title. */
  heading: Element;
  /** The level, as written, from which the headings inside it count. */
  level: number;
  depth: number;
  /** Its depth without counting parts. */
  rank: number;
  items: TopNode[];
  volume?: Volume;
}

const MAY_BE_EMPTY = ['p', 'a', 'span', 'div', 'br'];

export function marksCaptionList(node: TreeNode): boolean {
  return isElement(node) && node.tag === 'div' && ['lof', 'lot'].includes(node.attributes.id ?? '');
}

/** Whether a node prints nothing, though it may be a place to link to. */
export function isInvisible(node: TreeNode): boolean {
  if (!isElement(node)) return isBlank(node);
  if (['#title', '#page-break', '#matter', '#macro', 'style', 'script'].includes(node.tag)) return true;
  // The bibliography, or a list of figures or tables, will stand there.
  if (marksCaptionList(node) || (node.tag === 'div' && node.attributes.id === 'refs')) return false;
  return MAY_BE_EMPTY.includes(node.tag) && !node.attributes.href && node.children.every(isInvisible);
}

/** Whether the text of `items` is shorter than a page or so. */
export function isBrief(items: readonly TopNode[], most = 2000): boolean {
  let length = 0;
  return items.every(({ node }) => {
    length += textOf(node).length;
    return length <= most;
  });
}

export function sameTitle(one: string, other: string): boolean {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  return letters(one) === letters(other);
}
