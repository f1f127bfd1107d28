import { clusterEnd } from '../../fonts/clusters.js';
import { followsIdeograph, isBreakingSpace, isIdeographic, isSpace } from './characters.js';
import type { Hyphenation } from './hyphenation.js';
import { LINE_BREAK, type Prose } from './prose.js';

/** The ways in which a line may end. */
export const Break = {
  none: 0,
  /** At a space, or between ideographs. */
  free: 1,
  /** After a dash, or at a joint of a URL or of code. */
  fair: 2,
  /** After the author's own hyphen. */
  compound: 3,
  /** At a space that had better hold, after a slash, within a range of numbers. */
  poor: 4,
  /** Between the words of a name such as `camelCase`. */
  seam: 5,
  /** With a hyphen added. */
  hyphen: 6,
  /** With a hyphen added to a name, or to a word that has one already. */
  poorHyphen: 7,
  /** Anywhere in what is wider than the line. */
  lastResort: 8,
  forced: 9,
} as const;

/** For each place in the text, the kind of break that lets a line start there. */
export type Opportunities = Uint8Array;

export function addsHyphen(kind: number): boolean {
  return kind === Break.hyphen || kind === Break.poorHyphen;
}

/** What may not start a line, and what may not end one: kinsoku shori (JIS X 4051), which serves Chinese too. */
const NO_START =
  /[\p{Pe}\p{Pf}\p{M}!%,.:;?‐–…‥‼⁇-⁉℃°、。々〻〜゛-ゞ゠・-ヾぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿ！％，．：；？～｡､-ｰﾞﾟ\u00a0\u202f\u2060\u2069\ufeff]|\u200d/u;
const NO_END = /[\p{Ps}\p{Pi}$£¥￥＄￡\u00a0\u202f\u2060\u2066\u2067\ufeff]|\u200d/u;

/** Punctuation that is typed after a space, as in French or in a spaced ellipsis, and still belongs to the word before. */
const CLINGS_BACK = /[!?:;»›%.,…)\]]+[”’"']?(?:\s|$)/y;
const SPACED_DASH = /[–—]\s/y;

/** Languages whose printers leave no word of one letter at the end of a line. */
const NO_LONE_LETTER = /^(pl|cs|sk|ru|uk|be)\b/i;

const URL_SIGN = /:\/\/|\bwww\.|\w@\w|\w\.[a-z]{2,6}\/\w/g;
const UNSPACED_SCRIPTS = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2,1000}/g;
const IDEOGRAPHS_AND_LATER = /[\u2e80-\uffef]/;
const JOINTS = /[-‐–—―…/་፡]/g;
const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/u;

/** The fewest characters of a URL or of code that stay on either side of a break. */
const LEAST_CODE = 3;

let segmenter: Intl.Segmenter | undefined;

