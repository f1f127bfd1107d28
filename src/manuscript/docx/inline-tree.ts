import { parseLanguage } from '../../config/language.js';
import { type AttributeMap, element, isElement, type TreeNode } from '../tree/element.js';
import type { RunFormat } from './formatting.js';
import { languageOfRun, primaryLanguage } from './languages.js';
import { type BodyLook, isMonospaced } from './look.js';
import { isShown, type Link, type Piece, textOfPieces } from './model.js';

/** What a bookmark marks. */
export interface Target {
  id: string;
  /** Of a numbered caption: what a cross reference to it said when it was saved. */
  label?: string;
  /** The note whose mark it lies around. */
  note?: string;
}

/** What all of a file's paragraphs share as they become elements. */
export interface TreeContext {
  body: BodyLook;
  lang?: string;
  /** By bookmark. */
  targets: Map<string, Target>;
  /** The bookmarks that something links to, and that no heading or caption stands for. */
  anchors: Set<string>;
}

/** An element around some pieces: a link, or a tag with at most one attribute, such as `span lang fr`. */
type Wrapper = Link | string;

const SWITCHES = [
  ['bold', 'strong'],
  ['underline', 'u'],
  ['strike', 's'],
  ['smallCaps', 'span class smallcaps'],
  ['highlight', 'mark'],
] as const;

function wrappersOf(
  { content, format, link }: Piece,
  baseline: RunFormat,
  context: TreeContext,
  hasCode: boolean,
): Wrapper[] {
  const wrappers: Wrapper[] = link && link.kind !== 'sequence' ? [link] : [];
  if (isElement(content)) return wrappers;
  if (format.className) wrappers.push(`span class ${format.className}`);
  const lang = format === baseline ? 'none' : languageOfRun(content, format);
  if (lang !== 'none' && primaryLanguage(lang) !== primaryLanguage(context.lang) && format.tag !== 'code') {
    // Where the file's own language is not known, English is only Word's default.
    const tag = context.lang || !lang.startsWith('en') ? parseLanguage(lang) : undefined;
    if (tag) wrappers.push(`span lang ${tag}`);
  }
  if (Boolean(format.italic) !== Boolean(baseline.italic)) wrappers.push('em');
  for (const [key, tag] of SWITCHES) {
    const isOwn = format[key] && !baseline[key] && !(key === 'bold' && context.body.bold);
    if (isOwn) wrappers.push(tag);
  }
  if (link?.kind !== 'note' && (format.position === 'superscript' || format.position === 'subscript'))
    wrappers.push(format.position.slice(0, 3));
  const tag = format.tag ?? (hasCode && isMonospaced(format) ? 'code' : undefined);
  if (tag) wrappers.push(tag);
  return wrappers;
}

interface Wrapped {
  content: TreeNode;
  wrappers: Wrapper[];
}

/** A paragraph's pieces as elements. What `baseline` has is not emphasis, and upright text amid its italics is. */
export function inlineTree(
  pieces: readonly Piece[],
  baseline: RunFormat,
  line: number,
  context: TreeContext,
): TreeNode[] {
  const hasCode =
    !context.body.monospaced &&
    pieces.length > 1 &&
    pieces.some((piece) => isShown(piece) && !isMonospaced(piece.format));
  const wrapped: Wrapped[] = [];
  // A line under the whole of a link is only the link's look.
  const partlyPlain = new Set(
    pieces.length > 1
      ? pieces.filter(({ link, format }) => link && !format.underline).map(({ link }) => link)
      : [],
  );
  for (const piece of pieces) {
    const { content, format, link } = piece;
    if (isElement(content) && content.tag === '#bookmark') {
      const { name = '' } = content.attributes;
      if (context.anchors.delete(name))
        wrapped.push({ content: element('span', line, [], { id: name }), wrappers: [] });
    } else {
      const shown =
        typeof content === 'string' && format.caps && !baseline.caps ? content.toUpperCase() : content;
      wrapped.push({
        content: shown,
        wrappers: wrappersOf(
          piece,
          link && !partlyPlain.has(link) ? { ...baseline, underline: true } : baseline,
          context,
          hasCode,
        ),
      });
    }
  }
  if (wrapped.every(({ wrappers }) => wrappers.length === 0))
    return joined(wrapped.map(({ content }) => content));
  return nest(withSpacesOutside(wrapped), line, context);
}

function joined(nodes: TreeNode[]): TreeNode[] {
  const result: TreeNode[] = [];
  for (const node of nodes) {
    const last = result.at(-1);
    if (typeof node === 'string' && typeof last === 'string') result[result.length - 1] = last + node;
    else result.push(node);
  }
  return result;
}

