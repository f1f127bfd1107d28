import type { StateBlock, StateInline } from 'markdown-it';
import { parseAttributes } from './attributes.js';
import {
  type BlockRule,
  envOf,
  type InlineRule,
  indentOf,
  indexAhead,
  lineText,
  matchHere,
  matchLine,
  pushLeaf,
} from './state.js';
import { subequationsIn } from './subequations.js';

const DISPLAY_START =
  /^(?:\$\$|\\\[(?=\s*$|(?!.*\\\]).*(?<![\w:\\])\\[a-zA-Z]{2})|\\begin\{((?:equation|align|alignat|flalign|gather|multline|eqnarray|subequations)\*?)\})/;

/** After a blank line, a heading or a run of words shows that the `$$` above was never closed. */
const PROSE_LINE = /^#+ |^(?:\p{L}{2,},? ){3}/u;

/** In lines. */
const LONGEST_PARAGRAPH = 500;

/** Whether the lines above, as far as a blank one, leave a `$$` open. */
function isInFormula(state: StateBlock, start: number): boolean {
  let marks = 0;
  for (let line = start - 1; line >= Math.max(0, start - LONGEST_PARAGRAPH) && !state.isEmpty(line); line--)
    marks +=
      lineText(state, line)
        .replace(/\\.|`[^`]*`/g, ' ')
        .split('$$').length - 1;
  return marks % 2 === 1;
}

/** A formula on lines of its own, which Markdown must not take for lists or headings. */
export const displayMath: BlockRule = (state, start, end, silent) => {
  const match = matchLine(state, start, DISPLAY_START);
  if (!match) return false;
  const [opener, environment] = match;
  // In mid-paragraph, `$$` may as well be the end of a formula that began on an earlier line.
  if (silent && !environment && /\$\$/.test(lineText(state, start - 1))) return false;
  if (silent && isInFormula(state, start)) return false;
  const mayHaveGaps = opener === '$$' && envOf(state).options?.looseDollars;
  const closer = environment ? `\\end{${environment}}` : opener === '$$' ? opener : '\\]';
  let tex = '';
  let hasGap = false;
  // One with gaps cannot be part of a paragraph, so it may end the list item that it does not indent under.
  const edge = mayHaveGaps ? Math.min(0, indentOf(state, start)) : 0;
  for (let line = start; line < end && (state.isEmpty(line) || indentOf(state, line) >= edge); line++) {
    const text = lineText(state, line).slice(line === start ? opener.length : 0);
    const closing = text.indexOf(closer);
    hasGap ||= state.isEmpty(line);
    if (mayHaveGaps && state.isEmpty(line)) continue;
    if (hasGap && PROSE_LINE.test(text)) break;
    if (line > start && (state.isEmpty(line) || (opener !== closer && text.startsWith(opener.trim())))) break;
    tex += closing < 0 ? `${text}\n` : text.slice(0, closing);
    if (closing < 0) continue;
    const after = text.slice(closing + closer.length).trim();
    const attributes = after ? parseAttributes(/^\{(.*)\}$/.exec(after)?.[1] ?? '') : {};
    if (!attributes || !tex.trim() || (edge < 0 && !hasGap)) break;
    const whole = environment ? opener + tex + closer : tex;
    // With prose between its displays, it is a container.
    if (environment === 'subequations' && !subequationsIn(whole)?.onlyDisplays) break;
    if (silent) return true;
    pushLeaf(state, '#equation', whole, attributes).map = [start, line];
    state.line = line + 1;
    return true;
  }
  return false;
};

const DOLLARS = /\$(?![\s$])((?:[^$`\\]|\\[\s\S]){1,2000})(?<!\s)\$(?!\d)/y;

