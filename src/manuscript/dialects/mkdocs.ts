// Python-Markdown and the extensions of it that MkDocs sites use.
import type { StateBlock } from 'markdown-it';
import { parseAttributes } from '../markdown/attributes.js';
import {
  type BlockRule,
  envOf,
  type InlineRule,
  indentOf,
  indexAhead,
  lineText,
  matchHere,
  matchLine,
  pushInlines,
  pushLeaf,
} from '../markdown/state.js';
import { capitalized } from '../text/characters.js';
import {
  type Element,
  element,
  findTag,
  isElement,
  type TreeNode,
  textOf,
  wordSet,
} from '../tree/element.js';
import { calloutElement, figureElement, titledElement } from './elements.js';
import { EMOJI_START, emoji } from './emoji.js';
import type { DialectRules, Expander } from './rules.js';

const ADMONITION = /^(?:!!!|\?\?\?\+?) ?([\w-]+)((?: +[\w-]+)*)(?: +["'“](.*)["'”])? *$/;
const TAB = /^===[!+]{0,2} +"(.*)" *$/;
const INDENT = 4;

/** The line after the last one that is indented under `start`. */
function endOfIndented(state: StateBlock, start: number, end: number): number {
  let last = start;
  for (let line = start + 1; line < end && (state.isEmpty(line) || indentOf(state, line) >= INDENT); line++)
    if (!state.isEmpty(line)) last = line;
  return last + 1;
}

/** `!!! note "Title"`, its folding form `???`, and `=== "Tab"`, each with its content indented. */
const indentedBlock: BlockRule = (state, start, end, silent) => {
  const [, kind, more = '', quoted] = matchLine(state, start, ADMONITION) ?? [];
  const tab = matchLine(state, start, TAB)?.[1];
  if (silent || (!kind && tab === undefined)) return Boolean(kind) || tab !== undefined;
  state.line = endOfIndented(state, start, end);
  const content = state.getLines(start + 1, state.line, state.blkIndent + INDENT, true);
  const title = tab ?? quoted ?? (more.replace(/ +(inline|end)\b/g, '').trim() || undefined);
  pushLeaf(state, '#block', content, { name: kind?.toLowerCase() ?? 'tab', title }).map = [start, state.line];
  return true;
};

const SLASHES = /^(\/{3,}) *([\w-]+) *(?:\| *(.*?) *)?$/;
const BLOCK_OPTION = /^ {4}(?:[\w-]+:| )/;

/** `/// name | Title`, down to as many slashes. Options are indented right under it. */
const slashedBlock: BlockRule = (state, start, end, silent) => {
  const [, slashes, name, title] = matchLine(state, start, SLASHES) ?? [];
  if (!slashes || silent) return slashes !== undefined;
  let closing = start + 1;
  while (closing < end && lineText(state, closing).trim() !== slashes) closing++;
  const lines = state.getLines(start + 1, closing, state.blkIndent, true).split('\n');
  const first = lines.findIndex((text) => !BLOCK_OPTION.test(text));
  const type = /^ +type: *(\w+)/m.exec(lines.slice(0, first).join('\n'))?.[1];
  const content = lines.map((text, index) => (index < first ? '' : text)).join('\n');
  pushLeaf(state, '#block', content, { name: type ?? name, title }).map = [start, closing];
  state.line = Math.min(end, closing + 1);
  return true;
};

/** The callouts whose titles Codexis has in the book's language. */
const TONES = wordSet('note tip important warning caution');

const blockNodes: Expander = (node, reader) => {
  const { line, attributes } = node;
  const { name = '', title } = attributes;
  const content = reader.blocks(textOf(node), line + 1);
  if (name === 'html' || name === 'define') return content;
  if (name.endsWith('caption')) return [element('#caption', line, findTag(content, 'p')?.children ?? [])];
  if (name === 'tab' || name === 'details')
    return [titledElement(reader.inlines(title ?? '', line), content, line)];
  if (title === '') return [element('blockquote', line, content)];
  const heading = reader.inlines(title ?? (TONES.has(name) ? '' : capitalized(name)), line);
  return [calloutElement(name, heading, content, line)];
};

const ABBREVIATION = /^\*\[[^\]]+\] ?:/;
const ATTRIBUTE_LINE = /^\{(:[^{}]+| *[.#][^{}]+)\} *$/;
const GENERATED = /^(?:#+ )?::: +([\w.-]+)\s*$/;
const MARKDOWN_TAG = /^<(?:div|figure|details|section|aside|center|p)\b[^<>]*\smarkdown\b[^<>]*> *$/;

/** Lines that mean something by themselves. */
const singleLine: BlockRule = (state, start, end, silent) => {
  const text = matchLine(state, start, /^[*{:<#].*/)?.[0] ?? '';
  const attributes = parseAttributes(ATTRIBUTE_LINE.exec(text)?.[1] ?? '');
  const generated = GENERATED.exec(text)?.[1];
  const isTag = MARKDOWN_TAG.test(text);
  if (!attributes && !generated && !isTag && !ABBREVIATION.test(text)) return false;
  if (silent) return true;
  const map: [number, number] = [start, start + 1];
  // The Markdown inside such a tag may follow it without a blank line.
  if (isTag) Object.assign(state.push('html_block', '', 0), { content: `${text}\n`, map });
  else if (generated) pushLeaf(state, '#generated', generated).map = map;
  else if (attributes) pushLeaf(state, '#attributes-above', '', attributes).map = map;
  state.line = generated ? endOfIndented(state, start, end) : start + 1;
  return true;
};

const generatedNodes: Expander = (node, { warn }) => {
  warn('left-out', `The reference for "${textOf(node)}" was left out.`, node.line, 'Plugins are not run.');
  return [];
};

const KEYS = /\+\+((?:[\w-]+|"[^"]+")(?:\+(?:[\w-]+|"[^"]+"))*)\+\+/y;

/** `++ctrl+c++`. */
const keys: InlineRule = (state, silent) => {
  const match = silent || /\w/.test(state.src.charAt(state.pos - 1)) ? null : matchHere(state, KEYS);
  if (!match) return false;
  for (const [index, key] of (match[1]?.match(/"[^"]+"|[^+]+/g) ?? []).entries()) {
    if (index > 0) state.pending += '+';
    pushLeaf(
      state,
      'kbd',
      key.startsWith('"') ? key.slice(1, -1) : key.split('-').map(capitalized).join(' '),
    );
  }
  state.pos += match[0].length;
  return true;
};

/** `^^underlined^^`. */
const insertion: InlineRule = (state, silent) => {
  const match = silent ? null : matchHere(state, /\^\^(?!\s)[^^]{1,500}\^\^/y);
  if (!match) return false;
  const end = state.pos + match[0].length;
  pushInlines(state, 'u', {}, [state.pos + 2, end - 2]);
  state.pos = end;
  return true;
};

/** `{ .class }` after emphasis, and `{: … }` anywhere. They only style the web page. */
const strayAttributes: InlineRule = (state, silent) => {
  const match = silent ? null : matchHere(state, /\{:[^{}]+\}|(?<=[*_])\{[^{}]+\}/y);
  const isTaken = state.pending === '' && ['img', 'a', 'code'].includes(state.tokens.at(-1)?.tag ?? '');
  const attributes = match && !isTaken && parseAttributes(match[0].slice(1, -1));
  if (!attributes) return false;
  if (attributes.id) pushLeaf(state, 'span', '', { id: attributes.id });
  state.pos += match[0].length;
  return true;
};

const bracketMath: InlineRule = (state, silent) => {
  if (!envOf(state).options?.bracketMath || !state.src.startsWith('\\(', state.pos)) return false;
  const end = indexAhead(state, '\\)', state.pos);
  if (end < 0 || end + 2 > state.posMax) return false;
  if (!silent) pushLeaf(state, '#math', state.src.slice(state.pos + 2, end));
  state.pos = end + 2;
  return true;
};

const IDENTIFIER_LINK = /(?<![^\s(*_])\[(?![\d^])([^[\]]{2,200})\]\[([^[\]^\n]{0,100})\]/y;

/** To the plugin autorefs, a label that no line defines is the id of a heading anywhere in the site. */
const identifierLink: InlineRule = (state, silent) => {
  const [whole, text = '', label] = (!silent && matchHere(state, IDENTIFIER_LINK)) || [];
  const id = label || text;
  if (!whole || state.env.references?.[state.md.utils.normalizeReference(id)]) return false;
  const start = state.pos;
  const href = `#${encodeURIComponent(id.replaceAll('`', ''))}`;
  pushInlines(state, 'a', { href, markdown: '' }, [start + 1, start + 1 + text.length]);
  state.pos = start + whole.length;
  return true;
};

const CALLOUT_WORD = /^(?:[?!] )?([A-Z]{2,}):(?:\s+|$)/;

/** `NOTE: **Title** Text`, as a paragraph or as the start of a quotation. */
function wordCallout(node: Element): Element {
  const [first, ...later] = node.children;
  if (node.tag === 'blockquote' && isElement(first) && first.attributes['#word'])
    return {
      ...first,
      children: [...first.children, ...later],
      attributes: { ...first.attributes, '#word': undefined },
    };
  const [mark, word = ''] = (node.tag === 'p' && typeof first === 'string' && CALLOUT_WORD.exec(first)) || [];
  if (!mark) return node;
  const name = word.toLowerCase();
  const text = [String(first).slice(mark.length), ...later].filter((child) => child !== '');
  const own = mark.endsWith(' ') && isElement(text[0]) && text[0].tag === 'strong' ? text[0] : undefined;
  const title = own?.children ?? (TONES.has(name) ? [] : [capitalized(name)]);
  const callout = calloutElement(name, title, [element('p', node.line, text.slice(own ? 1 : 0))], node.line);
  return { ...callout, attributes: { ...callout.attributes, '#word': word } };
}

/** Gives a caption or a line of attributes to the block above it. */
function attachToPrevious(siblings: TreeNode[]): TreeNode[] {
  const kept: TreeNode[] = [];
  for (const node of siblings) {
    const above = kept.at(-1);
    if (!isElement(node) || (node.tag !== '#caption' && node.tag !== '#attributes-above')) kept.push(node);
    else if (node.tag === '#caption')
      kept.push(...captioned(isElement(above) ? kept.pop() : undefined, node));
    else if (isElement(above) && node.attributes.id) above.attributes.id ??= node.attributes.id;
  }
  return kept;
}

function captioned(block: TreeNode | undefined, { line, children }: Element): TreeNode[] {
  if (!isElement(block)) return [element('p', line, children)];
  const images = block.children.filter(isElement).filter(({ tag }) => tag === 'img');
  if (images.length > 0 && !block.children.some((child) => !isElement(child) && child.trim()))
    return [figureElement(images, children, block.line)];
  return [element('figure', block.line, [block, element('figcaption', line, children)])];
}

export const MKDOCS_RULES: DialectRules = {
  blocks: [indentedBlock, slashedBlock, singleLine],
  inlines: {
    '+': [keys],
    '[': [identifierLink],
    ':': [emoji],
    '^': [insertion],
    '{': [strayAttributes],
    '\\': [bracketMath],
  },
  inlineStart: String.raw`\+(?=\+)|${EMOJI_START}`,
  expand: {
    '#block': blockNodes,
    '#generated': generatedNodes,
    // A site has a picture for each colour scheme, and paper is light.
    img: (node) => (/#(only-dark|gh-dark-mode-only)$/.test(node.attributes.src ?? '') ? [] : [node]),
    code: (node) => [{ ...node, children: [textOf(node).replace(/^#![\w+#.-]+ /, '')] }],
    // `# (1)!` marks a line that the list below the code explains.
    pre: (node) => [{ ...node, children: [textOf(node).replace(/(\(\d+\))!/g, '$1')] }],
  },
  reshape: (siblings, { options }) =>
    attachToPrevious(
      options.wordCallouts ? siblings.map((node) => (isElement(node) ? wordCallout(node) : node)) : siblings,
    ),
};
