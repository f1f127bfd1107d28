// The blocks that keep their lines as they were typed.
import { element, linesOf } from '../tree/element.js';
import { type BlockContext, indentOf, runEnd, type Taken } from './item-runs.js';
import {
  type Item,
  isParagraph,
  isShown,
  type Paragraph,
  type Piece,
  piecesByLine,
  tagOfPiece,
  textOfPieces,
} from './model.js';
import { inlinesOf } from './paragraph-tree.js';

const SPACES_TO_A_TAB = 4;

const goesOn = (item: Item, before: Item) =>
  isParagraph(item) &&
  isParagraph(before) &&
  item.role === before.role &&
  !item.marker &&
  !item.newPage &&
  item.box === before.box &&
  item.className === before.className;

/** A stanza is a paragraph with line breaks, or else a run of paragraphs with no more than the usual space between. */
export function verseOf(items: readonly Item[], start: number, context: BlockContext): Taken {
  const end = runEnd(items, start, goesOn);
  const paragraphs = items.slice(start, end) as Paragraph[];
  const gaps = paragraphs.map(
    (one, index) => (one.format.spaceBefore ?? 0) + (paragraphs[index - 1]?.format.spaceAfter ?? 0),
  );
  const least = <Value>(values: Value[], of: (value: Value) => number) =>
    values.reduce((low, one) => Math.min(low, of(one)), Number.POSITIVE_INFINITY);
  const usualGap = least(gaps.slice(1), Number);
  const usualBlanks = paragraphs.length > 2 ? least(paragraphs.slice(1), ({ blanks }) => blanks) : 0;
  const margin = least(paragraphs, indentOf);
  const hasBreaks = paragraphs.some(({ text }) => text.includes('\n'));
  const lines = paragraphs.flatMap((paragraph, index) => {
    const isApart = paragraph.style.themed
      ? paragraph.format.closesUp === false
      : hasBreaks || (gaps[index] ?? 0) > usualGap + 1;
    const opensStanza = index > 0 && (isApart || paragraph.blanks > usualBlanks);
    const step = Math.round((indentOf(paragraph) - margin) / 9);
    const own = piecesByLine(paragraph.pieces).map((pieces, offset) => {
      const typed = /^[ \t\u00A0]*/.exec(textOfPieces(pieces))?.[0] ?? '';
      const indent = step + typed.replaceAll('\t', ' '.repeat(SPACES_TO_A_TAB)).length;
      const children = linesOf(inlinesOf(paragraph, context, pieces)).flat();
      if (typeof children[0] === 'string') children[0] = children[0].trimStart();
      return element('p', paragraph.line + offset, children, {
        indent: String(pieces.some(isShown) ? indent : 0),
      });
    });
    return opensStanza ? [element('p', paragraph.line), ...own] : own;
  });
  // A tab before every line sets the poem off, and is no indent within it.
  const shared = paragraphs[0]?.style.themed
    ? 0
    : least(
        lines.filter(({ children }) => children.length > 0),
        ({ attributes }) => Number(attributes.indent),
      );
  for (const { attributes, children } of lines)
    if (children.length > 0) attributes.indent = String(Number(attributes.indent) - shared);
  return [[element('#verse', paragraphs[0]?.line ?? 0, lines)], end];
}

/** A listing is one paragraph with line breaks, or else a run of paragraphs. */
export function codeOf(items: readonly Item[], start: number): Taken {
  const isLine = (item: Item) => isParagraph(item) && !item.text.includes('\n') && !item.style.themed;
  const end = runEnd(items, start, (item, before) => goesOn(item, before) && isLine(item) && isLine(before));
  const paragraphs = items.slice(start, end) as Paragraph[];
  const typed = (pieces: Piece[]) => pieces.map((piece) => piece.signs ?? textOfPieces([piece])).join('');
  const text = paragraphs
    .map(({ pieces, blanks }, index) => '\n'.repeat(index > 0 ? blanks : 0) + typed(pieces))
    .join('\n');
  // A listing is only text, so its notes and pictures follow it.
  const marks = paragraphs.flatMap(({ pieces, line }) => {
    const own = pieces.filter((piece) => ['#note-reference', 'img'].includes(tagOfPiece(piece) ?? ''));
    return own.length > 0
      ? element(
          'p',
          line,
          own.map(({ content }) => content),
        )
      : [];
  });
  return [[element('pre', paragraphs[0]?.line ?? 0, [`${text}\n`]), ...marks], end];
}

const FEWEST_NUMBERED_LINES = 3;

/** Lines of code that are each an item of a numbered list are one listing, as web highlighters paste it. */
export function dropLineNumbers(paragraphs: readonly Paragraph[]): void {
  let run: Paragraph[] = [];
  for (const one of [...paragraphs, undefined]) {
    if (one?.role === 'code' && one.marker?.numbering && !one.style.themed && !one.text.includes('\n'))
      run.push(one);
    else if (run.length > 0) {
      if (run.length >= FEWEST_NUMBERED_LINES)
        for (const line of run) Object.assign(line, { marker: undefined, ownIndent: undefined });
      run = [];
    }
  }
}
