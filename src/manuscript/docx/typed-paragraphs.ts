// Pasted text often has line breaks where its paragraphs end, or a paragraph for each of its lines.
import { isPlainParagraph } from './look.js';
import { type Item, isShown, type Paragraph, type Piece, piecesByLine, textOfPieces } from './model.js';

/** No line of verse is longer. */
const LONGEST_LINE = 120;

/** Cuts prose at each line break that an empty line or a tab follows. */
export function withTypedParagraphs(items: readonly Item[]): Item[] {
  return unwrapped(items).flatMap((item) => {
    const isTyped =
      isPlainParagraph(item) &&
      !item.style.themed &&
      /\n(?:\t| *\n)/.test(item.text) &&
      item.text.split('\n').some(({ length }) => length > LONGEST_LINE);
    return isTyped ? split(item) : item;
  });
}

const SAMPLE = 400;
const FEWEST_WRAPPED = 20;
/** In characters: the widths at which plain text is wrapped, and how far short of its width a full line may end. */
const [NARROWEST, WIDEST, RAG] = [60, 100, 16];

/** Joins the lines of a text that was wrapped at one width, and has empty lines between its paragraphs. */
function unwrapped(items: readonly Item[]): readonly Item[] {
  const from = Math.max(0, (items.length - SAMPLE) >> 1);
  const sample = items.slice(from, from + SAMPLE).filter(isPlainParagraph);
  const width =
    sample.map(({ text }) => text.length).sort((one, other) => one - other)[
      Math.floor(sample.length * 0.95)
    ] ?? 0;
  if (width < NARROWEST || width > WIDEST) return items;
  const runsOn = (line: Item | undefined, next: Item): line is Paragraph =>
    isPlainParagraph(line) &&
    isPlainParagraph(next) &&
    !line.style.themed &&
    line.style === next.style &&
    line.box === next.box &&
    next.blanks === 0 &&
    !next.newPage &&
    !/^(?:\t| {2})/.test(textOfPieces(next.pieces)) &&
    line.text.length <= width + RAG &&
    line.text.length + next.text.search(/\s|$/) >= width - RAG;
  // Verse does not fill its lines, and seldom goes on in lower case.
  const cut = sample.filter(
    (one, index) =>
      runsOn(sample[index - 1], one) && /^\p{Ll}/u.test(one.text) && one.text.length >= width - RAG / 2,
  );
  if (cut.length < Math.max(FEWEST_WRAPPED, sample.length / 3) || !sample.some(({ blanks }) => blanks > 0))
    return items;
  const joined: Item[] = [];
  for (const [index, item] of items.entries()) {
    const last = joined.at(-1);
    if (isPlainParagraph(item) && isPlainParagraph(last) && runsOn(items[index - 1], item)) {
      const gap = /\S[-—]$/.test(last.text) ? '' : ' ';
      last.pieces.push({ content: gap, format: last.pieces.at(-1)?.format ?? {} }, ...item.pieces);
      last.text += gap + item.text;
    } else joined.push(item.kind === 'paragraph' ? { ...item, pieces: [...item.pieces] } : item);
  }
  return joined;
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
