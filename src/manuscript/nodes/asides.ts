import type { Block, CalloutTone, Inline } from '../../book/nodes.js';
import { capitalized } from '../text/characters.js';
import {
  classesOf,
  type Element,
  element,
  hasClass,
  headingLevel,
  isBlank,
  isElement,
  splitAtLineEnd,
  type TreeNode,
  textOf,
} from '../tree/element.js';
import { titleTree } from '../tree/from-tokens.js';
import { blockBase, within } from './attributes.js';
import { blocksOf } from './blocks.js';
import { inlinesOf } from './inlines.js';
import type { NodeScope } from './scope.js';

/** The kinds that GitHub, Obsidian, GitBook and Quarto know, under the nearest of ours. */
const TONES = new Map(
  (
    [
      ['note', 'note info'],
      ['tip', 'tip hint success check done'],
      ['important', 'important'],
      ['warning', 'warning attention'],
      ['caution', 'caution danger error failure fail missing bug'],
    ] satisfies [CalloutTone, string][]
  ).flatMap(([tone, kinds]) => kinds.split(' ').map((kind) => [kind, tone] as const)),
);

function callout(
  node: Element,
  tone: CalloutTone,
  title: TreeNode[],
  content: TreeNode[],
  outer: NodeScope,
): Block {
  // A reference to a callout gives its title, which can be read only within it.
  const named: Inline[] = [];
  const base = blockBase(node, outer, { title: named });
  const scope = { ...within(outer, base), nested: true };
  const own = inlinesOf(title, scope);
  const inlines = own.length > 0 ? own : inlinesOf([outer.book.words[tone]], scope);
  named.push(...inlines);
  const body = own.length > 0 ? content : withoutLabel(content, outer.book.words[tone]);
  return { kind: 'callout', ...base, tone, title: inlines, blocks: blocksOf(body, node.line, scope) };
}

/** Where a tool draws no title, authors open with `Warning:` or `**Warning:**`. Under ours that would be said twice. */
function withoutLabel(content: TreeNode[], word: string): TreeNode[] {
  const first = content.find((child) => !isBlank(child));
  if (!isElement(first) || first.tag !== 'p') return content;
  const [opening = '', ...rest] = first.children;
  const isMarked = isElement(opening) && ['strong', 'b', 'em'].includes(opening.tag);
  if (isElement(opening) && !(isMarked && textOf(opening).length <= word.length + 1)) return content;
  const text = textOf(opening) + (isMarked && typeof rest[0] === 'string' ? rest.shift() : '');
  if (!text.toLowerCase().startsWith(`${word.toLowerCase()}:`)) return content;
  const children = [text.slice(word.length + 1).trimStart(), ...rest].filter((child) => child !== '');
  // A sentence that goes on from the label in lower case needs it.
  if (/^\p{Ll}/u.test(typeof children[0] === 'string' ? children[0] : '')) return content;
  return content.flatMap((child) =>
    child !== first ? [child] : children.length > 0 ? [{ ...first, children }] : [],
  );
}

/** A division whose class names a tone. Its title is an attribute, or the heading that it opens with. */
export function classedCallout(node: Element, scope: NodeScope): Block | undefined {
  const isOurs = (name: string) => name === 'callout' || TONES.has(name.replace(/^callout-/, ''));
  const classes = classesOf(node);
  const kinds = classes.map((name) => name.toLowerCase()).filter(isOurs);
  if (kinds.length === 0) return undefined;
  const tone = kinds.map((name) => TONES.get(name.replace(/^callout-/, ''))).find(Boolean) ?? 'note';
  const plain = {
    ...node,
    attributes: {
      ...node.attributes,
      class: classes.filter((name) => !isOurs(name.toLowerCase())).join(' '),
    },
  };
  const first = node.children.find((child) => !isBlank(child));
  const isTitle = isElement(first) && (headingLevel(first) > 0 || hasClass(first, 'title'));
  if (node.attributes.title || !isTitle)
    return callout(plain, tone, titleTree(node.attributes.title ?? '', node.line), node.children, scope);
  const isTarget = headingLevel(first) > 0 || first.attributes.id;
  const title = [
    ...(isTarget ? [{ ...first, tag: '#title', children: [textOf(first)] }] : []),
    ...first.children,
  ];
  return callout(
    plain,
    tone,
    title,
    node.children.filter((child) => child !== first),
    scope,
  );
}

