import { opensWithDash, repeatsHyphen, tiedSpaces } from '../../book/line-rules.js';
import { clusterEnd } from '../../fonts/clusters.js';
import { followsIdeograph, isBreakingSpace, isIdeographic, isSpace } from './characters.js';

import type { Piece } from './pieces.js';
import type { Prose } from './prose.js';

/** The ways in which a line may end. */
export const Break = {
  none: 0,
  /** At a space, or between ideographs. */
  free: 1,
  dash: 2,
  /** After the author's own hyphen. */
  compound: 3,
  /** At the punctuation of a URL or of code, or at a space in code that stands among words. */
  joint: 4,
  /** At a space that had better hold, after a slash, within a range of numbers or a Korean word. */
  poor: 5,
  /** Between the words of a name such as `camelCase`. */
  seam: 6,
  /** With a hyphen added where the author allowed one. */
  softHyphen: 7,
  /** With a hyphen added where patterns allow one. */
  hyphen: 8,
  /** The same in a word that has a hyphen already, or in a name that the author has listed. */
  poorHyphen: 9,
  /** The same in any other name. */
  nameHyphen: 10,
  /** After the author's own hyphen, which the next line repeats. */
  repeatedHyphen: 11,
  /** Anywhere in what is wider than the line. */
  lastResort: 12,
  forced: 13,
} as const;

export interface Opportunities {
  /** For each place in the text, the kind of break that lets a line start there. */
  kinds: Uint8Array;
  /** 1 where patterns may add no hyphen: in code, in URLs, and where the author has divided a word. */
  literal: Uint8Array | undefined;
}

export function addsHyphen(kind: number): boolean {
  return kind >= Break.softHyphen && kind <= Break.nameHyphen;
}

/** What may not start a line, and what may not end one: kinsoku shori (JIS X 4051), which serves Chinese too. */
const NO_START =
  /[\p{Pe}\p{Pf}\p{M}!%,.:;?‐–…‥‼⁇-⁉℃°、。々〻〜゛-ゞ゠・-ヾぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿ！％，．：；？～｡､-ｰﾞﾟ\u00a0\u202f\u2060\u2069\ufeff]|\u200d/u;
const NO_END = /[\p{Ps}\p{Pi}$£¥￥＄￡\u00a0\u202f\u2060\u2066\u2067\ufeff]|\u200d/u;

/** Punctuation that is typed after a space, as in French or in a spaced ellipsis, and still belongs to the word before. */
const CLINGS_BACK = /^[!?:;»›%.,…)\]]+[”’"']?(?:\s|$)/;
const SPACED_DASH = /^[–—]\s/;
const LONGEST_PUNCTUATION = 8;
const OPENING_GUILLEMET = 0xab;

/** Languages whose printers would rather leave no word of one letter at the end of a line. */
const NO_LONE_LETTER = /^(ru|uk|be)\b/i;

const LONE_LETTER = /^\P{L}?\p{L}$/u;

const URL_SIGN = /:\/\/|\bwww\.|\w@\w|\w\.[a-z]{2,6}\/\w/g;
/** Each is far quicker to rule out than what it announces. */
const URL_HINT = /[/@]|www\./;
const THAI_AND_LATER = /[\u0e00-\u1fff\u2e80-\uffef]/;
const UNSPACED_SCRIPTS = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2,1000}/g;
/** Korean is spaced, but a justified line may end between any two syllables. */
const HANGUL_PAIR = /[가-힣](?=[가-힣])/g;
const DASHES = /[-‐–—―…/་፡]/g;
const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/u;

/** The fewest characters of a URL or of code that stay on either side of a break. */
const LEAST_CODE = 3;

/** Code of fewer characters stays whole, and so does a name of fewer, whose halves would read as two words. */
const SHORT_CODE = 10;
const SHORT_NAME = 14;

let segmenter: Intl.Segmenter | undefined;

