import type { Block, Verse } from '../../book/nodes.js';
import { areShort, areVerse, isUnwrapped } from '../text/line-ends.js';
import {
  type Element,
  element,
  isBlank,
  isElement,
  linesOf,
  type TreeNode,
  textOf,
} from '../tree/element.js';
import { blockBase, within } from './attributes.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope } from './scope.js';

/** A line block, each of whose children is a line. */
export function verseOf(node: Element, outer: NodeScope): Block {
  const base = blockBase(node, outer);
  const scope = within(outer, base);
  const lines: Verse['lines'] = node.children.filter(isElement).map(({ attributes, children }) => ({
    indent: Number(attributes.indent ?? 0),
    inlines: inlinesOf(children, scope),
  }));
  return { kind: 'verse', ...base, lines };
}

/** Line ends inside emphasis cannot part the lines, so they become breaks. */
function withBreaks(node: TreeNode, line: number): TreeNode[] {
  if (!isElement(node))
    return node.split('\n').flatMap((text, index) => (index > 0 ? [element('br', line), text] : [text]));
  return node.tag.startsWith('#') || node.tag === 'img'
    ? [node]
    : [{ ...node, children: node.children.flatMap((child) => withBreaks(child, line)) }];
}

/** A paragraph, with breaks for the ends of its lines where the author meant them. */
export function withMeantBreaks(node: Element, { book, document }: NodeScope): Element {
  const lines = textOf(node).split('\n');
  // A blank line is that of HTML, which says for itself where its lines break.
  if (lines.length === 1 || lines.some(isBlank)) return node;
  document.unwrapped ??= isUnwrapped(document.source.text);
  const areMeant = book.draft.keepsLineEnds || (areShort(lines) && (document.unwrapped || areVerse(lines)));
  return areMeant
    ? { ...node, children: node.children.flatMap((child) => withBreaks(child, node.line)) }
    : node;
}

/** In a division of the class `verse`, turns each run of paragraphs into a line block of as many stanzas. */
export function stanzasAsVerse(nodes: readonly TreeNode[]): TreeNode[] {
  const result: TreeNode[] = [];
  let verse: Element | undefined;
  for (const node of nodes) {
    if (verse && isBlank(node)) continue;
    if (!isElement(node) || node.tag !== 'p' || node.attributes.id) {
      verse = undefined;
      result.push(node);
      continue;
    }
    if (verse) verse.children.push(element('p', node.line));
    else {
      verse = element('#verse', node.line);
      result.push(verse);
    }
    for (const line of linesOf(node.children).filter((one) => !one.every(isBlank)))
      verse.children.push(
        element(
          'p',
          node.line,
          line.flatMap((child) => withBreaks(child, node.line)),
        ),
      );
  }
  return result;
}
