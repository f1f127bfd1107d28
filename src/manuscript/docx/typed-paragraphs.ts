// Pasted text often has line breaks where its paragraphs end.
import { isPlainParagraph } from './look.js';
import { type Item, isShown, type Paragraph, type Piece, piecesByLine, textOfPieces } from './model.js';

/** No line of verse is longer. */
const LONGEST_LINE = 120;

/** Cuts prose at each line break that an empty line or a tab follows. */
export function withTypedParagraphs(items: readonly Item[]): Item[] {
  return items.flatMap((item) => {
    const isTyped =
      isPlainParagraph(item) &&
      !item.style.themed &&
      /\n(?:\t| *\n)/.test(item.text) &&
      item.text.split('\n').some(({ length }) => length > LONGEST_LINE);
    return isTyped ? split(item) : item;
  });
}

function split(whole: Paragraph): Paragraph[] {
  const breaks = whole.pieces.filter(({ content }) => typeof content !== 'string' && content.tag === 'br');
  const paragraphs: Paragraph[] = [];
  let blanks = 0;
  let marks: Piece[] = [];
  for (const [index, line] of piecesByLine(whole.pieces).entries()) {
    const last = paragraphs.at(-1);
    if (!line.some(isShown)) {
      blanks++;
      marks.push(...line.filter(({ content }) => typeof content !== 'string'));
      continue;
    }
    const pieces = [...marks, ...line];
    if (last && blanks === 0 && !textOfPieces(line).startsWith('\t'))
      last.pieces.push(...breaks.slice(index - 1, index), ...pieces);
    else
      paragraphs.push({
        ...whole,
        ...(last && { newPage: undefined, blanks }),
        line: whole.line + index,
        pieces,
      });
    [blanks, marks] = [0, []];
  }
  paragraphs.at(-1)?.pieces.push(...marks);
  return paragraphs.map((one) => ({ ...one, text: textOfPieces(one.pieces).trim() }));
}
