// What every maker of a block needs, to take a run of items from a body.
import type { Element } from '../tree/element.js';
import type { TreeContext } from './inline-tree.js';
import { type Item, isParagraph } from './model.js';

export interface BlockContext extends TreeContext {
  depth: number;
  /** The kinds of container that are open, and so are not opened again by their own paragraphs. */
  inside: string[];
  /** Where the text of the innermost quotation or list item starts, in points. */
  indent: number;
  /** In a table's head, where bold is the rule. */
  inHead?: boolean;
}

/** Takes the items from `start` that make one block, and gives its elements and where it ends. */
export type Taken = [elements: Element[], end: number];

/** Where the run of items that pass `test` ends, after `start`. */
export function runEnd(
  items: readonly Item[],
  start: number,
  test: (item: Item, before: Item) => boolean,
): number {
  let end = start + 1;
  while (end < items.length && test(items[end] as Item, items[end - 1] as Item)) end++;
  return end;
}

export const roleOf = (item: Item | undefined) => (isParagraph(item) ? item.role : undefined);

export const indentOf = (item: Item) =>
  (isParagraph(item) ? (item.marker?.indent ?? item.format.indent) : item.ownIndent) ?? 0;
