import type { Block, Inline, List, ListItem } from '../../../book/nodes.js';
import { container } from './boxes.js';
import type { Element, Marker } from './elements.js';
import { words } from './inlines.js';
import { type StoryScope, takeMarks } from './scope.js';
import { blank } from './text.js';
import { marginsOf, styleFor, withType } from './theme.js';

/** Sets the blocks inside a block. It is passed in so that no two files import each other. */
export type SetBlocks = (blocks: readonly Block[], scope: StoryScope) => Element[];

const BULLETS: Marker[] = ['disc', 'circle', 'square'];

export function listElements(list: List, scope: StoryScope, setBlocks: SetBlocks): Element[] {
  if (list.items.length === 0) return [];
  const style = styleFor(scope, 'list', list);
  const inner: StoryScope = {
    ...withType(scope, style),
    paragraphs: list.tight ? 'tight' : 'spaced',
    listDepth: scope.listDepth + 1,
  };
  const items = list.items.map((item) => itemElement(setBlocks(withCheckbox(item, list), inner), inner));
  const space = scope.paragraphs === 'tight' ? {} : marginsOf(style, scope);
  const tasks = list.items.every(({ checked }) => checked !== undefined);
  const marker = list.ordered?.numbering ?? (tasks ? 'none' : BULLETS[scope.listDepth % BULLETS.length]);
  return [{ ...container('list', items, space), marker, firstNumber: list.ordered?.start }];
}

function itemElement(contents: Element[], scope: StoryScope): Element {
  const children = contents.length > 0 ? contents : blank(takeMarks(scope));
  const [only] = children;
  const justText = children.length === 1 && only?.kind === 'text' && !only.headingLevel;
  if (justText && only.pieces.every((piece) => typeof piece === 'string')) return { ...only, kind: 'item' };
  return container('long-item', children);
}

function withCheckbox({ blocks, checked }: ListItem, { at }: List): Block[] {
  return checked === undefined ? blocks : beginningWith([words(checked ? '☑ ' : '☐ ')], blocks, at);
}

/** Blocks with a label before their first words, or on a line of its own if they begin with no paragraph. */
export function beginningWith(label: Inline[], blocks: Block[], at: Block['at']): Block[] {
  const [first, ...rest] = blocks;
  if (first?.kind === 'paragraph') return [{ ...first, inlines: [...label, ...first.inlines] }, ...rest];
  return [{ kind: 'paragraph', at, inlines: label }, ...blocks];
}
