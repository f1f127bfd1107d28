import type { StateBlock } from 'markdown-it';
import { numeral } from '../../book/numerals.js';
import { type BlockRule, indentOf, lineText, matchLine, pushAround, pushHanging } from './state.js';

/** An unindented `~` is more often a signature or an ornament than a description. */
const DESCRIPTION = /^[:~][ \t]+(?=\S)/;

/** `: description`, under its term. The terms are made from the paragraph above when the tree is built. */
export const description: BlockRule = (state, start, end, silent) => {
  const marker = matchLine(state, start, DESCRIPTION)?.[0];
  if (!marker || (marker.startsWith('~') && indentOf(state, start) === 0)) return false;
  if (silent) return true;
  const before = state.tokens.at(-1);
  if (before?.nesting !== -1 || !['p', 'dd'].includes(before.tag)) return false;
  const isCaption = state.isEmpty(start - 1) && /^(\||\+-)/.test(lineText(state, start + 2));
  if (isCaption) return false;
  const indent = Math.min(4, indentOf(state, start) + marker.length);
  pushHanging(state, 'dd', {}, { start, end, marker, indent });
  return true;
};

const FIRST_MARKER = /^(\(?)([aiAI1#])([.)])([ \t]+)(?=\S)/;
const ANY_MARKER = /^\(?(?:[a-zA-Z#]|[ivxlcIVXLC]+|\d+)[.)][ \t]+(?=\S)/;

function counter(type: string, index: number): string {
  if (type === 'i') return numeral(index + 1, 'lower-roman');
  if (type === 'I') return numeral(index + 1, 'upper-roman');
  if (type === '1') return String(index + 1);
  return type === '#' ? type : String.fromCharCode(type.charCodeAt(0) + index);
}

/** The next line that could start an item: one that is not indented, and does not carry on a paragraph. */
function nextItemLine(state: StateBlock, from: number, end: number): number {
  let line = from + 1;
  for (; line < end; line++) {
    if (state.isEmpty(line) || indentOf(state, line) >= 2) continue;
    if (state.isEmpty(line - 1) || indentOf(state, line) < 0 || matchLine(state, line, ANY_MARKER)) break;
  }
  return line;
}

/**
 * Lists counted `a.`, `(i)`, `A)` and so on. So that an initial is never taken for one, a list starts at its first
 * letter, has a second item, and after a capital and a full stop has two spaces.
 */
export const letteredList: BlockRule = (state, start, end, silent) => {
  const [, opening, type, closing, gap] = matchLine(state, start, FIRST_MARKER) ?? [];
  if (!type || (type === '1' && !opening) || (opening && closing === '.')) return false;
  if (/[AI]/.test(type) && closing === '.' && gap === ' ') return false;
  const markerAt = (line: number, index: number) => {
    const marker = line < end && indentOf(state, line) >= 0 && matchLine(state, line, ANY_MARKER)?.[0];
    return marker && marker.trimEnd() === opening + counter(type, index) + closing ? marker : undefined;
  };
  if (silent && state.blkIndent === 0) return false;
  const second = nextItemLine(state, start, end);
  const isTight = !state.isEmpty(second - 1);
  // Paragraphs that open with "(1)" and "(2)" are prose, and read well as they are.
  if (!markerAt(second, 1) || (type === '1' && !isTight)) return false;
  if (silent) return true;
  const list = pushAround(state, 'ol', { type }, () => {
    for (let line = start, index = 0, marker = markerAt(line, 0); marker; marker = markerAt(line, ++index)) {
      const next = nextItemLine(state, line, end);
      const last = markerAt(next, index + 1) ? next : end;
      pushHanging(state, 'li', {}, { start: line, end: last, marker, indent: Math.min(marker.length, 3) });
      line = state.skipEmptyLines(state.line);
    }
  });
  list.map = [start, state.line];
  if (isTight) list.attrSet('tight', '');
  return true;
};
