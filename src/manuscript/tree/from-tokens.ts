import type { Token } from 'markdown-it';
import { splitAttributes } from '../markdown/attributes.js';
import { splitImageSize } from '../markdown/obsidian.js';
import { defineCommands } from '../markdown/own-commands.js';
import { inlineTokens, unescapeAll } from '../markdown/parser.js';
import { TABLE_CAPTION } from '../markdown/pipe-tables.js';
import { type DocumentEnv, documentEnv } from '../markdown/state.js';
import { lineCounter, oneLine, withoutForbidden } from '../text/characters.js';
import {
  type AttributeMap,
  descendants,
  type Element,
  element,
  headingLevel,
  isElement,
  type TreeNode,
  textOf,
} from './element.js';
import { fenceElements, rawElement } from './fences.js';

import { NestedTooDeeply, PARSER_DEPTH } from './nesting.js';

/** Obsidian's name for a paragraph, at its end. A plain word or number there is more likely text. */
const BLOCK_NAME = /(?:[ \n]|(?<=\]\]))\^(?![a-z]+$|\d+$)([a-z\d][a-z\d-]{3,})$/i;

function attributesOf({ attrs }: Token): AttributeMap {
  return attrs ? Object.fromEntries(attrs.map(([name, value]) => [name, String(value)])) : {};
}

/** Nests a flat list of tokens. `leaf` adds what a token that neither opens nor closes stands for. */
function nest(
  tokens: Token[],
  lineOf: (token: Token) => number,
  leaf: (token: Token, line: number, parent: Element) => void,
): TreeNode[] {
  const root = element('#root', 0);
  const open = [root];
  for (const token of tokens) {
    const parent = open.at(-1) ?? root;
    const line = lineOf(token);
    if (token.nesting < 0) open.pop();
    else if (token.nesting === 0) leaf(token, line, parent);
    else {
      if (open.length > PARSER_DEPTH) throw new NestedTooDeeply(line);
      const opened = element(token.tag, line, [], attributesOf(token));
      if (token.type === 'heading_open' && token.markup === '-') opened.attributes.underline = '-';
      if (token.type === 'link_open') opened.attributes.markdown = '';
      if (token.type === 'list_item_open') opened.attributes.marker = token.info + token.markup;
      const list = open.at(-2);
      if (token.hidden && list) list.attributes.tight = '';
      parent.children.push(opened);
      open.push(opened);
    }
  }
  return root.children;
}

/** `firstLine` is where the tokens' text starts in its document. */
export function blockTree(tokens: Token[], env: DocumentEnv, firstLine = 0): TreeNode[] {
  let lastLine = 0;
  const lineOf = (token: Token) => {
    lastLine = token.map?.[0] ?? lastLine;
    return firstLine + lastLine;
  };
  return nest(tokens, lineOf, (token, line, parent) => {
    if (token.tag === '#macro')
      env.carried.commands = defineCommands(String(token.attrGet('tex')), env.carried.commands);
    if (token.type === 'inline') {
      const nodes = inlineTree(ownText(token.content, parent), line, env);
      parent.children = headingLevel(parent) > 0 ? withLoneTagsAsText(nodes) : nodes;
    } else if (token.type === 'fence' && env.rules?.readsFence?.(token.info))
      parent.children.push(element('#fence', line, [token.content], { info: token.info }));
    else if (token.type === 'fence')
      parent.children.push(
        ...fenceElements(unescapeAll(token.info), token.content, line, (text) => inlineTree(text, line, env)),
      );
    else if (token.type !== 'reference_definition') parent.children.push(blockLeaf(token, line));
  });
}

function blockLeaf(token: Token, line: number): Element {
  const tag = token.type === 'code_block' ? 'pre' : token.type === 'html_block' ? '#html' : token.tag;
  return element(tag, line, [token.content], attributesOf(token));
}

/** Moves to a block the attributes that its text ends in. A paragraph keeps them aside until it proves a caption. */
function ownText(text: string, block: Element): string {
  const isHeading = headingLevel(block) > 0;
  if (isHeading || (block.tag === 'p' && TABLE_CAPTION.test(text))) {
    const [rest, attributes] = splitAttributes(text);
    Object.assign(block.attributes, attributes);
    // A heading that is nothing but attributes may have its words among them.
    return rest || (attributes.title ?? '');
  }
  const name = block.tag === 'p' && text.includes('^') ? BLOCK_NAME.exec(text) : null;
  if (!name) return text;
  block.attributes.id = `^${name[1]}`;
  return text.slice(0, name.index);
}