const GROUP = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g;
const WORDS = new RegExp(String.raw`\\(?:text[a-z]{0,6}|[mh]box)${GROUP.source}`, 'g');
const WORDS_AHEAD = /\$[^$]{0,2000}?\\(?:text[a-z]{0,6}|[mh]box)\{/y;

/** The dollars and backticks inside a `\text{…}` do not end the formula around it. */
function dollarFormula(state: StateInline): string | undefined {
  if (!matchHere(state, WORDS_AHEAD)) return matchHere(state, DOLLARS)?.[1];
  const typed = state.src.slice(state.pos, Math.min(state.posMax, state.pos + LONGEST_FORMULA));
  DOLLARS.lastIndex = 0;
  const masked = DOLLARS.exec(typed.replace(WORDS, (words) => words.replace(/[$`]/g, ' ')))?.[1];
  return masked && typed.slice(1, masked.length + 1);
}

/** MyST and mdbook-katex allow spaces inside the dollars. */
const SPACED_DOLLARS = /\$((?:[^$`\\]|\\[\s\S]){1,2000})\$(?!\d)/y;

/** Between two prices, as in `5 $ or 10 $`, there are words and no sign of TeX. */
const isBetweenPrices = (text: string) =>
  !/[\\^_=]/.test(text) && /\p{L}{3}|\d\s+\p{L}{2}|\p{L}{2}\s+\d|^[\s\d\p{P}]*$/u.test(text);

function spacedFormula(state: StateInline): string | undefined {
  const tex = matchHere(state, SPACED_DOLLARS)?.[1];
  return tex && !isBetweenPrices(tex) ? tex : undefined;
}

/** `$HOME/$USER` and `$5, and then 10$` have dollars in the right places, but are no formulas. */
function isFormula(tex: string, before: string, after: string): boolean {
  if (/[A-Za-z\d]/.test(before) && /^\d/.test(tex)) return false;
  if (/[\w{(]/.test(after) && (/[/:,._=(-]$/.test(tex) || /^[A-Z_]{2,}$/.test(tex))) return false;
  return !/^\d[\d.,]*\s+[a-z]{2,}\s/.test(tex) || tex.includes('\\');
}

/** To CommonMark, `\(` and `\[` are escaped brackets. They stay so unless what lies between can only be TeX. */
const SURELY_TEX = /(?<![\w:\\])\\[a-zA-Z]{2}|\w\^[\w{]|\w_\{|^ [^=]+=.* $/;
const LONGEST_FORMULA = 2000;

/** bookdown reads all such brackets as TeX. Elsewhere `\(x\)` is, in a file that has a `\(` which is surely so. */
function isTexByHabit(state: StateInline, tex: string, isInline: boolean): boolean {
  const { dialect, hasBracketedTex } = envOf(state);
  if (!tex.trim() || /\p{L}{3}/u.test(tex)) return false;
  if (isInline) return dialect === 'bookdown' || hasBracketedTex();
  return /[=+<>]/.test(tex) && (dialect === 'bookdown' || hasBracketedTex());
}

function between(state: StateInline, opener: string, closer: string): string | undefined {
  if (!state.src.startsWith(opener, state.pos)) return undefined;
  const start = state.pos + opener.length;
  const end = indexAhead(state, closer, start);
  return end > start && end + closer.length <= state.posMax ? state.src.slice(start, end) : undefined;
}

/** `$…$`, `$$…$$`, `\(…\)`, `\[…\]`, GitHub's `` $`…`$ `` and, in mdBook, `\\(…\\)` and `\\[…\\]`. */
export const inlineMath: InlineRule = (state, silent) => {
  const { dialect, options } = envOf(state);
  const take = (tag: string, tex: string, length: number) => {
    if (!silent) pushLeaf(state, tag, tex);
    state.pos += length;
    return true;
  };
  if (state.src[state.pos] === '\\' && dialect === 'mdbook') {
    const inline = between(state, '\\\\(', '\\\\)');
    const tex = inline ?? between(state, '\\\\[', '\\\\]');
    if (tex?.trim())
      return take(inline ? '#math' : '#equation', state.md.utils.unescapeMd(tex), tex.length + 6);
  }
  if (state.src[state.pos] === '\\') {
    const inline = between(state, '\\(', '\\)');
    const tex = inline ?? between(state, '\\[', '\\]');
    return (
      tex !== undefined &&
      tex.length <= LONGEST_FORMULA &&
      // Brackets around a formula of its own are the text's.
      !/(?<!\\)\$/.test(tex.replace(GROUP, '')) &&
      (SURELY_TEX.test(tex) || isTexByHabit(state, tex, inline !== undefined)) &&
      take(inline ? '#math' : '#equation', tex, tex.length + 4)
    );
  }
  if (state.src[state.pos] !== '$') return false;
  // A dollar after another starts a formula only where that one has ended a formula.
  const followsFormula = !state.pending && /^#(?:math|equation)$/.test(state.tokens.at(-1)?.tag ?? '');
  if (state.src[state.pos - 1] === '$' && !followsFormula) return false;
  const display = between(state, '$$', '$$');
  if (display?.trim() && !/^[\s,.]*\$|^[,.)]|`/.test(display))
    return take(dialect === 'gitbook' ? '#math' : '#equation', display, display.length + 4);
  const quoted = between(state, '$`', '`$');
  if (quoted?.trim()) return take('#math', quoted, quoted.length + 4);
  const tex =
    dollarFormula(state) ?? (dialect === 'myst' || options?.looseDollars ? spacedFormula(state) : undefined);
  if (!tex) return false;
  const around = [state.src.charAt(state.pos - 1), state.src.charAt(state.pos + tex.length + 2)] as const;
  return isFormula(tex, ...around) && take('#math', tex, tex.length + 2);
};
