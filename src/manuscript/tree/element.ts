/**
 * The tree in which Markdown and raw HTML meet, so that each construct is given its meaning once. Tags are
 * HTML's. Those that HTML lacks begin with `#`, which no author's tag can.
 */
export interface Element {
  tag: string;
  /** In its document's text, from 0. */
  line: number;
  attributes: AttributeMap;
  children: TreeNode[];
  /** An HTML element that has no end tag. */
  unclosed?: true;
}

export type TreeNode = Element | string;

export type AttributeMap = Partial<Record<string, string>>;

export function element(
  tag: string,
  line: number,
  children: TreeNode[] = [],
  attributes: AttributeMap = {},
): Element {
  return { tag, line, attributes, children };
}

/** The words of a text that lists them with spaces between. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

export function isElement(node: TreeNode | undefined): node is Element {
  return typeof node === 'object';
}

export function tagOf(node: TreeNode | undefined): string | undefined {
  return isElement(node) ? node.tag : undefined;
}

/** The first of `nodes` that has one of the tags. */
export function findTag(nodes: readonly TreeNode[], ...tags: string[]): Element | undefined {
  return nodes.filter(isElement).find(({ tag }) => tags.includes(tag));
}

export function isBlank(node: TreeNode): boolean {
  return typeof node === 'string' && !/[^ \t\n]/.test(node);
}

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

/** From 1 to 6, or 0 for what is no heading. */
export function headingLevel(node: TreeNode | undefined): number {
  return isElement(node) ? HEADINGS.indexOf(node.tag) + 1 : 0;
}

export function hasAttributes({ attributes }: Element): boolean {
  return Object.keys(attributes).length > 0;
}

export function classesOf({ attributes }: Element): string[] {
  return attributes.class?.split(/\s+/).filter(Boolean) ?? [];
}

export function hasClass(node: Element, ...names: string[]): boolean {
  return (
    node.attributes.class !== undefined && classesOf(node).some((name) => names.includes(name.toLowerCase()))
  );
}

/** The text as it was typed, without notes. */
export function textOf(node: TreeNode): string {
  if (typeof node === 'string') return node;
  if (node.tag === '#citation') return node.attributes.written ?? '';
  if (node.tag === 'br') return '\n';
  return node.tag === '#note' ? '' : node.children.map(textOf).join('');
}

/** The same on one line, as a title is compared or quoted. */
export function lineOfText(node: TreeNode): string {
  return textOf(node).replace(/\s+/g, ' ').trim();
}

/** Every element at any depth, a parent before its children. */
export function descendants(nodes: readonly TreeNode[], into: Element[] = []): Element[] {
  for (const node of nodes) {
    if (!isElement(node)) continue;
    into.push(node);
    descendants(node.children, into);
  }
  return into;
}

/** A paragraph's children, line by line. A line end inside another element does not count. */
export function linesOf(nodes: readonly TreeNode[]): TreeNode[][] {
  const lines: TreeNode[][] = [[]];
  for (const node of nodes) {
    const pieces = typeof node === 'string' ? node.split('\n') : node.tag === 'br' ? ['', ''] : [node];
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) lines.push([]);
      if (piece !== '') lines.at(-1)?.push(piece);
    }
  }
  return lines;
}

/** The nodes before the first line end, or else the last, and those after it. */
export function splitAtLineEnd(
  nodes: readonly TreeNode[],
  which: 'first' | 'last',
): [TreeNode[], TreeNode[]] {
  const endsLine = (node: TreeNode) => (isElement(node) ? node.tag === 'br' : node.includes('\n'));
  const index = which === 'first' ? nodes.findIndex(endsLine) : nodes.findLastIndex(endsLine);
  const node = nodes[index];
  if (node === undefined) return [[...nodes], []];
  const text = isElement(node) ? '\n' : node;
  const end = which === 'first' ? text.indexOf('\n') : text.lastIndexOf('\n');
  const before = [...nodes.slice(0, index), text.slice(0, end)];
  const after = [text.slice(end + 1), ...nodes.slice(index + 1)];
  return [before.filter((one) => one !== ''), after.filter((one) => one !== '')];
}