const ALERT = /^\[!([\w-]+)\][+-]?[ \t]*/;

/** `> [!NOTE]`, with Obsidian's title after it. */
function alert(node: Element, scope: NodeScope): Block | undefined {
  const [paragraph, ...blocks] = node.children;
  if (!isElement(paragraph) || paragraph.tag !== 'p') return undefined;
  const [opening, ...rest] = paragraph.children;
  const match = typeof opening === 'string' ? ALERT.exec(opening) : null;
  if (!match) return undefined;
  const kind = match[1]?.toLowerCase() ?? '';
  const tone = TONES.get(kind) ?? 'note';
  const [title, text] = splitAtLineEnd([match.input.slice(match[0].length), ...rest], 'first');
  const named = title.every(isBlank) && kind !== tone ? [capitalized(kind)] : title;
  return callout(
    node,
    tone,
    named,
    [{ ...paragraph, line: paragraph.line + 1, children: text }, ...blocks],
    scope,
  );
}

export const opensWithDash = (nodes: TreeNode[]) => /^\s*(?:[—―–]|--)/.test(nodes.map(textOf).join(''));
const LONGEST_ATTRIBUTION = 160;

/** Parts a quotation from the line that says who said it: a `<footer>`, a `<cite>`, or a last line after a dash. */
function splitAttribution(children: TreeNode[]): [TreeNode[], TreeNode[]] {
  const shown = children.filter((child) => !isBlank(child));
  const last = shown.at(-1);
  if (!isElement(last)) return [children, []];
  const earlier = children.filter((child) => child !== last);
  if (['footer', 'cite'].includes(last.tag) && shown.length > 1) return [earlier, [{ ...last, tag: 'span' }]];
  if (last.tag !== 'p' || last.attributes.id) return [children, []];
  const [before, line] = opensWithDash([last]) ? [[], last.children] : splitAtLineEnd(last.children, 'last');
  const quoted = before.length > 0 ? [...earlier, { ...last, children: before }] : earlier;
  // Where other lines open with a dash too, they are dialogue.
  const isDialogue = quoted.some((child) => opensWithDash([child]));
  const isAttribution = opensWithDash(line) && line.map(textOf).join('').length <= LONGEST_ATTRIBUTION;
  return isAttribution && !isDialogue && !quoted.every(isBlank) ? [quoted, line] : [children, []];
}

/** A block quotation, or a division of the class `epigraph`. */
export function quotationOf(node: Element, outer: NodeScope): Block {
  const alerting = alert(node, outer);
  if (alerting) return alerting;
  const epigraph = hasClass(node, 'epigraph');
  const shown = node.children.filter((child) => !isBlank(child));
  const [first, ...others] = shown;
  const isWrapper = epigraph && isElement(first) && first.tag === 'blockquote' && !first.attributes.id;
  const [content, who] = splitAttribution(isWrapper ? [...first.children, ...others] : node.children);
  const classes = classesOf(node).filter((name) => name !== 'epigraph');
  const base = blockBase(
    element(node.tag, node.line, [], { ...node.attributes, class: classes.join(' ') }),
    outer,
  );
  const scope = { ...within(outer, base), nested: true };
  const blocks = blocksOf(content, node.line, scope);
  const attribution = inlinesOf(who, scope);
  return {
    kind: 'quotation',
    ...base,
    blocks,
    ...(epigraph && { epigraph }),
    ...(attribution.length > 0 && { attribution }),
  };
}
