// A Word document as a flat list of paragraphs and tables, which is what the file holds. Structure comes later.
import type { DiagnosticCode } from '../../diagnostics/diagnostic.js';
import type { Crop } from '../../images/crop.js';
import type { TreeNode } from '../tree/element.js';
import type { ParagraphFormat, RunFormat } from './formatting.js';
import type { Marker } from './numbering.js';
import type { ParagraphStyle, Role } from './styles.js';

/** The hyperlink or field that a piece is the text of. Pieces of one link share the object. */
export interface Link {
  kind: 'url' | 'bookmark' | 'page' | 'note' | 'sequence';
  target: string;
}

/** Text, or an element such as `br`, `img`, `#math`, `#note-reference` or `#bookmark`. */
export interface Piece {
  content: TreeNode;
  format: RunFormat;
  link?: Link;
  /** Of a formula: its characters, for where only text can stand. */
  signs?: string;
}

/** What comes before a paragraph or a table, and is not itself kept. */
export interface Lead {
  /** `break` is the author's page break; `start` is any other reason for a new page. */
  newPage?: 'break' | 'start';
  /** How many empty paragraphs. */
  blanks: number;
}

export interface Paragraph extends Lead {
  kind: 'paragraph';
  /** Its number, from 0. Empty paragraphs count, and so does each line break that the author typed. */
  line: number;
  style: ParagraphStyle;
  /** The style's, with what the paragraph states for itself. */
  format: ParagraphFormat;
  /** The indent that it states for itself. */
  ownIndent?: number;
  pieces: Piece[];
  /** Trimmed, with `\n` for each line break. */
  text: string;
  marker?: Marker;
  /** The text box that holds it, by a number of its own. */
  box?: number;
  /** These start as its style has them, and change as the structure is found. */
  role: Role;
  level: number;
  className?: string;
  /** Formatting that belongs to its role, and so is no emphasis. */
  baseline?: RunFormat;
  /** A scene break stands before it. */
  opensScene?: boolean;
  /** Word's own contents, or its list of figures or tables, came right after it. */
  beforeContents?: boolean;
  /** Of a caption: what it is the caption of. */
  captions?: Item;
  /** Of a heading or a caption that is referred to. */
  id?: string;
}

export interface TableCell {
  items: Item[];
  columnSpan: number;
  rowSpan: number;
}

export interface Table extends Lead {
  kind: 'table';
  line: number;
  ownIndent?: number;
  rows: TableCell[][];
  /** How many of the rows are its head. */
  headRows: number;
}

export type Item = Paragraph | Table;

/** A part of the file that is an image, and the shares of its sides that the author cropped off. */
export interface Picture {
  part: string;
  crop?: Crop;
}

export interface Problem {
  code: DiagnosticCode;
  message: string;
  line: number;
  hint?: string;
}

export function isParagraph(item: Item | undefined): item is Paragraph {
  return item?.kind === 'paragraph';
}

/** Every paragraph, those in tables too. */
export function allParagraphs(items: readonly Item[], into: Paragraph[] = []): Paragraph[] {
  for (const item of items) {
    if (isParagraph(item)) into.push(item);
    else for (const cell of item.rows.flat()) allParagraphs(cell.items, into);
  }
  return into;
}

export function tagOfPiece({ content }: Piece): string | undefined {
  return typeof content === 'string' ? undefined : content.tag;
}

export function textOfPieces(pieces: readonly Piece[]): string {
  let text = '';
  for (const { content } of pieces)
    text += typeof content === 'string' ? content : content.tag === 'br' ? '\n' : '';
  return text;
}

export function piecesByLine(pieces: readonly Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const piece of pieces) {
    if (tagOfPiece(piece) === 'br') lines.push([]);
    else lines.at(-1)?.push(piece);
  }
  return lines;
}

/** Whether a piece prints something. */
export function isShown({ content }: Piece): boolean {
  return typeof content === 'string'
    ? /[^\s\u00AD\u200B\u2060]/.test(content)
    : !['br', '#bookmark', 'span'].includes(content.tag);
}

/** Whether a paragraph prints nothing but its text. */
export function isOnlyText({ pieces }: Paragraph): boolean {
  return pieces.every((piece) => typeof piece.content === 'string' || !isShown(piece));
}

/** The pieces without the first characters of their text, in which a line break is one. */
export function withoutStart(pieces: readonly Piece[], characters: number): Piece[] {
  let left = characters;
  return pieces.flatMap((piece) => {
    if (left > 0 && tagOfPiece(piece) === 'br') {
      left--;
      return [];
    }
    if (typeof piece.content !== 'string' || left <= 0) return [piece];
    const content = piece.content.slice(left);
    left -= piece.content.length;
    return content ? [{ ...piece, content }] : [];
  });
}

/** Text with one space for each run of spaces, tabs and line breaks. */
export function singleSpaced(text: string): string {
  return text.replace(/\s+/g, ' ');
}
