import type { Fonts } from '../../fonts/fonts.js';
import { breakLines, type LineEnd } from './break-lines.js';
import { isSpace } from './characters.js';
import { endHang, startHang } from './hanging.js';
import type { InlineContext, Line, ParagraphStyle } from './line.js';
import { addsHyphen, Break } from './opportunities.js';
import { addPieces, fontOf, hasInk, type Piece } from './pieces.js';
import { placeLine } from './place.js';
import { type Prose, plainOffset } from './prose.js';

/** Room kept free at the start of the first lines, for a drop capital. */
export interface Cutout {
  lines: number;
  width: number;
}

/** In ems: about one short word, beyond the indent that the next paragraph will have. */
const RUNT = 2.7;

/** No indent leaves a line less than this share of the measure. */
const LEAST_ROOM = 0.25;

/** Breaks shaped prose into lines and places them. */
export function setLines(
  prose: Prose,
  pieces: readonly Piece[],
  style: ParagraphStyle,
  context: InlineContext,
  cutout?: Cutout,
): Line[] {
  const { text, marks } = prose;
  const { size, direction, indent = 0, hang = 0, balance = false, beside } = style;
  const justify = style.align === 'justify' && !balance;
  const pictureAt = (line: number, side: 'start' | 'end') =>
    beside?.side === side && line >= beside.from && line < beside.from + beside.lines ? beside.width : 0;
  const insetOf = (line: number, fresh: boolean) => {
    const inset =
      (line === 0 ? indent : fresh ? 0 : hang) + (cutout && line < cutout.lines ? cutout.width : 0);
    return Math.min(inset + pictureAt(line, 'start'), style.width * (1 - LEAST_ROOM));
  };
  const shape = {
    width: (line: number, fresh: boolean) => style.width - insetOf(line, fresh) - pictureAt(line, 'end'),

    justify,
    balance,
    runt: Math.min(RUNT * size + Math.max(0, indent), style.width / 4),
  };

  const lines: Line[] = [];
  let start: LineEnd = { at: pieces[0]?.start ?? 0, kind: Break.forced };
  let nextPiece = 0;
  let nextMark = 0;
  for (const end of breakLines(prose, pieces, shape, style, context)) {
    const own: Piece[] = [];
    // A line that repeats a hyphen starts a character early, perhaps in the piece before.
    const from = start.kind === Break.repeatedHyphen ? start.at - 1 : start.at;
    if (from < start.at && (pieces[nextPiece]?.start ?? 0) > from) nextPiece--;
    nextPiece = takePieces(text, pieces, nextPiece, from, end, context.fonts, own);
    const first = own[0];
    const last = own.findLast(hasInk);
    const inset = insetOf(lines.length, start.kind === Break.forced);
    const line = placeLine(text, own, {
      left: direction === 'ltr' ? inset : pictureAt(lines.length, 'end'),
      width: style.width - inset - pictureAt(lines.length, 'end'),
      align: style.align === 'justify' && (!justify || end.kind === Break.forced) ? 'start' : style.align,
      direction,
      size,
      hangLeft: justify && first ? startHang(text, start.at, start.kind, first.run) : 0,
      hangRight: justify && last ? endHang(text, last.end, end.kind, last.run) : 0,
      endsInSpace: isSpace(text.charCodeAt(end.at - 1)),
    });
    const isLast = end.at === text.length;
    line.from = lines.at(-1)?.to ?? 0;
    line.to = isLast ? prose.plainLength : Math.max(line.from, plainOffset(prose, end.at));
    if (addsHyphen(end.kind)) line.hyphenated = true;
    for (; nextMark < marks.length; nextMark++) {
      const mark = marks[nextMark];
      if (!mark || (!isLast && mark.at >= end.at)) break;
      line.items.push({ kind: 'destination', x: line.left, y: -line.ascent, id: mark.id });
      if (mark.note) line.notes = [...(line.notes ?? []), mark.note];
    }
    lines.push(line);
    start = end;
  }
  return lines;
}

/**
 * Gathers the pieces of one line, and gives the index at which the next line's begin.
 * A word that a break divides is shaped again on each side, so that no ligature or kern reaches across.
 */
function takePieces(
  text: string,
  pieces: readonly Piece[],
  from: number,
  start: number,
  end: LineEnd,
  fonts: Fonts,
  own: Piece[],
): number {
  let index = from;
  for (; index < pieces.length; index++) {
    const piece = pieces[index] as Piece;
    if (piece.start >= end.at) break;
    const hyphen = addsHyphen(end.kind) && piece.end >= end.at;
    if (piece.start >= start && piece.end <= end.at && !hyphen) {
      own.push(piece);
    } else if (piece.run.object) {
      own.push(piece);
    } else {
      const partStart = Math.max(start, piece.start);
      const part = text.slice(partStart, Math.min(end.at, piece.end)) + (hyphen ? '-' : '');
      addPieces(fontOf(piece.run, fonts).shape(part), partStart, piece.run, own).glue = piece.glue;
      if (piece.end > end.at) break;
    }
  }
  return index;
}
