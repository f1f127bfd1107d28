/** What XML 1.0 forbids, with the controls that it only discourages. */
const FORBIDDEN = /[^\t\n\x20-\x7E\xA0-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The same with every surrogate, which is much quicker to look for. */
const UNUSUAL = /[^\t\n\x20-\x7E\xA0-\uD7FF\uE000-\uFFFD]/;

/** Controls that part words: vertical tab, form feed, carriage return and next line. */
const SPACING = '\v\f\r\x85';

/** `found` hears of each character that is dropped. */
export function withoutForbidden(text: string, found?: (character: string, offset: number) => void): string {
  if (!UNUSUAL.test(text)) return text;
  return text.replace(FORBIDDEN, (character, offset: number) => {
    if (SPACING.includes(character)) return ' ';
    found?.(character, offset);
    return '';
  });
}

/** Accents, Hangul's letters and kana's voicing marks, apart from what they belong to, as macOS may give them. */
const DETACHED = /[\u0300-\u036F\u1161-\u11C2\u3099\u309A]/;
const WITH_DETACHED = new RegExp(`\\p{L}${DETACHED.source}+`, 'gu');

/** Joins them, so that readers can search for the word. Whole NFC would also change ideographs and reorder Hebrew points. */
export function composed(text: string): string {
  return DETACHED.test(text) ? text.replace(WITH_DETACHED, (letter) => letter.normalize('NFC')) : text;
}

/** An attribute's value as one clean line. */
export function oneLine(text: string): string {
  return withoutForbidden(text)
    .replace(/[ \t\n]+/g, ' ')
    .trim();
}

/** Gives the line, from 0, of each of a rising series of offsets in `text`, reading it once in all. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 0;
  let end = text.indexOf('\n');
  return (offset) => {
    for (; end >= 0 && end < offset; line++) end = text.indexOf('\n', end + 1);
    return line;
  };
}

export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
