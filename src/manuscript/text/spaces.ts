import type { Piece } from './punctuation.js';

/** Stands among the pieces for a line break. No text has this character. */
export const LINE_BREAK = '\r';

/** Han, kana and Bopomofo, their marks and the full-width forms. A surrogate is half of one of the rarer Han. */
const CJK = /[\u2E80-\u312F\u3190-\u9FFF\uF900-\uFAFF\uFE30-\uFE4F\uFF01-\uFF9F\uD840-\uD8BF]/;
const CJK_MARK = /[\u3001-\u3003\u3008-\u301F！（），．：；？]/;
/** The marks that these languages share with others. */
const SHARED_MARK = /[“”‘’…—]/;
const SPACED_SCRIPTS = /[ぁ-ヺ㐀-鿿] [A-Za-z\d]|[A-Za-z\d] [ぁ-ヺ㐀-鿿]/;

/**
 * Chinese and Japanese have no space between words, so the end of a source line is none either. In those languages
 * that holds beside a Latin word too, unless the paragraph has typed spaces there. Korean is spaced.
 */
function closeLineEnds(pieces: readonly Piece[]): void {
  const whole = pieces.map(({ node }) => node.text).join('');
  if (!CJK.test(whole)) return;
  const spacesScripts = SPACED_SCRIPTS.test(whole);
  let start = 0;
  for (const { node, lang } of pieces) {
    const offset = start;
    start += node.text.length;
    if (/^ko\b/i.test(lang)) continue;
    const isOwn = /^(?:zh|yue|ja)\b/i.test(lang);
    node.text = node.text.replace(/\n/g, (end, index: number) => {
      const at = offset + index;
      const sides = [[...whole.slice(Math.max(0, at - 2), at)].at(-1) ?? '', whole.charAt(at + 1)];
      const areBothWide = sides.every((side) => CJK.test(side) || SHARED_MARK.test(side));
      const isUnspaced =
        (areBothWide && (isOwn || sides.some((side) => CJK.test(side)))) ||
        (isOwn && sides.some((side) => (spacesScripts ? CJK_MARK : CJK).test(side)));
      return isUnspaced ? '' : end;
    });
  }
}

const LOOSE = /[ \n][ \n]|\t/;

/** Leaves one space or line end between words, and none at the ends of a paragraph or beside a line break. */
export function collapseSpaces(pieces: readonly Piece[]): void {
  let last: Piece['node'] | undefined;
  let spaced = true;
  let hasLineEnds = false;
  const trimLast = () => {
    if (last && spaced) last.text = last.text.slice(0, -1);
    last = undefined;
  };
  for (const { node } of pieces) {
    if (node.text === LINE_BREAK) {
      trimLast();
      spaced = true;
      continue;
    }
    let { text } = node;
    if (LOOSE.test(text)) text = text.replace(/[ \t\n]+/g, (gap) => (gap.includes('\n') ? '\n' : ' '));
    hasLineEnds ||= text.includes('\n');
    node.text = spaced && (text[0] === ' ' || text[0] === '\n') ? text.slice(1) : text;
    if (node.text === '') continue;
    last = node;
    spaced = text.endsWith(' ') || text.endsWith('\n');
  }
  trimLast();
  if (hasLineEnds) closeLineEnds(pieces);
}
