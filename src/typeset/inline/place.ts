import type { Direction } from '../../book/nodes.js';
import type { Item, TextItem } from '../items.js';
import { visualOrder } from './bidi.js';
import { type DressedSpan, dressLine } from './dress.js';
import { EPSILON } from './knuth-plass.js';
import type { Line, ParagraphStyle } from './line.js';
import { type Glue, hasInk, type Piece } from './pieces.js';

/** Where one line goes. */
export interface Slot {
  left: number;
  width: number;
  /** `left` is so in either direction. */
  align: ParagraphStyle['align'] | 'left';
  direction: Direction;
  size: number;
  /** How far punctuation stands out at each side. */
  hangLeft?: number;
  hangRight?: number;
  /** The text goes on after a space, which is kept for search and copying. */
  endsInSpace?: boolean;
}

/** How far plain text reaches from the baseline, in ems. */
export const ASCENT = 0.76;
export const DESCENT = 0.24;

/** A line that would have to stretch more than this many times its stretch looks better left short. */
const WIDEST_RATIO = 7;

/** The least share of its width that a space keeps in a line that is too long. */
const NARROWEST_SPACE = 0.6;

export function alignedLeft(spare: number, align: Slot['align'], direction: Direction): number {
  if (align === 'left') return 0;
  if (align === 'center') return spare / 2;
  return (align === 'end') === (direction === 'ltr') ? spare : 0;
}

export function moved(items: readonly Item[], x: number, y = 0): Item[] {
  return items.map((item) => ({ ...item, x: item.x + x, y: item.y + y }));
}

/** Turns the pieces of one line, in logical order, into items. The line never comes out wider than its slot. */
export function placeLine(pieces: Piece[], slot: Slot): Line {
  while (pieces.length > 0 && !hasInk(pieces.at(-1) as Piece)) pieces.pop();
  const last = pieces.at(-1);
  let [natural, stretch, shrink, spaces] = [0, 0, 0, 0];
  for (const piece of pieces) {
    natural += piece.width;
    if (piece === last) break;
    natural += piece.glue.width;
    stretch += piece.glue.stretch;
    shrink += piece.glue.shrink;
    if (piece.glue.shrink > 0)
      spaces += Math.max(piece.glue.shrink, piece.glue.width * (1 - NARROWEST_SPACE));
  }

  const { hangLeft = 0, hangRight = 0 } = slot;
  const room = Math.max(EPSILON, slot.width) + hangLeft + hangRight;
  const spare = room - natural;
  let ratio = 0;
  if (spare < -EPSILON && shrink > 0) ratio = Math.max(spare, -spaces) / shrink;
  else if (slot.align === 'justify' && spare > 0 && spare <= WIDEST_RATIO * stretch) ratio = spare / stretch;
  const width = natural + ratio * (ratio < 0 ? shrink : stretch);
  // Only a single character or object that is wider than the line, or a kern's worth of a lone word, comes to this.
  const scale = width > room + EPSILON ? room / width : 1;

  const left = slot.left + alignedLeft(room - width * scale, slot.align, slot.direction);
  const line: Line = {
    items: [],
    ascent: ASCENT * slot.size,
    descent: DESCENT * slot.size,
    left,
    right: Math.min(left + width * scale - hangLeft, slot.left + slot.width),
    from: 0,
    to: 0,
  };
  draw(line, visualOrder(pieces), last, left - hangLeft, ratio, scale);

  const end = line.items.findLast((item) => item.kind === 'text');
  if (slot.endsInSpace && end?.spaced && last?.fragment && last.run.level === 0) {
    end.gaps[end.gaps.length - 1] = ASCENT * DESCENT * slot.size;
  }
  if (slot.direction === 'rtl') toReadingOrder(line.items);
  return line;
}

function draw(
  line: Line,
  pieces: readonly Piece[],
  last: Piece | undefined,
  left: number,
  ratio: number,
  scale: number,
): void {
  const spans: DressedSpan[] = [];
  let x = left;
  // The item that the next word may join, and whether one of its gaps has settled what they all mean.
  let open: TextItem | undefined;
  let settled = false;

  function skip(glue: Glue): void {
    const gap = (glue.width + ratio * (ratio < 0 ? glue.shrink : glue.stretch)) * scale;
    x += gap;
    if (!open || gap === 0) return;
    if (settled && open.spaced !== glue.spaced) {
      open = undefined;
      return;
    }
    open.spaced = glue.spaced;
    settled = true;
    open.gaps[open.gaps.length - 1] = (open.gaps.at(-1) ?? 0) + gap;
  }

  for (const piece of pieces) {
    const { run, fragment, glue } = piece;
    const { look, object } = run;
    const backwards = run.level % 2 === 1;
    const start = x;
    if (backwards && piece !== last) skip(glue);
    if (fragment) {
      const size = look.size * fragment.scale * scale;
      const y = 0 - look.rise - fragment.rise * look.size;
      const joins =
        open !== undefined &&
        open.size === size &&
        open.y === y &&
        open.tag === look.tag &&
        open.color === look.color &&
        open.slanted === fragment.slanted &&
        open.words[0]?.face === fragment.shaped.face &&
        !(settled && glue.spaced && !open.spaced);
      if (open && joins) {
        open.words.push(fragment.shaped);
        open.gaps.push(0);
      } else {
        const { color, tag } = look;
        const { shaped, slanted } = fragment;
        open = { kind: 'text', x, y, size, color, words: [shaped], gaps: [0], spaced: true, slanted, tag };
        settled = false;
        line.items.push(open);
      }
    } else if (object) {
      open = undefined;
      line.items.push(
        ...moved(scale < 1 ? object.items.map((item) => shrunk(item, scale)) : object.items, x),
      );
      line.ascent = Math.max(line.ascent, object.ascent);
      line.descent = Math.max(line.descent, object.descent);
    }
    x += piece.width * scale;
    if (!backwards && piece !== last) skip(glue);
    if (look.dress) spans.push({ look, left: start, right: x, object });
  }
  if (spans.length > 0) dressLine(line, spans);
}

function shrunk(item: Item, scale: number): Item {
  if (!('height' in item)) return item;
  return { ...item, y: item.y * scale, width: item.width * scale, height: item.height * scale };
}

/** Reverses the text and the objects, and leaves what is drawn behind them first. */
function toReadingOrder(items: Item[]): void {
  const behind = items.findIndex((item) => item.kind !== 'rectangle');
  if (behind >= 0) items.push(...items.splice(behind).reverse());
}
