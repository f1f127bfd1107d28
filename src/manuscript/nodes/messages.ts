// An exchange of text messages, typed as `Name: words`.
import type { Block, ParagraphRole } from '../../book/nodes.js';
import {
  type Element,
  element,
  isBlank,
  isElement,
  lineOfText,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import { quoted } from '../warn.js';
import { blocksOf } from './blocks.js';
import { inlinesOf } from './inlines.js';
import { type NodeScope, type SectionState, sourceOf } from './scope.js';
import { typedLines } from './verse.js';

/** A message, or else a `note` between messages such as the time, or a `block` that is neither. */
interface Entry {
  kind: 'message' | 'note' | 'block';
  node: Element;
  sender?: string;
}

/** One word, or up to four that start with a capital or a number. */
const SENDER =
  /^\s*([\p{L}][\p{L}\p{M}\d_.'’-]{0,29}|[^\p{Ll}\s:][^\s:,!?]{0,19}(?: [^\s:,!?]{1,20}){0,3})(?::(?:\s+|$)|：)/u;

/** Whose phone each section last showed, so that people keep their sides within a chapter. */
const owners = new WeakMap<SectionState, string>();

export function messageBlocks(node: Element, scope: NodeScope): Block[] {
  const { title } = node.attributes;
  const heading: Entry[] = title
    ? [{ kind: 'note', node: element('p', node.line, titleTree(title, node.line)) }]
    : [];
  const entries = [...heading, ...node.children.flatMap((child) => entriesOf(child, node.line))];
  const senders = [...new Set(entries.flatMap(({ sender }) => sender ?? []))];
  const owner = ownerOf(node, senders, scope);
  const paragraph = (role: ParagraphRole, from: Element): Block[] => {
    const inlines = inlinesOf(from.children, scope);
    return inlines.length > 0 ? [{ kind: 'paragraph', at: sourceOf(from, scope), role, inlines }] : [];
  };

  let speaking: string | undefined;
  let sent = senders.length === 0;
  return entries.flatMap(({ kind, node: own, sender = speaking }) => {
    if (kind === 'block') return blocksOf([own], own.line, { ...scope, nested: true });
    if (kind === 'note') return paragraph('message-note', own);
    const name =
      sender && sender !== speaking ? paragraph('message-sender', { ...own, children: [sender] }) : [];
    speaking = sender;
    // Without names, the two sides take turns.
    sent = senders.length === 0 ? !sent : sender !== undefined && sender === owner;
    return [...name, ...paragraph(sent ? 'message-sent' : 'message', own)];
  });
}

/** The one that `me` names, or who is called so, or who was last in this section, or else the one who answers. */
function ownerOf(
  { attributes: { me }, line }: Element,
  senders: string[],
  scope: NodeScope,
): string | undefined {
  const named = (name: string | undefined) =>
    senders.find((one) => one.toLowerCase() === name?.toLowerCase());
  if (me && !named(me) && senders.length > 1)
    scope.document.warn('bad-attribute', `Nobody called ${quoted(me)} sends any of these messages.`, line);
  const known = named(me) ?? named('me') ?? named(owners.get(scope.section));
  const owner = me ? named(me) : (known ?? senders[1]);
  if (owner) owners.set(scope.section, owner);
  return owner;
}

function entriesOf(node: TreeNode, line: number): Entry[] {
  if (isBlank(node)) return [];
  if (!isElement(node)) return entriesOf(element('p', line, [node]), line);
  if (node.tag === 'ul' || node.tag === 'li')
    return node.children.flatMap((child) => entriesOf(child, node.line));
  if (node.tag !== 'p' || node.attributes.id) return [{ kind: 'block', node }];
  const entries: Entry[] = [];
  for (const [index, children] of typedLines(node.children).entries()) {
    const own = element('p', node.line + index, children);
    const [only, ...others] = children.filter((child) => !isBlank(child));
    const open = entries.at(-1);
    const named = withoutSender(own);
    if (named) entries.push(named);
    else if (isElement(only) && only.tag === 'em' && others.length === 0 && !open)
      entries.push({ kind: 'note', node: { ...own, children: only.children } });
    // A line without a name carries on the message above it, which was wrapped.
    else if (open?.kind === 'message') open.node.children.push('\n', ...children);
    else entries.push({ kind: 'message', node: own });
  }
  return entries;
}

/** The name may be plain or bold, with its colon inside the bold or after it. */
function withoutSender(line: Element): Entry | undefined {
  const [first, ...rest] = line.children;
  const isBold = tagOf(first) === 'strong';
  if (first === undefined || (isElement(first) && !isBold)) return undefined;
  const next = isBold && typeof rest[0] === 'string' ? rest.shift() : '';
  const text = (isBold ? lineOfText(first) : textOf(first)) + textOf(next ?? '');
  const [typed, sender] = SENDER.exec(text) ?? [];
  if (!typed || !sender || !/\p{L}/u.test(sender)) return undefined;
  return { kind: 'message', sender, node: { ...line, children: [text.slice(typed.length), ...rest] } };
}
