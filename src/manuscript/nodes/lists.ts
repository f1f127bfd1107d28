import type { Block, Definitions, ListItem, Numbering } from '../../book/nodes.js';
import { type Element, element, findTag, isBlank, isElement, type TreeNode, tagOf } from '../tree/element.js';
import { blockBase, within } from './attributes.js';
import { blocksOf } from './blocks.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope } from './scope.js';

const NUMBERINGS = new Map<string | undefined, Numbering>([
  ['a', 'lower-alpha'],
  ['A', 'upper-alpha'],
  ['i', 'lower-roman'],
  ['I', 'upper-roman'],
]);

const TASK_BOX = /^\[([ xX])\][ \t\n]/;

/** An item's content, inside a division if the item has an id or a language to keep. */
function contentOf(item: Element, tag = 'div'): TreeNode[] {
  const { id, lang, dir } = item.attributes;
  return id || lang || dir ? [element(tag, item.line, item.children, { id, lang, dir })] : item.children;
}

function itemOf(item: Element, scope: NodeScope): ListItem {
  const [first, ...rest] = contentOf(item);
  const [opening, ...others] = isElement(first) && first.tag === 'p' ? first.children : [];
  const box = typeof opening === 'string' ? TASK_BOX.exec(opening) : null;
  if (!box || !isElement(first)) return { blocks: blocksOf(contentOf(item), item.line, scope) };
  const paragraph = { ...first, children: [box.input.slice(box[0].length), ...others] };
  return { blocks: blocksOf([paragraph, ...rest], item.line, scope), checked: box[1] !== ' ' };
}

export function listOf(node: Element, outer: NodeScope): Block[] {
  const base = blockBase(node, outer);
  const scope = { ...within(outer, base), nested: true };
  // HTML often has a nested list, or stray text, beside the item that it belongs to.
  const items: Element[] = [];
  for (const child of node.children) {
    const last = items.at(-1);
    if (isElement(child) && child.tag === 'li') items.push({ ...child, children: [...child.children] });
    else if (last) last.children.push(child);
    else if (!isBlank(child)) items.push(element('li', node.line, [child]));
  }
  if (items.length === 0) return base.id ? [{ kind: 'division', ...base, blocks: [] }] : [];
  const { start = '', type, tight } = node.attributes;
  const ordered = {
    start: /^\d{1,9}$/.test(start) ? Number(start) : 1,
    numbering: NUMBERINGS.get(type) ?? 'decimal',
  };
  return [
    {
      kind: 'list',
      ...base,
      ...(node.tag === 'ol' && { ordered }),
      tight: tight !== undefined || !items.some(({ children }) => findTag(children, 'p')),
      items: items.map((item) => itemOf(item, scope)),
    },
  ];
}

export function definitionsOf(node: Element, outer: NodeScope): Block[] {
  const base = blockBase(node, outer);
  const scope = { ...within(outer, base), nested: true };
  const items: Definitions['items'] = [];
  const parts = node.children.flatMap((child) =>
    isElement(child) && child.tag === 'div' ? child.children : [child],
  );
  for (const part of parts.filter((child) => !isBlank(child))) {
    const isTerm = tagOf(part) === 'dt';
    const last = items.at(-1);
    const item = last && !(isTerm && last.descriptions.length > 0) ? last : { terms: [], descriptions: [] };
    if (item !== last) items.push(item);
    if (isElement(part) && isTerm) item.terms.push(inlinesOf(contentOf(part, 'span'), scope));
    else if (isElement(part) && part.tag === 'dd')
      item.descriptions.push(blocksOf(contentOf(part), part.line, scope));
    else item.descriptions.push(blocksOf([part], node.line, scope));
  }
  for (const { terms, descriptions } of items) {
    if (terms.length === 0) terms.push([]);
    if (descriptions.length === 0) descriptions.push([]);
  }
  if (items.length > 0) return [{ kind: 'definitions', ...base, items }];
  return base.id ? [{ kind: 'division', ...base, blocks: [] }] : [];
}
