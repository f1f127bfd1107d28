import type { AttributeMap } from '../tree/element.js';
import { type InlineRule, indexAhead, matchHere, pushInlines, pushLeaf } from './state.js';

const ITEM =
  /\s*(?:([#.=])([^\s{}"'=]+)|([a-z][\w:.-]*)=(?:"((?:\\"|[^"])*)"|'([^']*)'|([^\s"']*))|-)(?=\s|$)/iy;

const LOOSE_CONDITION = /(?<!\S)(only|except|(?:when|unless)-[a-z]+)\s*=\s*(?:[“„‘]([^“”‘’]*)[”“’])?/gi;
const BARE_HIDDEN = /^([^"']*?\s|)hidden(?=\s|$)/i;

/** A condition that was not read would print what is meant to be hidden, so spaces, curly quotes and a bare `hidden` pass. */
function withPlainConditions(text: string): string {
  return text
    .replace(LOOSE_CONDITION, (_, name, curled) => `${name}=${curled === undefined ? '' : `"${curled}"`}`)
    .replace(BARE_HIDDEN, '$1hidden=""');
}

/** Whether braces that cannot be read were meant to hold a condition. */
export function namesCondition(braces: string): boolean {
  return /(?<![\w-])(?:only|except|hidden|content-(?:visible|hidden))(?![\w-])/i.test(braces);
}

/**
 * Reads what stands between the braces of `{#id .class key=value}`. `-` is the class `unnumbered`, and `=html`
 * the attribute `raw`. Anything else is no list of attributes, and stays text.
 */
export function parseAttributes(inside: string): AttributeMap | undefined {
  const text = withPlainConditions(inside.replace(/^:/, '')).trim();
  if (text === '') return undefined;
  const attributes: AttributeMap = {};
  const classes: string[] = [];
  for (ITEM.lastIndex = 0; ITEM.lastIndex < text.length; ) {
    const match = ITEM.exec(text);
    if (!match) return undefined;
    const [, sign, name = 'unnumbered', key, doubleQuoted, singleQuoted, bare] = match;
    const value = doubleQuoted?.replaceAll('\\"', '"') ?? singleQuoted ?? bare ?? '';
    if (key === 'class') classes.push(value);
    // Quarto lets a condition be given twice, and either value is enough.
    else if (key && attributes[key] && /^(when|unless)-/.test(key)) attributes[key] += ` ${value}`;
    else if (key) attributes[key.toLowerCase()] = value;
    else if (sign === '#') attributes.id = name;
    else if (sign === '=') attributes.raw = name.toLowerCase();
    else classes.push(name);
  }
  return classes.length > 0 ? { ...attributes, class: classes.join(' ') } : attributes;
}

/** Google Docs makes an id of a heading's words with all their punctuation, as in `{#who's-there?}`. */
function loneId(braces: string): AttributeMap | undefined {
  return /^\{#\S+\}$/.test(braces) ? { id: braces.slice(2, -1) } : undefined;
}

/** A value may have braces of its own, as in `title="$\mathbf{P}$"`. */
const withoutQuoted = (text: string) =>
  text.replace(/="[^"]*"(?=[\s}])/g, (value) => ' '.repeat(value.length));

/** Parts a text from the attributes that end it, as a heading or a caption has them. */
export function splitAttributes(text: string): [string, AttributeMap] {
  const opening = text.endsWith('}') ? withoutQuoted(text).lastIndexOf('{') : -1;
  // Braces that touch a span, link, code or formula are that one's own.
  const taken = opening < 0 || /[\])`$\\]/.test(text.charAt(opening - 1));
  const attributes = taken
    ? undefined
    : (parseAttributes(text.slice(opening + 1, -1)) ?? loneId(text.slice(opening)));
  return attributes ? [text.slice(0, opening).trimEnd(), attributes] : [text, {}];
}

const BRACES = /\{((?:[^{}]|(?<=="[^"]{0,500})[{}](?=[^"]{0,500}"[\s}]))*)\}/y;
const SPACED_BRACES = /\{(#(?:eq|fig)[:-][^{}]*)\}/y;
const TAKES_ATTRIBUTES = ['img', 'a', 'code', '#math', '#equation'];

/** Braces after an image, a link, code or a formula. */
export const trailingAttributes: InlineRule = (state, silent) => {
  if (silent || !TAKES_ATTRIBUTES.includes(state.tokens.at(-1)?.tag ?? '')) return false;
  if (state.tokens.at(-1)?.nesting === 1 || state.pending.length > 1 || state.pending.trim()) return false;
  const match = matchHere(state, state.pending ? SPACED_BRACES : BRACES);
  const attributes = match && parseAttributes(match[1] ?? '');
  if (!attributes) return false;
  state.pending = '';
  pushLeaf(state, '#attributes', '', attributes);
  state.pos += match[0].length;
  return true;
};

/** `[text]{.class}`. While a link's text is measured it stands aside, since a link may hold no other `[…]` element. */
export const bracketedSpan: InlineRule = (state, silent) => {
  const start = state.pos;
  if (silent || state.src[start] !== '[' || indexAhead(state, ']{', start) < 0) return false;
  const end = state.md.helpers.parseLinkLabel(state, start);
  if (end < 0) return false;
  state.pos = end + 1;
  const match = matchHere(state, BRACES);
  const attributes = match && parseAttributes(match[1] ?? '');
  state.pos = start;
  if (!attributes) return false;
  pushInlines(state, 'span', attributes, [start + 1, end]);
  state.pos = end + 1 + match[0].length;
  return true;
};