/** Every break but the hyphens of patterns, which `markHyphens` adds. */
export function findOpportunities(prose: Prose, pieces: readonly Piece[]): Opportunities {
  const { text, softHyphens } = prose;
  const kinds = new Uint8Array(text.length + 1);
  markDashes(prose, kinds);

  const code: [number, number][] = [];
  for (const { start, end, look } of prose.runs) {
    const last = code.at(-1);
    if (look.code && last?.[1] === start) last[1] = end;
    else if (look.code) code.push([start, end]);
  }
  if (URL_HINT.test(text)) findUrls(text, code);
  const literal = code.length + softHyphens.length > 0 ? new Uint8Array(text.length + 1) : undefined;
  for (const [start, end] of code) {
    markCode(text, start, end, kinds);
    literal?.fill(1, start, end);
  }

  if (THAI_AND_LATER.test(text)) {
    markIdeographs(text, kinds);
    markUnspacedWords(text, kinds);
    for (const { index } of text.matchAll(HANGUL_PAIR)) kinds[index + 1] = Break.poor;
  }
  markSpaces(text, pieces, NO_LONE_LETTER.test(prose.runs[0]?.look.font.lang ?? ''), kinds);
  if (prose.runs.some(({ look }) => !look.code)) {
    for (const [start, end] of code) holdSpaces(text, start, end, kinds);
  }
  for (const at of softHyphens) {
    if (at > 0 && !kinds[at] && LETTER_OR_DIGIT.test(text.charAt(at))) kinds[at] = Break.softHyphen;
    literal?.fill(1, at, at + 1);
  }
  for (const { end, object } of prose.runs) if (object?.breakAfter) kinds[end] = object.breakAfter.kind;
  markTies(prose, kinds);
  for (const at of prose.joins) kinds[at] = Break.none;
  return { kinds, literal };
}

/** A space always ends a piece, so only the starts of pieces need looking at. */
function markSpaces(text: string, pieces: readonly Piece[], noLoneLetter: boolean, kinds: Uint8Array): void {
  for (let index = 1; index < pieces.length; index++) {
    const at = (pieces[index] as Piece).start;
    if (isBreakingSpace(text.charCodeAt(at - 1))) kinds[at] = breakAtSpace(text, at, noLoneLetter);
  }
}

function breakAtSpace(text: string, at: number, noLoneLetter: boolean): number {
  const after = text.charCodeAt(at);
  if (at < 2 || isBreakingSpace(after)) return Break.none;
  const before = text.charCodeAt(at - 2);
  if (before === OPENING_GUILLEMET) return Break.poor;
  if (noLoneLetter && LONE_LETTER.test(text.slice(Math.max(0, at - 3), at - 1))) return Break.poor;
  if (after >= 0x41 && after <= 0x7a) return Break.free;
  const ahead = text.slice(at, at + LONGEST_PUNCTUATION);
  if (CLINGS_BACK.test(ahead)) return Break.none;
  return SPACED_DASH.test(ahead) ? Break.poor : Break.free;
}

/** Takes away the breaks that a run's language forbids, and the one after the dash that opens a speech. */
function markTies({ text, runs }: Prose, kinds: Uint8Array): void {
  if (opensWithDash(text)) kinds[2] = Break.none;
  for (const { start, end, look } of runs) {
    const tied = look.code ? undefined : tiedSpaces(look.font.lang);
    if (!tied) continue;
    // The word or the dash that ties a space may lie in the next run, or the last.
    const from = Math.max(0, start - 3);
    for (const { index } of text.slice(from, end + 3).matchAll(tied)) {
      if (from + index >= start && from + index < end) kinds[from + index + 1] = Break.none;
    }
  }
}

