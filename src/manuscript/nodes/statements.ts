// Theorems, proofs and their kin: their labels, numbers and names.
import type { Block, Division, Inline } from '../../book/nodes.js';
import { scholarlyWordsFor } from '../../book/scholarly-words.js';
import { STATEMENT_PREFIXES, type StatementKind } from '../../book/statements.js';
import { isSiteTool } from '../draft.js';
import { kindByPrefix, statementKindOf } from '../structure/statement-kinds.js';
import {
  classesOf,
  type Element,
  element,
  hasClass,
  headingLevel,
  isBlank,
  isElement,
  lineOfText,
  type TreeNode,
} from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import { blockBase, within } from './attributes.js';
import { blocksOf } from './blocks.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope } from './scope.js';

/** These have a number only where an id with their prefix asks for one. */
const UNNUMBERED: StatementKind[] = ['proof', 'remark', 'solution'];

const END_OF_PROOF = '□';
const OWN_END = /(?:[□∎■◻▪]|\bQ\.?E\.?D\.?|\\(?:black)?square|\\Box|\\qed(?:symbol)?)\W*$/;

/** A quotation that opens with an empty heading, as in `> ### {.theorem}`, is that statement. */
export function quotedDivision({ children, line }: Element): Element | undefined {
  const [first, ...rest] = children;
  if (!isElement(first) || headingLevel(first) === 0 || !statementKindOf(first)) return undefined;
  if (first.children.length > 0 && !first.attributes.title) return undefined;
  return element('div', line, rest, { ...first.attributes, fence: '>' });
}

/** Nothing for a division that is no statement. */
export function statementOf(node: Element, outer: NodeScope): Division | undefined {
  const { book, document } = outer;
  const { id, name, title, fence } = node.attributes;
  // On a website, such a class in raw HTML is for its style sheet.
  if (!fence && isSiteTool(book.draft.dialect)) return undefined;
  const prefixed = kindByPrefix(id);
  const kind = statementKindOf(node);
  if (!kind) return undefined;

  const word = scholarlyWordsFor(outer.lang)[kind];
  const first = node.children.find((child) => !isBlank(child));
  const heading = isElement(first) && headingLevel(first) > 0 && !name && !title ? first : undefined;
  const labelsItself = !heading && isElement(first) && opensWithLabel(first, word);
  const isNumbered =
    !labelsItself && !hasClass(node, 'unnumbered') && (!UNNUMBERED.includes(kind) || prefixed === kind);
  const number = isNumbered ? book.numbers.next(kind) : undefined;
  const label = number ? `${word} ${number}` : word;

  const classes = [
    kind,
    ...classesOf(node).filter((one) => one !== kind && !/^(unnumbered$|callout)/.test(one)),
  ];
  const base = blockBase({ ...node, attributes: { ...node.attributes, class: classes.join(' ') } }, outer, {
    label,
    number,
  });
  // bookdown refers to `#odd` as `thm:odd`.
  const alias = id && !prefixed && STATEMENT_PREFIXES[kind];
  if (alias && base.id) book.places.name(document, `${alias}:${id}`, node, { id: base.id, label, number });

  const scope = { ...within(outer, base), nested: true };
  const named =
    heading?.children ?? titleTree(name ?? title ?? '', node.line, book.draft.bibliography?.works);
  const head = labelsItself ? [] : inlinesOf(headOf(kind, label, named, node.line), scope);
  const blocks = blocksOf(
    node.children.filter((child) => child !== heading),
    node.line,
    scope,
  );
  addAtStart(blocks, head, base.at);
  if (kind === 'proof' && !OWN_END.test(lineOfText(node))) addEndMark(blocks, base.at);
  return { kind: 'division', ...base, role: 'statement', blocks };
}

/** `**Example 3.**` is a label. `*Examples* abound` and `**Proof** of this` only start a sentence. */
function opensWithLabel(paragraph: Element, word: string): boolean {
  const [opening] = paragraph.children;
  if (!isElement(opening) || opening.tag === 'a') return false;
  const own = lineOfText(opening);
  if (!own.startsWith(word)) return false;
  return /[\d.:)]/.test(own) || !/^\s*\p{Ll}/u.test(lineOfText(paragraph).slice(own.length));
}

/** `Theorem 1.2 (Euclid).` A proof's name, such as "Proof of Theorem 1.2", takes the place of its label. */
function headOf(kind: StatementKind, label: string, name: TreeNode[], line: number): TreeNode[] {
  const span = (own: string, children: TreeNode[]) => element('span', line, children, { class: own });
  const labelClass = UNNUMBERED.includes(kind) ? 'proof-label' : 'statement-label';
  const text = lineOfText(element('p', line, name));
  const shown = label.replace(' ', '\u00A0');
  if (!text && !name.some(isElement)) return [span(labelClass, [`${shown}.`])];
  if (kind === 'proof' && text.startsWith(label))
    return [span(labelClass, [...name, /[.:]$/.test(text) ? '' : '.'])];
  const last = name.at(-1);
  const words =
    typeof last === 'string' ? [...name.slice(0, -1), last.replace(/(?<=\p{Ll}{3})\.$/u, '')] : name;
  return [span(labelClass, [shown]), ' ', span('statement-name', ['(', ...words, ').'])];
}

/** The head runs into the first paragraph, or else stands above whatever comes first. */
function addAtStart(blocks: Block[], head: Inline[], at: Block['at']): void {
  const [first] = blocks;
  if (head.length === 0) return;
  if (first?.kind === 'paragraph' && !first.align)
    first.inlines.unshift(...head, { kind: 'text', text: ' ' });
  else blocks.unshift({ kind: 'paragraph', at, inlines: head });
}

function addEndMark(blocks: Block[], at: Block['at']): void {
  const last = blocks.at(-1);
  const mark: Inline = {
    kind: 'span',
    classes: ['proof-end'],
    children: [{ kind: 'text', text: END_OF_PROOF }],
  };
  if (last?.kind === 'paragraph') last.inlines.push({ kind: 'text', text: '\u00A0\u00A0' }, mark);
  else blocks.push({ kind: 'paragraph', at, inlines: [mark], align: 'end' });
}
