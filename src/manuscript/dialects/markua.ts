// Markua, and the Leanpub Flavoured Markdown that came before it.
import { parseAttributes } from '../markdown/attributes.js';
import { pushMark } from '../markdown/containers.js';
import {
  type BlockRule,
  type InlineRule,
  indexAhead,
  lineText,
  matchHere,
  matchLine,
  pushAround,
  pushInlineBlock,
  pushLeaf,
  textStart,
} from '../markdown/state.js';
import { capitalized } from '../text/characters.js';
import {
  type AttributeMap,
  type Element,
  element,
  findTag,
  isElement,
  lineOfText,
  type TreeNode,
  textOf,
  wordSet,
} from '../tree/element.js';
import { indexMark } from './elements.js';
import { EMOJI_START, emoji } from './emoji.js';
import { markuaSettings } from './markua-settings.js';
import type { DialectRules, TreeReader } from './rules.js';

const ASIDE = /^([ABCDEGIQTWX])> ?/;
const KINDS: Partial<Record<string, string>> = {
  C: 'center',
  D: 'discussion',
  E: 'error',
  Q: 'question',
  T: 'tip',
  W: 'warning',
  X: 'exercise',
};

/** Lines that start with `A>`, `W>` and so on. */
const aside: BlockRule = (state, start, end, silent) => {
  const letter = matchLine(state, start, ASIDE)?.[1];
  if (!letter || silent) return letter !== undefined;
  const { bMarks, tShift, sCount, blkIndent, lineMax } = state;
  const saved: [line: number, begin: number, shift: number, count: number][] = [];
  for (let line = start; line < end; line++) {
    const [marker, own] = matchLine(state, line, ASIDE) ?? [];
    if (!marker || own !== letter) break;
    saved.push([line, bMarks[line] ?? 0, tShift[line] ?? 0, sCount[line] ?? 0]);
    const indent = lineText(state, line)
      .slice(marker.length)
      .search(/[^ ]|$/);
    [bMarks[line], tShift[line], sCount[line]] = [textStart(state, line) + marker.length, indent, indent];
  }
  const last = start + saved.length;
  Object.assign(state, { blkIndent: 0, lineMax: last });
  const attributes = { kind: KINDS[letter], fence: 'aside' };
  pushAround(state, 'div', attributes, () => state.md.block.tokenize(state, start, last)).map = [start, last];
  for (const [line, ...marks] of saved) [bMarks[line], tShift[line], sCount[line]] = marks;
  Object.assign(state, { blkIndent, lineMax, line: last });
  return true;
};

/** The attributes of ours that a list of Markua's stands for. */
function attributesOf(inside: string): AttributeMap | undefined {
  const settings = markuaSettings(inside);
  if (!settings) return parseAttributes(inside);
  const { id, title, caption = title, lang, format = lang, width, height, alt, class: kind, i } = settings;
  const known = { id, caption, language: format, width, height, 'fig-alt': alt, kind, 'index-term': i };
  return Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined));
}

const WRAPPER = /^(\/?)(aside|blurb|blockquote|quiz|exercise)(?:,(.*))?$/;
const MATTER = /^(front|main|back)matter$/;
/** These place what every book is given anyway, or switch what the theme decides. */
const NEEDLESS =
  /^(half-title|series-title|title-page|copyright|dedication|epigraph|toc|figures|tables|listings|equations|index|(exercise|quiz)-answers|lang-\w+|(begin|end)-hanging-paragraphs)$/;

