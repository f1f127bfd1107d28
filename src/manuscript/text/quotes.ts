import type { Conventions } from './conventions.js';

const APOSTROPHE = '’';

const LONGEST_INNER_QUOTATION = 2000;

const SPACE = /^$|\s/;
const WORD = /[\p{L}\p{N}\p{M}\p{Cs}]/u;
/** Scripts without spaces give no sign of which side a mark is on. */
const UNSPACED = /[\u3000-\u30FF\u3400-\u9FFF\uFF00-\uFFEF]/;
const BRACKET = /[([{“‘«„¿¡]/;
const DASH = /[-–—/=]/;
const CLOSING_PUNCTUATION = /[,;:!?)\]}]/;

/** What one paragraph hands to the next. */
export interface Speech {
  /** A double quotation was opened and not closed. */
  unfinished: boolean;
}

type Side = 'opening' | 'closing' | 'inside' | 'either';

/** What the neighbours of a mark say about it. */
function sideOf(text: string, index: number, afterOpening: boolean): Side {
  const before = text.charAt(index - 1);
  const after = text.charAt(index + 1);
  const free = SPACE.test(before) || BRACKET.test(before) || afterOpening;
  if (SPACE.test(after)) return free ? 'either' : 'closing';
  if (free)
    return CLOSING_PUNCTUATION.test(after) || /^\.(?!\.)\W?$/.test(text.slice(index + 1, index + 3))
      ? 'either'
      : 'opening';
  if (UNSPACED.test(before) || UNSPACED.test(after)) return 'either';
  if (DASH.test(before)) return WORD.test(after) ? 'opening' : 'either';
  if (!WORD.test(after)) return before === ':' ? 'either' : 'closing';
  return before === ':' || before === ',' ? 'either' : 'inside';
}

/**
 * Gives, for each straight mark of a paragraph in turn, the mark to print. `text` is the whole paragraph, so that
 * a mark is judged by its neighbours across emphasis and links.
 */
export function quoteCurler(
  text: string,
  speech: Speech,
): (index: number, conventions: Conventions) => string {
  const carried = speech.unfinished;
  const open: { typed: string; closer: string }[] = [];
  let lastOpening = -2;
  let firstDouble = true;

  speech.unfinished = false;

  const isOpen = (typed: string) => open.some((mark) => mark.typed === typed);

  function opening(index: number, [opener, closer]: readonly [string, string]): string {
    // Marks that are never closed must not pile up.
    if (open.push({ typed: text.charAt(index), closer }) > 3) open.shift();
    lastOpening = index;
    return opener;
  }

  function closing(typed: string): string | undefined {
    const depth = open.findLastIndex((mark) => mark.typed === typed);
    return depth < 0 ? undefined : open.splice(depth)[0]?.closer;
  }

  function double(index: number, side: Side, { outer, inner, nests, language }: Conventions): string {
    const speaking = isOpen('"') || (carried && firstDouble && index > 0);
    if (side === 'opening' || (side !== 'closing' && !speaking)) {
      const opener = opening(index, nests && isOpen('"') ? inner : outer);
      // Spanish carries speech into a new paragraph with a closing mark.
      return language === 'es' && carried && index === 0 ? outer[1] : opener;
    }
    return closing('"') ?? (!speaking && /\d/.test(text.charAt(index - 1)) ? '″' : outer[1]);
  }

  function isElision(index: number, { elision, doubtfulElision, language }: Conventions): boolean {
    const word = (pattern?: RegExp) => {
      if (!pattern) return undefined;
      pattern.lastIndex = index + 1;
      return pattern.exec(text)?.[0];
    };
    const sure = word(elision);
    // A letter between marks is a quoted letter, but for the one in rock 'n' roll.
    if (sure)
      return (
        sure === 'n' || !/^'(?!\p{L})/u.test(text.slice(index + 1 + sure.length, index + 3 + sure.length))
      );
    const quoting = open.at(-1)?.typed === "'";
    if (word(doubtfulElision)) return quoting || !closesNext(text, index);
    const inMidSentence = /\p{L} '\p{Ll}/u.test(text.slice(Math.max(0, index - 2), index + 2));
    if (language !== 'en' || !inMidSentence) return false;
    // A quotation inside a sentence is closed soon, and before the speech around it is.
    const ahead = text.slice(index + 1, index + LONGEST_INNER_QUOTATION);
    return !/\S'(?![A-Za-z])/.test(isOpen('"') ? ahead.replace(/"(?![A-Za-z]).*/s, '') : ahead);
  }

  function single(index: number, side: Side, conventions: Conventions): string {
    if (side === 'inside') return /\d'\d/.test(text.slice(index - 1, index + 2)) ? '′' : APOSTROPHE;
    if (side === 'closing' || (side === 'either' && isOpen("'"))) return closing("'") ?? APOSTROPHE;
    return isElision(index, conventions) ? APOSTROPHE : opening(index, conventions.inner);
  }

  return (index, conventions) => {
    const side = sideOf(text, index, lastOpening === index - 1 && text[index] !== text[index - 1]);
    if (text[index] === "'") return single(index, side, conventions);
    const mark = double(index, side, conventions);
    firstDouble = false;
    speech.unfinished = isOpen('"');
    return mark;
  };
}

const NEXT_QUOTE = /(?<!\p{L})'|'(?!\p{L})/gu;

/** Whether the next single mark that is not inside a word closes a quotation, and is no `boys'` or `goin'`. */
function closesNext(text: string, index: number): boolean {
  NEXT_QUOTE.lastIndex = index + 1;
  const next = NEXT_QUOTE.exec(text)?.index;
  return (
    next !== undefined &&
    sideOf(text, next, false) === 'closing' &&
    !/(s|in)$/.test(text.slice(next - 2, next))
  );
}
