import {
  descendants,
  type Element,
  element,
  hasAttributes,
  headingLevel,
  isBlank,
  isElement,
  lineOfText,
  type TreeNode,
  textOf,
} from '../tree/element.js';
import { WRAPPERS } from '../tree/html-names.js';
import { roleHintOf } from './roles.js';
import { statementKindOf } from './statement-kinds.js';

/** An underlined heading that ends like a sentence is a paragraph above a rule, if it is this long or has two lines. */
const LONGEST_UNDERLINED_HEADING = 100;

/** A document's top-level nodes, with every heading that could start a section among them. */
export function topLevel(nodes: readonly TreeNode[]): TreeNode[] {
  const levels = nodes.map(headingLevel).filter(Boolean);
  const shallowest = levels.reduce((least, level) => Math.min(least, level), 6);
  return nodes
    .flatMap((node) => unwrapped(node, levels.length > 0 ? shallowest : 1))
    .flatMap(headingOrSceneBreak);
}

/** Cuts a wrapper at its headings. One with classes, such as a sidebar, keeps those that are below a chapter's level. */
function unwrapped(node: TreeNode, shallowest: number): TreeNode[] {
  if (!isElement(node) || !WRAPPERS.has(node.tag) || node.tag === 'aside') return [node];
  // The heading that opens a theorem is its name.
  if (node.tag === 'div' && statementKindOf(node)) return [node];
  const { id, lang, dir, class: classes, fence = ':::', 'epub:type': type } = node.attributes;
  const { stated } = roleHintOf(node, '');
  const isBox = Boolean(classes) && node.tag === 'div' && !stated;
  const isCut = (child: TreeNode): child is Element =>
    headingLevel(child) > 0 && (!isBox || headingLevel(child) <= shallowest);
  const children = node.children.flatMap((child) => unwrapped(child, shallowest));
  if (fence !== ':::' || /callout/.test(classes ?? '') || !children.some(isCut)) return [node];
  const pieces: TreeNode[] = id ? [element('span', node.line, [], { id })] : [];
  const kept = {
    ...node.attributes,
    id: undefined,
    ...(stated && { class: undefined, 'epub:type': undefined }),
  };
  let hint = stated ? { class: classes, 'epub:type': type } : {};
  let piece: Element | undefined;
  for (const child of children) {
    if (isCut(child)) {
      pieces.push({ ...child, attributes: { lang, dir, ...hint, ...child.attributes } });
      [piece, hint] = [undefined, {}];
    } else if (piece) piece.children.push(child);
    else if (!isBlank(child)) {
      piece = element(node.tag, isElement(child) ? child.line : node.line, [child], kept);
      pieces.push(piece);
    }
  }
  return pieces;
}

/** Headings that novelists type for a scene break: a lone `#`, and a paragraph with `---` right under it. */
export function headingOrSceneBreak(node: TreeNode): TreeNode[] {
  if (!isElement(node) || headingLevel(node) === 0) return [node];
  const { children, attributes, line } = node;
  if (children.length === 0 && !hasAttributes(node)) return [element('hr', line)];
  const text = lineOfText(node);
  const isLong = text.length > LONGEST_UNDERLINED_HEADING || textOf(node).includes('\n');
  const isProse = attributes.underline === '-' && isLong && /[.!?"'”’…]$/.test(text);
  return isProse
    ? [element('p', line, children), element('hr', line + textOf(node).split('\n').length)]
    : [node];
}

/** When a heading moves to the title page, its link target, images and notes stay in the text. */
export function headingLeftovers(heading: Element): TreeNode {
  const inside = descendants(heading.children);
  const inNotes = new Set(
    inside.flatMap((one) => (['#note', 'img'].includes(one.tag) ? descendants(one.children) : [])),
  );
  const kept = inside.flatMap((one) => {
    if (inNotes.has(one)) return [];
    if (['img', '#note', '#note-reference'].includes(one.tag)) return [one];
    const id = one.attributes.id ?? (one.tag === 'a' ? one.attributes.name : undefined);
    return id ? [element('span', one.line, [], { id })] : [];
  });
  const place = element('#title', heading.line, [lineOfText(heading)], { id: heading.attributes.id });
  return element('p', heading.line, [place, ...kept]);
}
