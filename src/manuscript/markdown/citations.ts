// pandoc's citations. They are read only in a book that has a bibliography.
import type { StateInline } from 'markdown-it';
import type { CitationForm, CiteMode } from '../citations/job.js';
import { isCrossReference } from './references.js';
import {
  envOf,
  type InlineRule,
  indexAhead,
  matchHere,
  pushAround,
  pushInlines,
  tieBefore,
} from './state.js';

const KEY = String.raw`(-?)@(?:\{([^\s{}]+)\}|([\p{L}\p{N}_](?:[\p{L}\p{N}_]|[:.#$%&+?<>~/-](?=[\p{L}\p{N}_])|[:/](?=/))*))`;
const BARE = new RegExp(String.raw`(?<![\p{L}\p{N}_./@])${KEY}`, 'uy');
/** A key, what ends a cite, or something whose inside does not count: an escape, code, a formula or braces. */
const IN_BRACKETS = new RegExp(
  String.raw`(?<![\p{L}\p{N}_./@])${KEY}|;|\\.|\x60[^\x60]*\x60|\$[^\s$][^$]*\$|\{[^{}]*\}`,
  'gu',
);
const LONGEST_CITATION = 2000;

type Span = [start: number, end: number];

interface FoundCite {
  key: string;
  mode: CiteMode;
  prefix: Span;
  suffix: Span;
}

function citeOf(match: RegExpExecArray, start: number, at: number, end: number): FoundCite {
  const mode = match[1] ? 'suppress-author' : 'parenthetical';
  return { key: match[2] ?? match[3] ?? '', mode, prefix: [start, at], suffix: [at + match[0].length, end] };
}

/** The cites between two places. A semicolon parts them, and so does a comma that stands alone between two keys. */
function citesIn(source: string, start: number, end: number, first?: FoundCite): FoundCite[] {
  const cites = first ? [first] : [];
  let parted: number | undefined = first ? undefined : start;
  for (const match of source.slice(start, end).matchAll(IN_BRACKETS)) {
    const at = start + match.index;
    const last = cites.at(-1);
    if (match[0] === ';' && last) parted = at + 1;
    if (match[1] === undefined) continue;
    const comma = last && /,\s*$/.exec(source.slice(last.suffix[0], at));
    const from = parted ?? (comma ? at - comma[0].length + 1 : at);
    if (last) last.suffix[1] = Math.max(last.suffix[0], parted === undefined && !comma ? at : from - 1);
    cites.push(citeOf(match, from, at, end));
    parted = undefined;
  }
  return cites;
}

/** Where the brackets that open at `start` close, unless they are a link's or a span's. */
function closingBracket(state: StateInline, start: number): number | undefined {
  const nearest = indexAhead(state, ']', start);
  if (nearest < 0 || nearest - start > LONGEST_CITATION || state.src[start + 1] === '^') return undefined;
  const end = state.md.helpers.parseLinkLabel(state, start);
  const rest = state.src.slice(end + 1, end + 200);
  const label = /^\[([^\]]*)\]/.exec(rest)?.[1];
  const isLink = label && state.env.references?.[state.md.utils.normalizeReference(label)];
  return end < 0 || isLink || /^[({]/.test(rest) ? undefined : end;
}

function pushCites(state: StateInline, cites: FoundCite[], end: number, form?: CitationForm): true {
  const start = state.pos;
  pushAround(state, '#citation', { written: state.src.slice(start, end), form }, () => {
    for (const { key, mode, prefix, suffix } of cites) {
      pushAround(state, '#cite', { key, mode }, () => {
        pushInlines(state, '#prefix', {}, prefix);
        pushInlines(state, '#suffix', {}, suffix);
      });
    }
  });
  state.pos = end;
  return true;
}

/** `[see @doe, p. 3; -@roe]` */
export const bracketedCitation: InlineRule = (state, silent) => {
  const known = envOf(state).citationKeys;
  if (silent || !known || indexAhead(state, '@', state.pos) < 0) return false;
  const end = closingBracket(state, state.pos);
  const cites = end ? citesIn(state.src, state.pos + 1, end) : [];
  const isReference = ({ key }: FoundCite) => !known.has(key) && isCrossReference(key);
  // In `[see [@doe]]` the outer brackets are text.
  const isNested = cites[0] && /\[[^\]]*$/.test(state.src.slice(...cites[0].prefix));
  return Boolean(
    end && cites.length > 0 && !isNested && !cites.some(isReference) && pushCites(state, cites, end + 1),
  );
};

/** `@doe`, and `@doe [p. 3; @roe]` */
export const citationInText: InlineRule = (state, silent) => {
  const known = envOf(state).citationKeys;
  const match = !silent && known && matchHere(state, BARE);
  if (!match) return false;
  const { src, pos } = state;
  const after = pos + match[0].length;
  const cite = { ...citeOf(match, pos, pos, after), mode: 'in-text' as CiteMode };
  if (!known.has(cite.key) && (isCrossReference(cite.key) || state.linkLevel > 0)) return false;
  if (/(?:^|[\s(])-$/.test(state.pending) && known.has(cite.key)) {
    state.pending = state.pending.slice(0, -1);
    cite.mode = 'suppress-author';
  }
  const opening = after + (/^[ \n]?\[(?!-?@)/.exec(src.slice(after, after + 4))?.[0].length ?? 0);
  const end = opening > after && known.has(cite.key) ? closingBracket(state, opening - 1) : undefined;
  if (!end) return pushCites(state, [cite], after);
  return pushCites(state, citesIn(src, opening, end, { ...cite, suffix: [opening, end] }), end + 1);
};

const COMMAND =
  /\\([cC]ite(?:(?:al)?[pt]|author|year(?:par)?)?|(?:[pP]aren|[aA]uto|[tT]ext|[sS]mart|foot|no)cite)\*?(?:\[([^[\]]*)\])?(?:\[([^[\]]*)\])?\{([^{}]+)\}/dy;

const FORMS: Partial<Record<string, CitationForm>> = {
  citealp: 'bare',
  citealt: 'bare',
  citeauthor: 'author',
  citeyear: 'year',
  nocite: 'none',
};

/** LaTeX's `\cite[see][p. 3]{doe,roe}` and its kin. */
export const citeCommand: InlineRule = (state, silent) => {
  const known = envOf(state).citationKeys;
  const match = !silent && known && matchHere(state, COMMAND);
  if (!match) return false;
  const [whole, name = '', , , list = ''] = match;
  const [, , one, two] = match.indices ?? [];
  const none: Span = [state.pos, state.pos];
  const form = FORMS[name.toLowerCase()];
  const keys = form === 'none' && list === '*' ? [...known.keys()] : list.split(',').map((key) => key.trim());
  const mode = /ite(?:al)?t$|extcite/.test(name)
    ? 'in-text'
    : name === 'citeyearpar'
      ? 'suppress-author'
      : 'parenthetical';
  const cites = keys.map(
    (key, index): FoundCite => ({
      key,
      mode: index === 0 ? mode : 'parenthetical',
      prefix: (index === 0 && two && one) || none,
      suffix: (index === keys.length - 1 && (two ?? one)) || none,
    }),
  );
  tieBefore(state);
  return pushCites(state, cites, state.pos + whole.length, form);
};
