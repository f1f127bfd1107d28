import type { StateBlock } from 'markdown-it';
import { type AttributeMap, wordSet } from '../tree/element.js';
import { namesCondition, parseAttributes } from './attributes.js';
import {
  type BlockRule,
  envOf,
  firstCharacter,
  type InlineRule,
  indentOf,
  indexAhead,
  lineText,
  matchHere,
  matchLine,
  pushInlineBlock,
  pushLeaf,
  textStart,
} from './state.js';

/**
 * A container's first and last lines are left as marks, which are paired when the tree is built. The lines between
 * them are then read once, and a fence inside code closes nothing.
 */
export function pushMark(state: StateBlock, line: number, kind: string, attributes?: AttributeMap): void {
  const mark = pushLeaf(state, attributes ? '#opening' : '#closing', lineText(state, line), attributes);
  mark.attrSet('fence', kind);
  mark.map = [line, line + 1];
  state.line = line + 1;
}

const COLONS = /^:{3,}(.*)/;
const NAMED = /^([\w-]+)(?:\[(.*)\]|\s+([^{].*))?\s*(?:\{(.*)\})?$/;

function divisionAttributes(info: string): AttributeMap | undefined {
  // With a condition that cannot be read it is no fence, and so is reported.
  if (info.startsWith('{') && info.endsWith('}'))
    return parseAttributes(info.slice(1, -1)) ?? (namesCondition(info) ? undefined : {});
  const [, name, bracketed, spaced, braces = ''] = NAMED.exec(info) ?? [];
  if (!name) return undefined;
  const attributes = parseAttributes(braces);
  return { title: bracketed ?? spaced, ...attributes, class: `${name} ${attributes?.class ?? ''}` };
}

export const VERSE_CLASSES = ['verse', 'poem', 'poetry', 'song', 'lyrics'];

/** The documents whose latest `:::` opened verse, and how deep it stood. */
const inVerse = new WeakMap<StateBlock, number>();

/** In verse, a stanza that opens with a deep indent is no code. */
export function indentedCode(commonMark: BlockRule): BlockRule {
  return (state, ...rest) => !inVerse.has(state) && commonMark(state, ...rest);
}

/** A line of verse that opens with a dash or a number is no list. A note that is defined amid the verse may have one. */
export function markedList(commonMark: BlockRule): BlockRule {
  return (state, ...rest) => inVerse.get(state) !== state.level && commonMark(state, ...rest);
}

/** `::: name`, `::: name A title` or `::: {attributes}`, down to `:::`. */
export const fencedDivision: BlockRule = (state, start, _end, silent) => {
  const info = matchLine(state, start, COLONS)?.[1]
    ?.replace(/(?<!:):{3,}\s*$/, '')
    .trim();
  const attributes = info ? divisionAttributes(info) : undefined;
  if (info === undefined || (info && !attributes)) return false;
  if (silent) return true;
  pushMark(state, start, ':::', attributes);
  const isVerse = attributes?.class?.split(' ').some((name) => VERSE_CLASSES.includes(name.toLowerCase()));
  if (isVerse) inVerse.set(state, state.level);
  else inVerse.delete(state);
  return true;
};

const TEMPLATE_TAG = /^\{%-?\s*(end)?([a-z][\w-]*)((?:[^%]|%(?!\}))*)%\}(.*)/;
const CONTAINERS = wordSet('hint tabs tab code content-ref stepper step columns column raw');
const LINKS = wordSet('embed file');

