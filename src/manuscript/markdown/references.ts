import { type InlineRule, matchHere, pushLeaf, tieBefore } from './state.js';

const NAME = String.raw`(?:fig|tbl|lst|eq|sec|thm|lem|cor|prp|cnj|def|exm|exr|rem|sol|alg|hyp|(?:nte|tip|wrn|imp|cau)(?=-))[:-][\p{L}\d_]+(?:[:.-][\p{L}\d_]+)*`;
const BARE = new RegExp(String.raw`(?<![\w@/])@${NAME}`, 'iuy');
const BRACKETED = new RegExp(String.raw`\[(-?@${NAME}(?:[;,]\s*-?@${NAME})*)\](?![([])`, 'iuy');

/** The words stand in the place of the label's own, unless they only point, as "see" does. */
const RENAMED = new RegExp(
  String.raw`\[(?!(?:see|cf|also|compare)\b)(\p{L}+\.?)[ ~]@(${NAME})\](?![([])`,
  'iuy',
);

/** pandoc-fignos and its kin put a reference in braces, or a plus sign before it. Their names have a colon. */
const SIGNED = /(?<=(?<![^\s([])(\{\+?|\+))@\w+:/y;

const WHOLE_NAME = new RegExp(`^${NAME}$`, 'iu');

/** How every reference starts. It spares most books the patterns above, which take long to compile. */
const START = /(?:\[[^@[\]\s]*\s?)?@\w{2,3}[:-]/y;

export function isCrossReference(name: string): boolean {
  return /^\w{2,3}[:-]/.test(name) && WHOLE_NAME.test(name);
}

/** `@fig-x`, `[@fig:x; @fig:y]`, `[-@fig-x]` for the number alone, and `[Fig. @fig-x]`. */
export const crossReference: InlineRule = (state, silent) => {
  if (silent || !matchHere(state, START)) return false;
  const [whole, word, name] = matchHere(state, RENAMED) ?? [];
  if (whole) {
    state.pending += `${word}\u00A0`;
    pushLeaf(state, '#reference', `@${name}`, { name, bare: '' });
    state.pos += whole.length;
    return true;
  }
  const match = matchHere(state, BARE) ?? matchHere(state, BRACKETED);
  if (!match) return false;
  const signs = matchHere(state, SIGNED)?.[1] ?? '';
  const isBraced = signs.startsWith('{') && state.src[state.pos + match[0].length] === '}';
  if (isBraced || signs === '+') state.pending = state.pending.slice(0, -signs.length);
  for (const [index, written] of (match[1] ?? match[0]).split(/[;,]\s*/).entries()) {
    if (index > 0) state.pending += ', ';
    const bare = written.startsWith('-') ? '' : undefined;
    pushLeaf(state, '#reference', written.replace(/^-/, ''), { name: written.replace(/^-?@/, ''), bare });
  }
  state.pos += match[0].length + Number(isBraced);
  return true;
};

const NUMBER_REFERENCE = /\\@ref\(([^\s()]+)\)/y;

/** bookdown's `\@ref(name)`, which gives a number, and an equation's in parentheses. */
export const numberReference: InlineRule = (state, silent) => {
  const [whole, name] = (!silent && matchHere(state, NUMBER_REFERENCE)) || [];
  if (!whole) return false;
  tieBefore(state);
  pushLeaf(state, '#reference', whole, { name, bare: name?.startsWith('eq:') ? 'parenthesized' : '' });
  state.pos += whole.length;
  return true;
};

const CITATION = /\[(?:[^[\]@\n]{0,40} )?-?@\w[^[\]]{0,200}\]/y;
const LABELLED_LINK = /(?<![^\s(*_])\[(?![\d^])[^[\]]{2,200}\]\[([^[\]^\n]{0,100})\]/y;

/** Comes after links, and leaves word of brackets that were meant as a citation or a link. Their text is read as usual. */
export const unresolvedBrackets: InlineRule = (state, silent) => {
  if (silent || state.src[state.pos] !== '[') return false;
  const link = matchHere(state, LABELLED_LINK);
  const label = link && (link[1] || link[0].slice(1, -3));
  const isDefined = label && state.env.references?.[state.md.utils.normalizeReference(label)];
  if (label && !isDefined) pushLeaf(state, '#undefined-link', '', { label });
  else if (matchHere(state, CITATION)) pushLeaf(state, '#unread-citation', '');
  return false;
};
