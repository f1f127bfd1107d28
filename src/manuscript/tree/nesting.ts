import { type Element, isElement, type TreeNode, wordSet } from './element.js';

/** How deep quotations, lists, divisions, emphasis and the like may lie inside one another. */
export const NESTING_LIMIT = 100;

/** A list and its item are one level but two elements, so a parser must go further before it gives up. */
export const PARSER_DEPTH = NESTING_LIMIT * 2 + 10;

const SAME_LEVEL = wordSet('li dt dd thead tbody tfoot tr th td p #literal');

/** Unwinds a parser from the depth at which it gave up. It never leaves the reader. */
export class NestedTooDeeply extends Error {
  constructor(readonly line: number) {
    super();
  }
}

/** Bounds the recursion of every later stage. */
export function checkNesting(nodes: readonly TreeNode[], levels = 0, depth = 0): void {
  for (const node of nodes) {
    if (!isElement(node)) continue;
    const inside = levels + levelsOf(node);
    if (inside > NESTING_LIMIT || depth > PARSER_DEPTH) throw new NestedTooDeeply(node.line);
    checkNesting(node.children, inside, depth + 1);
  }
}

function levelsOf({ tag }: Element): number {
  return SAME_LEVEL.has(tag) ? 0 : 1;
}