export function inlineTree(text: string, firstLine: number, env: DocumentEnv): TreeNode[] {
  const tokens = inlineTokens(text, env);
  if (!tokens) return text ? [text] : [];
  const linesBefore = lineCounter(text);
  return nest(tokens, (token) => firstLine + linesBefore(token.map?.[0] ?? 0), addInline);
}

function addInline(token: Token, line: number, { children }: Element): void {
  const last = children.at(-1);
  const node = inlineLeaf(token, line);
  if (typeof node === 'string' && typeof last === 'string') children[children.length - 1] = last + node;
  else if (!isElement(node) || node.tag !== '#attributes') {
    if (node !== '') children.push(node);
  } else if (isElement(last)) {
    Object.assign(last.attributes, node.attributes);
    if (last.tag === 'code' && node.attributes.raw)
      Object.assign(last, rawElement(node.attributes.raw, textOf(last), last.line));
  }
}

function inlineLeaf(token: Token, line: number): TreeNode {
  switch (token.type) {
    case 'text':
      return token.content;
    case 'softbreak':
      return '\n';
    case 'text_special':
      return element('#literal', line, [withoutForbidden(token.content).replace('\n', ' ')]);
    case 'html_inline':
      return element('#html', line, [token.content]);
    case 'image': {
      const described = nest(token.children ?? [], () => line, addInline);
      const alt = described.map(descriptionOf).join('');
      const sized = alt.includes('|') ? splitImageSize(alt) : { alt };
      return element('img', line, sized.width ? [sized.alt] : described, {
        ...attributesOf(token),
        ...sized,
        markdown: '',
      });
    }
    default:
      return element(token.tag, line, token.content ? [token.content] : [], attributesOf(token));
  }
}

function descriptionOf(node: TreeNode): string {
  return isElement(node) && node.tag === '#html' ? '' : textOf(node);
}

/** Tags that mean something in a title without a partner. */
const STANDS_ALONE = /^(?:<(?:br|wbr|img|a)\b|<[!?]|.*\/>$)/is;

/** In a title, a tag that nothing in the title closes is a word, as in "The <div> Element". */
function withLoneTagsAsText(nodes: TreeNode[]): TreeNode[] {
  const nameOf = (tag: Element) => /^<(\/?[^\s/>]*)/.exec(textOf(tag))?.[1]?.toLowerCase() ?? '';
  const written = new Set(descendants(nodes).flatMap((node) => (node.tag === '#html' ? nameOf(node) : [])));
  const convert = (node: TreeNode): TreeNode => {
    if (!isElement(node)) return node;
    if (node.tag !== '#html') return { ...node, children: node.children.map(convert) };
    const name = nameOf(node);
    const isTag = written.has(name.startsWith('/') ? name.slice(1) : `/${name}`);
    const isBare = textOf(node) === '<a>';
    return isTag || (STANDS_ALONE.test(textOf(node)) && !isBare) ? node : { ...node, tag: '#literal' };
  };
  return written.size > 0 ? nodes.map(convert) : nodes;
}

/** A line of inline Markdown from outside the text, as metadata or a list of chapters has it. Its paired tags are dropped. */
export function titleTree(
  markdown: string,
  line: number,
  citationKeys?: DocumentEnv['citationKeys'],
): TreeNode[] {
  const text = oneLine(markdown);
  const withoutTags = (node: TreeNode): TreeNode[] => {
    if (!isElement(node)) return [node];
    if (node.tag === '#html') return /^<br/i.test(textOf(node)) ? [element('br', line)] : [];
    const children = node.children.flatMap(withoutTags);
    return node.tag === 'img' ? children : [{ ...node, children }];
  };
  try {
    return withLoneTagsAsText(
      inlineTree(text, line, { ...documentEnv(text, 'markdown'), citationKeys }),
    ).flatMap(withoutTags);
  } catch (error) {
    if (error instanceof NestedTooDeeply) return [text];
    throw error;
  }
}
