import type { StateInline } from 'markdown-it';
import { isSiteTool } from '../draft.js';
import { envOf, type InlineRule, matchHere, pushInlines } from './state.js';

const EQUALS = '='.charCodeAt(0);

/** `==marked==` pairs up as emphasis does. */
export const markDelimiter: InlineRule = (state, silent) => {
  if (silent || !state.src.startsWith('==', state.pos)) return false;
  const { length, can_open, can_close } = state.scanDelims(state.pos, true);
  state.push('text', '', 0).content = '='.repeat(length);
  // `a==b` is a comparison.
  const inWord = /^\w==\w$/.test(state.src.slice(Math.max(0, state.pos - 1), state.pos + 3));
  if (length === 2 && !inWord) {
    const token = state.tokens.length - 1;
    state.delimiters.push({ marker: EQUALS, length: 0, token, end: -1, open: can_open, close: can_close });
  }
  state.pos += length;
  return true;
};

export function pairMarks({ src, delimiters, tokens, tokens_meta }: StateInline): void {
  if (!src.includes('==')) return;
  for (const list of [
    delimiters,
    ...tokens_meta.flatMap((meta) => (meta?.delimiters ? [meta.delimiters] : [])),
  ]) {
    for (const { marker, token, end } of list) {
      const [opening, closing] = [tokens[token], tokens[list[end]?.token ?? -1]];
      if (marker !== EQUALS || !opening || !closing) continue;
      Object.assign(opening, { type: 'open', tag: 'mark', nesting: 1, content: '' });
      Object.assign(closing, { type: 'close', tag: 'mark', nesting: -1, content: '' });
    }
  }
}

/** Without bare spaces, as in pandoc, and without what would make `~/a:~/b` or `a^2+b^2` one. */
const SCRIPT =
  /\^(?:[^\s^[\]`\\]|\\.|\[[^\s^[\]]*\]\([^\s)]*\)){1,200}\^(?!\d)|(?<!~)~(?![/~])(?:[^\s~[\]`\\]|\\.){1,200}~(?![~/])/y;

/** `x^2^` and `H~2~O`. */
export const script: InlineRule = (state, silent) => {
  const whole = silent ? undefined : matchHere(state, SCRIPT)?.[0];
  if (!whole) return false;
  const end = state.pos + whole.length;
  pushInlines(state, whole.startsWith('^') ? 'sup' : 'sub', {}, [state.pos + 1, end - 1]);
  state.pos = end;
  return true;
};

/**
 * pandoc's `\ `, a space that does not break. CommonMark keeps the backslash, so it holds only inside a script, or
 * between words as in `Dr.\ Vane`.
 */
export const unbreakableSpace: InlineRule = (state, silent) => {
  const { src, pos, posMax } = state;
  if (silent || !src.startsWith('\\ ', pos)) return false;
  const inScript = posMax < src.length && /[\^~]/.test(src.charAt(posMax));
  const joinsWords = /^[\p{L}\d.]\\ [\p{L}\d@[$]/u.test(src.slice(pos - 1, pos + 3));
  if (!inScript && (!joinsWords || isSiteTool(envOf(state).dialect))) return false;
  state.pending += '\u00A0';
  state.pos += 2;
  return true;
};

/** A backslash after a lone image, by which pandoc's users keep its description from being a caption. */
export const captionGuard: InlineRule = (state, silent) => {
  const image = state.tokens.findLast(({ tag }) => tag !== '#attributes');
  if (silent || state.pending || image?.tag !== 'img' || state.src.slice(state.pos) !== '\\') return false;
  image.attrSet('uncaptioned', '');
  state.pos++;
  return true;
};
