import type { Block, Verse } from '../../book/nodes.js';
import { withBreaks } from '../exported/line-breaks.js';
import { type Element, element, isBlank, isElement, linesOf, type TreeNode } from '../tree/element.js';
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