/**
 * A space at the edge of an emphasis goes outside it, as it would be typed in Markdown. A note's mark, a picture or
 * punctuation in no language goes inside whatever lies on both sides of it.
 */
function withSpacesOutside(wrapped: Wrapped[]): Wrapped[] {
  const parts = wrapped.flatMap(({ content, wrappers }): Wrapped[] => {
    if (isElement(content) || wrappers.includes('code')) return [{ content, wrappers }];
    const start = content.length - content.trimStart().length;
    const end = Math.max(start, content.trimEnd().length);
    return [content.slice(0, start), content.slice(start, end), content.slice(end)]
      .filter(Boolean)
      .map((text) => ({ content: text, wrappers }));
  });
  const isWord = ({ content, wrappers }: Wrapped) =>
    typeof content === 'string' && (content.trim() !== '' || wrappers.includes('code'));
  const nearest = (ordered: Wrapped[]) => {
    let last: Wrapper[] = [];
    return ordered.map((part) => {
      const before = last;
      if (isWord(part)) last = part.wrappers;
      return before;
    });
  };
  const [before, after] = [nearest(parts), nearest(parts.toReversed()).reverse()];
  return parts.map((part, index) => {
    const around = before[index]?.filter((one) => after[index]?.includes(one) && one !== 'code') ?? [];
    const { content, wrappers } = part;
    if (isElement(content)) return { content, wrappers: [...new Set([...wrappers, ...around])] };
    const languages = /\p{L}/u.test(content)
      ? []
      : around.filter((one) => String(one).startsWith('span lang'));
    return {
      content,
      wrappers: [...languages, ...(isWord(part) ? wrappers : wrappers.filter((one) => around.includes(one)))],
    };
  });
}

/** Of the elements that start at one place, the one that goes on longest is outermost. Code is always innermost. */
function nest(parts: Wrapped[], line: number, context: TreeContext): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (let start = 0; start < parts.length; ) {
    const { content, wrappers } = parts[start] as Wrapped;
    let [outer, end]: [Wrapper | undefined, number] = [undefined, start];
    const link = wrappers.find((one) => typeof one !== 'string');
    for (const wrapper of wrappers) {
      let reach = start + 1;
      while (
        parts[reach]?.wrappers.includes(wrapper) &&
        (wrapper !== 'code' || parts[reach]?.wrappers.length === 1)
      )
        reach++;
      // An emphasis that ends inside a link must not cut the link in two.
      const inside = parts[reach]?.wrappers.find((one) => typeof one !== 'string');
      while (
        inside &&
        inside !== wrapper &&
        inside !== link &&
        reach > start + 1 &&
        parts[reach - 1]?.wrappers.includes(inside)
      )
        reach--;
      if (reach > end && (wrapper !== 'code' || wrappers.length === 1)) [outer, end] = [wrapper, reach];
    }
    if (outer === undefined) nodes.push(content);
    else {
      const inner = parts
        .slice(start, end)
        .map((part) => ({ ...part, wrappers: part.wrappers.filter((one) => one !== outer) }));
      for (const node of wrap(outer, nest(inner, line, context), line, context)) nodes.push(node);
    }
    start = Math.max(end, start + 1);
  }
  return joined(nodes);
}

function wrap(wrapper: Wrapper, children: TreeNode[], line: number, { targets }: TreeContext): TreeNode[] {
  if (typeof wrapper === 'string') {
    const [tag = '', name, value] = wrapper.split(' ');
    return [element(tag, line, children, name ? { [name]: value } : {})];
  }
  if (wrapper.kind === 'url') return [element('a', line, children, { href: wrapper.target })];
  const {
    id = wrapper.target === '_top' ? 'top' : wrapper.target,
    label,
    note,
  } = targets.get(wrapper.target) ?? {};
  if (wrapper.kind === 'note')
    return note ? [element('#note-reference', line, [], { label: note })] : children;
  const href = `#${encodeURIComponent(id)}`;
  if (wrapper.kind === 'page') return [element('a', line, [], { href, class: 'page', markdown: '' })];
  // The book numbers its figures itself, and a reference must say the same.
  const text = textOfPieces(children.map((content) => ({ content, format: {} }))).replace(/\s/g, ' ');
  const attributes: AttributeMap = text === label ? { name: id } : { name: id, bare: '' };
  const isLabel = label !== undefined && (text === label || text === label.split(' ').at(-1));
  return [
    isLabel ? element('#reference', line, children, attributes) : element('a', line, children, { href }),
  ];
}
