// Turns the little HTML that citeproc writes into elements.
import { type Element, element, isElement, type TreeNode, textOf } from '../tree/element.js';
import { HELD_MARK, heldIndex } from './job.js';

const TAG = /<(\/?)(\w+)([^<>]*)>/g;
const ADDRESS = /(https?:\/\/[^\s<>]*[^\s<>.,;:)\]”’])/;

const decoded = (html: string) => html.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));

function opened(tag: string, attributes: string, line: number): Element {
  const value = (name: string) => new RegExp(`${name}="([^"]*)"`).exec(attributes)?.[1];
  const style = value('style') ?? '';
  if (tag === 'cite')
    return element('#cited', line, [], { key: decodeURIComponent(value('data-key') ?? '') });
  if (tag === 'a') return element('a', line, [], { href: decoded(value('href') ?? '') });
  if (tag === 'div') return element('#block', line, [], { class: value('class') });
  if (style.includes('font-style:normal')) return element('#upright', line);
  return element(tag, line, [], /small-caps|underline/.test(style) ? { style } : {});
}

/** The texts are final, and are not punctuated again. `held` are the elements that marks in them stand for. */
export function processorTree(html: string, line: number, held: Element[] = []): TreeNode[] {
  const root = element('#root', line);
  const open = [root];
  const addText = (text: string) => {
    const inLink = open.some(({ tag }) => tag === 'a' || tag === '#cited');
    for (const [index, part] of decoded(text)
      .replace(/[ \n]+/g, ' ')
      .split(HELD_MARK)
      .entries()) {
      const pieces = part.split(ADDRESS).map((piece, at) => {
        const literal = element('#literal', line, [piece]);
        return at % 2 && !inLink ? element('a', line, [literal], { href: piece }) : literal;
      });
      if (part) open.at(-1)?.children.push(...(index % 2 ? [held[heldIndex(part)] ?? ''] : pieces));
    }
  };
  let at = 0;
  for (const { 0: whole, 1: closes, 2: tag = '', 3: attributes = '', index } of html.matchAll(TAG)) {
    addText(html.slice(at, index));
    at = index + whole.length;
    if (!closes) {
      const node = opened(tag, attributes, line);
      open.at(-1)?.children.push(node);
      open.push(node);
    } else if (open.length > 1) open.pop();
  }
  addText(html.slice(at));
  return root.children.flatMap(plainElements);
}

/** The Book's styles only add to each other, so italics end before upright words and start again after them. */
function plainElements(node: TreeNode): TreeNode[] {
  if (!isElement(node)) return [node];
  if (node.tag === 'i') {
    return node.children.flatMap((child) =>
      isElement(child) && child.tag === '#upright'
        ? plainElements(child)
        : { ...node, children: plainElements(child) },
    );
  }
  const children = node.children.flatMap(plainElements);
  if (node.tag === '#upright') return children;
  if (node.tag !== '#block') return [{ ...node, children }];
  if (node.attributes.class !== 'csl-left-margin') return [' ', ...children, ' '];
  return [element('span', node.line, children, { class: 'entry-label' }), ' '];
}

/**
 * Gives each work one link, from the first of its parts to the last or, with `firstOnly`, around the first. A work that
 * `hrefOf` gives no address has none.
 */
export function withEntryLinks(
  nodes: TreeNode[],
  hrefOf: (key: string) => string | undefined,
  firstOnly: boolean,
): TreeNode[] {
  const done = new Set<string>();
  const keyOf = (node: TreeNode): string | undefined => {
    if (!isElement(node)) return undefined;
    const keys = new Set(
      node.tag === '#cited'
        ? [node.attributes.key]
        : node.children.map(keyOf).filter((key) => key !== undefined),
    );
    return keys.size > 1 ? '' : [...keys][0];
  };
  const unmarked = (node: TreeNode): TreeNode[] => {
    if (!isElement(node)) return [node];
    const children = node.children.flatMap(unmarked);
    return node.tag === '#cited' ? children : [{ ...node, children }];
  };
  const linkIn = (siblings: TreeNode[]): TreeNode[] => {
    const keys = siblings.map(keyOf);
    const result: TreeNode[] = [];
    for (let start = 0; start < siblings.length; start++) {
      const [node = '', key] = [siblings[start], keys[start]];
      const href = key && !done.has(key) && textOf(node).trim() ? hrefOf(key) : undefined;
      if (!isElement(node) || key === undefined) result.push(node);
      else if (key === '' || (href && node.tag === 'sup'))
        result.push({ ...node, children: linkIn(node.children) });
      else if (!href) result.push(...unmarked(node));
      else {
        let end = start;
        for (let next = start + 1; !firstOnly && next < keys.length && (keys[next] ?? key) === key; next++) {
          if (/[([]/.test(keys[next] ? '' : textOf(siblings[next] ?? ''))) break;
          if (keys[next]) end = next;
        }
        if (firstOnly) done.add(key);
        result.push(element('a', node.line, siblings.slice(start, end + 1).flatMap(unmarked), { href }));
        start = end;
      }
    }
    return result;
  };
  return linkIn(nodes);
}