/** GitBook's `{# … #}`, within a paragraph. Without the space it is an id. */
export const templateComment: InlineRule = (state) => {
  if (envOf(state).dialect !== 'gitbook' || !matchHere(state, /\{#\s/y)) return false;
  const closing = indexAhead(state, '#}', state.pos + 2);
  if (closing < 0 || closing + 2 > state.posMax) return false;
  state.pos = closing + 2;
  return true;
};

/** GitBook's `{% hint %}` and its kin. Any other is taken for a tag only in a GitBook project. */
export const templateTag: BlockRule = (state, start, _end, silent) => {
  const [, ends, name, settings = '', rest = ''] = matchLine(state, start, TEMPLATE_TAG) ?? [];
  if (!name) return false;
  if (!CONTAINERS.has(name) && !LINKS.has(name) && envOf(state).dialect !== 'gitbook') return false;
  if (silent) return true;
  const { style, title, url, src } = parseAttributes(settings.replace(/-$/, '')) ?? {};
  const [text = '', after] = rest.split(new RegExp(`\\{%\\s*end${name}\\s*%\\}\\s*$`));
  if (CONTAINERS.has(name)) {
    const attributes = name === 'hint' ? { class: `callout ${style ?? ''}`, title } : { summary: title };
    pushMark(state, start, name, ends ? undefined : attributes);
  } else if (!ends && LINKS.has(name)) pushInlineBlock(state, 'p', start, `[${url ?? src}](<${url ?? src}>)`);
  else if (!ends) pushLeaf(state, '#unknown-tag', `{% ${name} %}`).map = [start, start + 1];
  if (text.trim()) pushInlineBlock(state, 'p', start, text.trim());
  if (after !== undefined && CONTAINERS.has(name)) pushMark(state, start, name);
  state.line = start + 1;
  return true;
};

const COMMENT_MARKS = [
  [/^<!--/, '-->'],
  [/^<\?/, '?>'],
  [/^<!\[CDATA\[/, ']]>'],
  [/^<![a-z]/i, '>'],
] as const;

/** CommonMark would hide the rest of the file. As text, it is printed. */
function isUnclosedComment(state: StateBlock, line: number, text: string): boolean {
  const closer = COMMENT_MARKS.find(([opener]) => opener.test(text))?.[1];
  return closer !== undefined && indexAhead(state, closer, textStart(state, line)) < 0;
}

const LONGEST_HTML = 200;
const WRAPPER_TAG = /^<\/?(?:div|center|section|aside|details|article|summary)\b[^<>]*>/i;
const WRAPPED_LINE = /^(<(div|center|aside)\b[^<>]*>)((?:[^<]|<a\b[^<>]*> *!\[).*)(<\/\2>)\s*$/i;

/**
 * CommonMark's HTML blocks, with two changes: a word in angle brackets starts none, and Markdown that directly
 * follows a wrapper's tag is read as Markdown, as pandoc reads it.
 */
export function htmlBlock(commonMark: BlockRule): BlockRule {
  return (state, start, end, silent) => {
    const text = firstCharacter(state, start) === '<' && matchLine(state, start, /^.*/)?.[0];
    if (!text || !envOf(state).isTag(state.src.slice(textStart(state, start)))) return false;
    if (opensParagraph(state, text) || isUnclosedComment(state, start, text)) return false;
    const asCommonMark = () =>
      commonMark(state, start, silent ? end : endAtDivision(state, start, end), silent);
    if (silent || !WRAPPER_TAG.test(text)) return asCommonMark();
    const pushHtml = (content: string) =>
      Object.assign(state.push('html_block', '', 0), { content, map: [start, start + 1] });
    const [, opening, , inside, closing] = WRAPPED_LINE.exec(text) ?? [];
    const next = start + 1;
    const goesOn = lineText(state, next);
    if (opening && inside && closing) {
      pushHtml(opening);
      pushInlineBlock(state, 'p', start, inside.trim());
      pushHtml(closing);
    } else if (
      />\s*$/.test(text) &&
      isWrapperLine(text) &&
      indentOf(state, next) < 4 &&
      (opensParagraph(state, goesOn) || !isOtherHtml(goesOn))
    )
      pushHtml(`${text}\n`);
    else return asCommonMark();
    state.line = next;
    return true;
  };
}

/** HTML that a blank line would end is ended by a line of colons too. */
function endAtDivision(state: StateBlock, start: number, end: number): number {
  if (
    /^<(!|\?|pre|script|style|textarea)/i.test(lineText(state, start)) ||
    indexAhead(state, ':::', textStart(state, start)) < 0
  )
    return end;
  for (let line = start + 1; line < end && !state.isEmpty(line); line++) {
    if (/^:{3,}\s*$/.test(lineText(state, line))) return line;
    // A block that is one line long must not search a long run of others.
    if (line - start > LONGEST_HTML) break;
  }
  return end;
}

const PHRASE_TAG = /^<(?:a|small|span|em|strong|b|i|u|sup|sub|font)(?:\s[^<>]*)?>\s*$/i;

/** To pandoc and Python-Markdown, a tag such as `<a>` on a line of its own starts a paragraph, with Markdown in it. */
function opensParagraph(state: StateBlock, text: string): boolean {
  return ['quarto', 'bookdown', 'mkdocs'].includes(envOf(state).dialect) && PHRASE_TAG.test(text);
}

function isWrapperLine(text: string): boolean {
  return WRAPPER_TAG.test(text.slice(text.lastIndexOf('<'))) && !text.includes('<!--');
}

function isOtherHtml(text: string): boolean {
  return text.startsWith('<') && !WRAPPER_TAG.test(text);
}