/** After hyphens, dashes and slashes within words. */
function markDashes({ text, runs }: Prose, kinds: Uint8Array): void {
  let run = 0;
  const isWord = (at: number) => LETTER_OR_DIGIT.test(text.charAt(at));
  for (const { index, 0: mark } of text.matchAll(DASHES)) {
    const at = index + 1;
    if (mark === '-' || mark === '‐' || mark === '/') {
      // Neither "e-" nor "and/" with a lone letter after it is worth a line's end.
      if (!(isWord(index - 1) && isWord(index - 2) && isWord(at) && isWord(at + 1))) continue;
      while ((runs[run]?.end ?? at) < at) run++;
      const next = text.charAt(at);
      if (mark === '/' || /\d/.test(next)) kinds[at] = Break.poor;
      else
        kinds[at] = repeatsHyphen(runs[run]?.look.font.lang ?? '', next)
          ? Break.repeatedHyphen
          : Break.compound;
    } else if (
      /[\p{L}\p{N}“‘„(]/u.test(text.charAt(at)) &&
      /[^\s\p{Ps}\p{Pi}"']/u.test(text.charAt(index - 1))
    ) {
      // A dash that opens speech has a space or a quotation mark before it, and stays with its word.
      kinds[at] = mark === '–' || mark === '…' ? Break.poor : Break.dash;
    }
  }
}

function findUrls(text: string, literal: [number, number][]): void {
  URL_SIGN.lastIndex = 0;
  while (URL_SIGN.test(text)) {
    let start = URL_SIGN.lastIndex - 1;
    let end = start;
    const inUrl = (at: number) => text.charCodeAt(at) > 0x20 && !isIdeographic(text, at);
    while (inUrl(start - 1)) start--;
    while (inUrl(end)) end++;
    literal.push([start, end]);
    URL_SIGN.lastIndex = end;
  }
}

/** A line of a URL ends in no dot or hyphen, which a reader would take for the sentence's or the printer's. */
function markCode(text: string, start: number, end: number, kinds: Uint8Array): void {
  kinds.fill(Break.none, start + 1, end);
  if (end - start < SHORT_CODE) return;
  for (let at = start + LEAST_CODE; at <= end - LEAST_CODE; at++) {
    const around = text.slice(at - 2, at + 2);
    if (/^(.[/\\,;=&|(<[{_]|::)[\p{L}\p{N}$~"'&*]|^.[\p{L}\p{N})\]>][-.?#%@][\p{L}\p{N}]/u.test(around))
      kinds[at] = Break.joint;
    else if (/^.(\p{Ll}\p{Lu}\p{Ll}|\d\p{Lu}\p{Lu})/u.test(around) && isInLongName(text, at))
      kinds[at] = Break.seam;
  }
}

function isInLongName(text: string, at: number): boolean {
  let [from, to] = [at, at];
  while (to - from < SHORT_NAME && LETTER_OR_DIGIT.test(text.charAt(from - 1))) from--;
  while (to - from < SHORT_NAME && LETTER_OR_DIGIT.test(text.charAt(to))) to++;
  return to - from >= SHORT_NAME;
}

function holdSpaces(text: string, start: number, end: number, kinds: Uint8Array): void {
  for (let at = start + 1; at < end; at++) {
    if (kinds[at] === Break.free && text[at - 1] === ' ') kinds[at] = Break.joint;
  }
}

function markIdeographs(text: string, kinds: Uint8Array): void {
  for (let at = clusterEnd(text, 0); at < text.length; at = clusterEnd(text, at)) {
    if (!isIdeographic(text, at) && !followsIdeograph(text, at)) continue;
    const [before, after] = [text.charAt(at - 1), text.charAt(at)];
    const held = NO_END.test(before) || NO_START.test(after) || isSpace(text.charCodeAt(at)) || after === '―';
    kinds[at] = held ? Break.none : Break.free;
  }
}

/** Thai, Lao, Burmese and Khmer put no space between words. */
function markUnspacedWords(text: string, kinds: Uint8Array): void {
  for (const { index: start, 0: words } of text.matchAll(UNSPACED_SCRIPTS)) {
    segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
    for (const { index, isWordLike } of segmenter.segment(words)) {
      if (index > 0 && isWordLike) kinds[start + index] = Break.free;
    }
  }
}
