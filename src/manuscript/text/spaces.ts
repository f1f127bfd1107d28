import type { Piece } from './punctuation.js';

/** Stands among the pieces for a line break. No text has this character. */
export const LINE_BREAK = '\r';

const CJK = '[\\u3001-\\u30FF\\u3400-\\u9FFF\\uFF01-\\uFF60]';
/** Chinese and Japanese have no space between words, so the end of a source line is none either. */
const UNSPACED_LINE_END = new RegExp(`(?<=${CJK})\\n(?=${CJK})`, 'g');

const LOOSE = /[ \n][ \n]|\t/;

/** Leaves one space or line end between words, and none at the ends of a paragraph or beside a line break. */
export function collapseSpaces(pieces: readonly Piece[]): void {
  let last: Piece['node'] | undefined;
  let spaced = true;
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
    if (text.includes('\n')) text = text.replace(UNSPACED_LINE_END, '');
    node.text = spaced && (text[0] === ' ' || text[0] === '\n') ? text.slice(1) : text;
    if (node.text === '') continue;
    last = node;
    spaced = text.endsWith(' ') || text.endsWith('\n');
  }
  trimLast();
}