/** A line in braces: a division of the book, a page break, the edge of a box, or the attributes of the block below. */
const directive: BlockRule = (state, start, _end, silent) => {
  const [, inside = '', part] = matchLine(state, start, /^(?:\{(.*)\}\s*$|-# +(.+))/) ?? [];
  const [, closes, wrapper, settings = ''] = WRAPPER.exec(inside) ?? [];
  const isCommand = MATTER.test(inside) || NEEDLESS.test(inside) || inside === 'pagebreak';
  const attributes = isCommand ? undefined : attributesOf(inside);
  if (!part && !wrapper && !isCommand && !attributes) return false;
  if (silent) return true;
  const map: [number, number] = [start, start + 1];
  const kind = /quiz|exercise|blockquote/.test(wrapper ?? '') ? wrapper : undefined;
  if (part) pushInlineBlock(state, 'h1', start, part, { class: 'part' });
  else if (wrapper) pushMark(state, start, wrapper, closes ? undefined : { kind, ...attributesOf(settings) });
  else if (attributes) pushLeaf(state, '#block-attributes', '', attributes).map = map;
  else if (inside === 'pagebreak') pushLeaf(state, '#page-break', '').map = map;
  else if (MATTER.test(inside)) pushLeaf(state, '#matter', '', { class: inside }).map = map;
  state.line = start + 1;
  return true;
};

/** The document's settings: `key: value` lines between braces, before all else. */
const documentSettings: BlockRule = (state, start, end, silent) => {
  if (silent || state.tokens.length > 0 || !matchLine(state, start, /^\{\s*$/)) return false;
  let line = start + 1;
  while (line < end && /^("?[\w-]+"? ?:|$)/.test(lineText(state, line))) line++;
  if (lineText(state, line).trim() !== '}') return false;
  state.line = line + 1;
  return true;
};

/** `{$$}` down to `{/$$}`, on lines of their own. */
const mathBlock: BlockRule = (state, start, end, silent) => {
  if (!matchLine(state, start, /^\{\$\$\}/)) return false;
  const from = textStart(state, start) + '{$$}'.length;
  const closing = indexAhead(state, '{/$$}', from);
  let line = start;
  while (closing >= 0 && line < end && (state.eMarks[line] ?? 0) < closing) line++;
  if (closing < 0 || line >= end || state.src.slice(closing + 5, state.eMarks[line]).trim()) return false;
  if (silent) return true;
  pushLeaf(state, '#equation', state.src.slice(from, closing)).map = [start, line];
  state.line = line + 1;
  return true;
};

/** `` `x^2`$ `` and `{$$}x^2{/$$}`. */
const inlineMath: InlineRule = (state, silent) => {
  const match = matchHere(state, /(?<!`)`([^`]+)`\$|\{\$\$\}([\s\S]{1,2000}?)\{\/\$\$\}/y);
  if (!match) return false;
  if (!silent) pushLeaf(state, '#math', match[1] ?? match[2] ?? '');
  state.pos += match[0].length;
  return true;
};

const SPAN_SETTINGS = /\{((?:i|id) ?:(?:"(?:[^"\\]|\\.)*"|[^{}"])*|#[\w-]+)\}/y;

/** `{i: "term"}` and `{#id}` in running text. */
const spanSettings: InlineRule = (state, silent) => {
  const match = matchHere(state, SPAN_SETTINGS);
  const attributes = match && attributesOf(match[1] ?? '');
  if (!attributes) return false;
  if (!silent) pushLeaf(state, 'span', '', attributes);
  state.pos += match[0].length;
  return true;
};

/** Markua's entries are makeindex's but for their escapes, their emphasis and the way that they say "see". */
function indexTerm(written: string): string {
  return written
    .replace(/\|(see|seealso)\{i: ?['"](.*)['"]\}/, '|$1{$2}')
    .replace(/\\(.)|\*+|@/g, (mark, escaped = mark === '@' ? '@' : '') =>
      /[!|@]/.test(escaped) ? `"${escaped}` : escaped,
    );
}

const BOXES = wordSet('aside blurb quiz exercise blockquote');
/** The kinds of blurb that need no title made from their English names. */
const NAMED_KINDS = wordSet('note information tip warning error center');
const TEX = wordSet('$ latexmath');

function markuaNodes(node: Element, reader: TreeReader): TreeNode[] {
  const { tag, line, attributes, children } = node;
  const { kind, fence = '', language = '', caption, 'index-term': term } = attributes;
  if (term) {
    const rest = markuaNodes({ ...node, attributes: { ...attributes, 'index-term': undefined } }, reader);
    const mark = indexMark(indexTerm(term), line);
    return tag === 'span' ? [mark, ...rest] : [element('p', line, [mark]), ...rest];
  }
  if (tag === 'pre' && TEX.has(language)) return [{ ...node, tag: '#equation' }];
  if (tag === 'h1' && kind === 'part') return [{ ...node, attributes: { ...attributes, class: 'part' } }];
  if (tag === 'p') return [withTitleAsCaption(node, reader)];
  if (tag !== 'div' || !BOXES.has(fence)) return [node];
  if (kind === 'blockquote') return [element('blockquote', line, children, { id: attributes.id })];
  const isHeaded = /^h\d$/.test(children.find(isElement)?.tag ?? '');
  const title = caption ?? (kind && !isHeaded && !NAMED_KINDS.has(kind) ? capitalized(kind) : undefined);
  const tone = kind && kind !== 'information' && NAMED_KINDS.has(kind) ? kind : 'note';
  return [element('div', line, children, { id: attributes.id, class: tone, title, fence })];
}

/** In `![description](file "Title")` the title is the caption. */
function withTitleAsCaption(paragraph: Element, reader: TreeReader): Element {
  const image = paragraph.children.length === 1 ? findTag(paragraph.children, 'img') : undefined;
  if (!image) return paragraph;
  const { title, caption = title, alt } = image.attributes;
  if (caption) image.children = reader.inlines(caption, image.line);
  Object.assign(image.attributes, { title: undefined, alt: alt || lineOfText(image) });
  return paragraph;
}

export const MARKUA_RULES: DialectRules = {
  blocks: [aside, documentSettings, mathBlock, directive],
  inlines: { '`': [inlineMath], '{': [inlineMath, spanSettings], ':': [emoji] },
  inlineStart: EMOJI_START,
  readsFence: (info) => TEX.has(info.trim()),
  expand: { '#fence': (node) => [element('#equation', node.line, [textOf(node)])] },
  reshape: (siblings, reader) =>
    siblings.flatMap((node) => (isElement(node) ? markuaNodes(node, reader) : node)),
};
