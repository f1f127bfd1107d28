import { lowerCase } from '../../book/listed-words.js';
import { type Hyphenation, LONGEST_WORD } from './hyphenation.js';
import { Break, type Opportunities } from './opportunities.js';
import { hasText, type Piece } from './pieces.js';

const SHORTEST_WORD = 5;
const LETTER = /[\p{L}\p{M}]/u;
const HYPHEN = 0x2d;

/** German gives every noun a capital and divides its compounds freely. */
const DIVIDES_FREELY = /^de\b/i;

function isLetter(text: string, at: number): boolean {
  if (at < 0 || at >= text.length) return false;
  const code = text.charCodeAt(at);
  if (code < 0x80) return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
  return LETTER.test(text.charAt(at));
}

/** Adds the hyphens that patterns allow within a piece and at its end. Words are read whole, whatever styles they span. */
export function markHyphens(
  text: string,
  piece: Piece,
  hyphenation: Hyphenation,
  { kinds, literal }: Opportunities,
): void {
  const { lang } = piece.run.look.font;
  const hyphenator = hyphenation.get(lang);
  if (!(hyphenator || hyphenation.listed) || !hasText(piece)) return;
  let start = piece.start;
  while (isLetter(text, start) && isLetter(text, start - 1) && piece.start - start <= LONGEST_WORD) start--;
  // Each turn passes a word and the character after it.
  for (let end = start; start < piece.end; start = ++end) {
    while (isLetter(text, end) && end - piece.end <= LONGEST_WORD) end++;
    if (end - start < SHORTEST_WORD || literal?.subarray(start, end).includes(1)) continue;
    const word = text.slice(start, end);
    const listed = hyphenation.listed?.get(lowerCase(word));
    const points = listed ?? hyphenator?.(word);
    if (!points?.length) continue;
    const compound =
      (start > 0 && text.charCodeAt(start - 1) === HYPHEN) ||
      (end < text.length && text.charCodeAt(end) === HYPHEN);
    const name = word.charAt(0) !== word.charAt(0).toLowerCase();
    const poorKind = name && !listed ? Break.nameHyphen : Break.poorHyphen;
    const kind = (compound || name) && !DIVIDES_FREELY.test(lang) ? poorKind : Break.hyphen;
    for (let index = 0; index < points.length; index++) {
      const at = start + (points[index] as number);
      if (at > piece.start && at <= piece.end) kinds[at] ||= kind;
    }
  }
}
