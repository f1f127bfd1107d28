// The labels and captions of figures, tables and listings.
import type { Caption, Inline } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import type { Counted } from '../structure/numbers.js';
import { type Element, hasClass, isBlank, isElement, type TreeNode } from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import { type BlockBase, blockBase, within } from './attributes.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope } from './scope.js';

type Captioned = BlockBase & { caption?: Caption };

const CROSS_REFERENCE_ID = /^(fig|tbl|tab|lst)[:-]/;

/** `[]{#tbl:x}` or `\label{fig:x}` in a caption names what the caption is of. */
function withIdFromCaption(node: Element, text: readonly TreeNode[]): [Element, readonly TreeNode[]] {
  const isLabel = (child: TreeNode): child is Element =>
    isElement(child) && child.children.length === 0 && CROSS_REFERENCE_ID.test(child.attributes.id ?? '');
  const label = node.attributes.id ? undefined : text.find(isLabel);
  if (!label) return [node, text];
  return [
    { ...node, attributes: { ...node.attributes, id: label.attributes.id } },
    text.filter((child) => child !== label),
  ];
}

/** It is numbered if it has an id, or a caption in a book that numbers its sections or lists its captions. */
export function captioned(
  written: Element,
  kind: Counted,
  typed: readonly TreeNode[],
  scope: NodeScope,
): Captioned {
  const [node, text] = withIdFromCaption(written, typed);
  if (scope.whole) return lettered(node, text, scope, scope.whole);
  const { draft, numbers, words, captions, places } = scope.book;
  const { id = '', 'fig-scap': scap, 'short-caption': short = scap } = node.attributes;
  const isListed = captions && (kind === 'figure' || kind === 'table') && !hasClass(node, 'unlisted');
  const isReferable = text.every(isBlank)
    ? CROSS_REFERENCE_ID.test(id)
    : id || draft.numberSections || isListed;
  const number = isReferable && !hasClass(node, 'unnumbered') ? numbers.next(kind) : undefined;
  const label = number && `${words[kind]} ${number}`;
  // The place has its id before anything in its caption does.
  const named: Inline[] = [];
  const base = blockBase(node, scope, label ? { label, number, caption: named } : undefined);
  const inlines = inlinesOf(text, within(scope, base));
  for (const inline of inlines) named.push(inline);
  if (!label && inlines.length === 0) return base;
  const caption = { ...(label && { label }), inlines };
  if (isListed) {
    base.id ??= places.newId(kind);
    captions.push({
      kind,
      id: base.id,
      number,
      caption,
      short: short ? inlinesOf(titleTree(short, node.line), scope) : undefined,
    });
  }
  return { ...base, caption };
}

/** A panel of a figure is `(a)` under its picture, and `Figure 1 (a)` in a reference. */
function lettered(
  node: Element,
  text: readonly TreeNode[],
  scope: NodeScope,
  whole: NonNullable<NodeScope['whole']>,
): Captioned {
  if (text.every(isBlank) && !node.attributes.id) return blockBase(node, scope);
  const letter = `(${numeral(++whole.panels, 'lower-alpha')})`;
  const named = (name = '') => (name ? `${name}\u00A0${letter}` : letter);
  const base = blockBase(node, scope, {
    label: named(whole.label),
    number: named(whole.label?.split(' ').at(-1)),
  });
  return { ...base, caption: { inlines: inlinesOf([`${letter} `, ...text], within(scope, base)) } };
}