/** Every break but those that need a dictionary of hyphens. `literal` gets the stretches that must take no hyphen. */
export function findOpportunities(prose: Prose, lang: string, literal: [number, number][]): Opportunities {
  const { text } = prose;
  const breaks = new Uint8Array(text.length + 1);
  markJoints(text, breaks);
  for (const { start, end, look } of prose.runs) {
    const last = literal.at(-1);
    if (look.code && last?.[1] === start) last[1] = end;
    else if (look.code) literal.push([start, end]);
  }
  findUrls(text, literal);
  for (const [start, end] of literal) markCode(text, start, end, breaks);
  if (IDEOGRAPHS_AND_LATER.test(text)) markIdeographs(text, breaks);
  markUnspacedWords(text, breaks);
  markSpaces(text, NO_LONE_LETTER.test(lang), breaks);
  for (const at of prose.softHyphens) {
    if (!breaks[at] && at > 0 && LETTER_OR_DIGIT.test(text.charAt(at))) breaks[at] = Break.hyphen;
  }
  for (const at of prose.joins) if (breaks[at] !== Break.forced) breaks[at] = Break.none;
  breaks[0] = Break.none;
  breaks[text.length] = Break.forced;
  return breaks;
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function markSpaces(text: string, noLoneLetter: boolean, breaks: Opportunities): void {
  for (let at = 1; at < text.length; at++) {
    const before = text.charCodeAt(at - 1);
    if ((before > 0x20 && before < 0x80) || !isBreakingSpace(before)) continue;
    const after = text.charCodeAt(at);
    if (text[at - 1] === LINE_BREAK) breaks[at] = Break.forced;
    else if (isBreakingSpace(after)) breaks[at] = Break.none;
    else if (text[at - 2] === '«' || text[at - 2] === '‹') breaks[at] = Break.poor;
    else if (noLoneLetter && (at === 2 || isSpace(text.charCodeAt(at - 3)))) breaks[at] = Break.poor;
    else if (after >= 0x41 && after <= 0x7a) breaks[at] = Break.free;
    else if (matchesAt(CLINGS_BACK, text.slice(at, at + 8), 0)) breaks[at] = Break.none;
    else breaks[at] = matchesAt(SPACED_DASH, text, at) ? Break.poor : Break.free;
  }
}

/** After hyphens, dashes and slashes within words. */
function markJoints(text: string, breaks: Opportunities): void {
  const isWord = (at: number) => LETTER_OR_DIGIT.test(text.charAt(at));
  for (const { index, 0: joint } of text.matchAll(JOINTS)) {
    const at = index + 1;
    if (joint === '-' || joint === '‐' || joint === '/') {
      // Neither "e-" nor "and/" with a lone letter after it is worth a line's end.
      if (!(isWord(index - 1) && isWord(index - 2) && isWord(at) && isWord(at + 1))) continue;
      breaks[at] = joint === '/' || /\d/.test(text.charAt(at)) ? Break.poor : Break.compound;
    } else if (
      /[\p{L}\p{N}“‘„(]/u.test(text.charAt(at)) &&
      /[^\s\p{Ps}\p{Pi}"']/u.test(text.charAt(index - 1))
    ) {
      // A dash that opens speech has a space or a quotation mark before it, and stays with its word.
      breaks[at] = joint === '–' || joint === '…' ? Break.poor : Break.fair;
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
function markCode(text: string, start: number, end: number, breaks: Opportunities): void {
  breaks.fill(Break.none, start + 1, end);
  for (let at = start + LEAST_CODE; at <= end - LEAST_CODE; at++) {
    const around = text.slice(at - 2, at + 2);
    if (/^(.[/\\,;=&|(<[{_]|::)[\p{L}\p{N}$~"'&*]|^.[\p{L}\p{N})\]>][-.?#%@][\p{L}\p{N}]/u.test(around))
      breaks[at] = Break.fair;
    else if (/^.(\p{Ll}\p{Lu}\p{Ll}|\d\p{Lu}\p{Lu})/u.test(around)) breaks[at] = Break.seam;
  }
}

function markIdeographs(text: string, breaks: Opportunities): void {
  for (let at = clusterEnd(text, 0); at < text.length; at = clusterEnd(text, at)) {
    if (!isIdeographic(text, at) && !followsIdeograph(text, at)) continue;
    const [before, after] = [text.charAt(at - 1), text.charAt(at)];
    const held = NO_END.test(before) || NO_START.test(after) || isSpace(text.charCodeAt(at)) || after === '―';
    breaks[at] = held ? Break.none : Break.free;
  }
}

/** Thai, Lao, Burmese and Khmer put no space between words. */
function markUnspacedWords(text: string, breaks: Opportunities): void {
  for (const { index: start, 0: words } of text.matchAll(UNSPACED_SCRIPTS)) {
    segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
    for (const { index, isWordLike } of segmenter.segment(words)) {
      if (index > 0 && isWordLike) breaks[start + index] = Break.free;
    }
  }
}

const WORD = /\p{L}[\p{L}\p{M}]{4,}/gu;

/** German gives every noun a capital and divides its compounds freely. */
const DIVIDES_FREELY = /^de\b/i;

/** Adds the hyphens that patterns allow. A word in which the author allowed one gets no other. */
export function markHyphens(
  prose: Prose,
  literal: readonly [number, number][],
  hyphenation: Hyphenation,
  breaks: Opportunities,
): void {
  const { text, runs } = prose;
  const barred = literal.length + prose.softHyphens.length > 0 ? new Uint8Array(text.length + 1) : undefined;
  for (const [start, end] of literal) barred?.fill(1, start, end);
  for (const at of prose.softHyphens) barred?.fill(1, at, at + 1);

  let runIndex = 0;
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const { index: start, 0: word } = match;
    const end = start + word.length;
    while ((runs[runIndex]?.end ?? Infinity) <= start) runIndex++;
    const lang = runs[runIndex]?.look.font.lang ?? '';
    const points = hyphenation.get(lang)?.(word);
    if (!points?.length || barred?.subarray(start, end).includes(1)) continue;
    const compound = text[start - 1] === '-' || text[end] === '-';
    const name = word.charAt(0) !== word.charAt(0).toLowerCase();
    const kind = compound || (name && !DIVIDES_FREELY.test(lang)) ? Break.poorHyphen : Break.hyphen;
    for (const point of points) breaks[start + point] ||= kind;
  }
}

/** Allows a break between any two characters of a stretch. */
export function markLastResorts(text: string, start: number, end: number, breaks: Opportunities): void {
  for (let at = clusterEnd(text, start); at < end; at = clusterEnd(text, at)) {
    if (!isBreakingSpace(text.charCodeAt(at)) || isSpace(text.charCodeAt(at + 1)))
      breaks[at] ||= Break.lastResort;
  }
}
