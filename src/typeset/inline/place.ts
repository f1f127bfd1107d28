import type { Direction } from '../../book/nodes.js';
import type { Shaped } from '../../fonts/face.js';
import type { KerningCache } from '../../fonts/kerning-cache.js';
import { Phrase } from '../../fonts/phrase.js';
import type { Fragment } from '../../fonts/variants.js';
import type { Item, TextItem } from '../items.js';
import { visualOrder } from './bidi.js';
import { type DecoratedSpan, decorateLine } from './decoration.js';
import { EPSILON } from './knuth-plass.js';
import type { Line, ParagraphStyle } from './line.js';
import { type Glue, hasInk, hasText, NO_GLUE, type Piece } from './pieces.js';
import type { InlineObject } from './prose.js';
import type { RunStyle } from './run-style.js';

/** Where one line goes. */
interface Slot {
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
const ASCENT = 0.76;
const DESCENT = 0.24;

/** A line that would have to stretch more than this many times its stretch looks better left short. */
const WIDEST_RATIO = 7;

/** The least share of its width that a space keeps in a line that is too long. */
const NARROWEST_SPACE = 0.6;

/** In ems. */
const END_SPACE = 0.2;

export function alignedLeft(spare: number, align: Slot['align'], direction: Direction): number {
  if (align === 'left') return 0;
  if (align === 'center') return spare / 2;
  return (align === 'end') === (direction === 'ltr') ? spare : 0;
}

export function moved(items: readonly Item[], x: number, y = 0): Item[] {
  return items.map((item) => ({ ...item, x: item.x + x, y: item.y + y }));
}

/** Turns the pieces of one line, in logical order, into items. The line never comes out wider than its slot. */
export function placeLine(text: string, pieces: Piece[], slot: Slot): Line {
  while (pieces.length > 0 && !hasInk(pieces.at(-1) as Piece)) pieces.pop();
  const last = pieces.at(-1);
  let natural = 0;
  let stretch = 0;
  let shrink = 0;
  let spaces = 0;
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index] as Piece;
    const glue = glueAfter(piece, last);
    natural += piece.width + glue.width;
    stretch += glue.stretch;
    shrink += glue.shrink;
    if (glue.shrink > 0) spaces += Math.max(glue.shrink, glue.width * (1 - NARROWEST_SPACE));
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
  draw(line, text, visualOrder(pieces), last, {
    x: left - hangLeft,
    ratio,
    scale,
    item: undefined,
    settled: false,
    ragged: slot.align === 'start',
  });

  const end =
    slot.endsInSpace && last && hasText(last) && last.run.level === 0
      ? line.items.findLast(isText)
      : undefined;
  if (end?.spaced) end.gaps[end.gaps.length - 1] = END_SPACE * slot.size;
  if (slot.direction === 'rtl') toReadingOrder(line.items);
  return line;
}

function isText(item: Item): item is TextItem {
  return item.kind === 'text';
}

type Stance = Pick<Fragment, 'scale' | 'rise' | 'slanted'>;

const PLAIN: Stance = { scale: 1, rise: 0, slanted: false };

/** How far the drawing of a line has come. */
interface Pen {
  x: number;
  /** How far glue stretches, and how much everything is scaled. */
  ratio: number;
  scale: number;
  /** The item that the next word may join, and whether one of its gaps has settled what they all mean. */
  item: TextItem | undefined;
  settled: boolean;
  ragged: boolean;
}

function draw(line: Line, text: string, pieces: readonly Piece[], last: Piece | undefined, pen: Pen): void {
  let spans: DecoratedSpan[] | undefined;
  for (let index = 0; index < pieces.length; index++) {
    let piece = pieces[index] as Piece;
    const { look, object, level } = piece.run;
    const left = pen.x;
    if (level & 1) skip(pen, glueAfter(piece, last));
    if (piece.kerning) {
      index = writePhrase(pen, text, pieces, index, last, line.items);
      piece = pieces[index] as Piece;
    } else if (piece.fragment) {
      write(pen, piece.fragment.shaped, piece.fragment, look, glueAfter(piece, last), line.items);
    } else if (object) insert(pen, object, line);
    pen.x += piece.width * pen.scale;
    if (!(level & 1)) skip(pen, glueAfter(piece, last));
    if (look.decoration) {
      spans ??= [];
      spans.push({ look, left, right: pen.x, object });
    }
  }
  if (spans) decorateLine(line, spans);
}

/** Writes the row of plain words that starts at `from` as one phrase. Gives the last, and leaves the pen before it. */
function writePhrase(
  pen: Pen,
  text: string,
  pieces: readonly Piece[],
  from: number,
  last: Piece | undefined,
  items: Item[],
): number {
  const first = pieces[from] as Piece;
  const { run, glue, kerning } = first;
  const gap = gapOf(pen, glue);
  let { x } = pen;
  let index = from;
  let word = first;
  for (; index + 1 < pieces.length; index++) {
    const next = pieces[index + 1] as Piece;
    if (next.run !== run || next.kerning === undefined || next.start !== word.end + 1) break;
    if (word.glue !== glue) break;
    x = x + word.width * pen.scale + gap;
    word = next;
  }
  const words = text.slice(first.start, word.end).replaceAll('\n', ' ');
  const phrase = new Phrase(
    kerning as KerningCache,
    words,
    index > from ? gap / (run.look.size * pen.scale) : 0,
  );
  write(pen, phrase, PLAIN, run.look, glueAfter(first, last), items);
  pen.settled ||= index > from;
  pen.x = x;
  return index;
}

function glueAfter(piece: Piece, last: Piece | undefined): Glue {
  return piece === last ? NO_GLUE : piece.glue;
}

function gapOf({ ratio, scale }: Pen, glue: Glue): number {
  return (glue.width + ratio * (ratio < 0 ? glue.shrink : glue.stretch)) * scale;
}

function skip(pen: Pen, glue: Glue): void {
  const { item } = pen;
  const gap = gapOf(pen, glue);
  pen.x += gap;
  if (!item || gap === 0) return;
  if (pen.settled && item.spaced !== glue.spaced) {
    pen.item = undefined;
    return;
  }
  const { gaps } = item;
  item.spaced = glue.spaced;
  pen.settled = true;
  gaps[gaps.length - 1] = (gaps[gaps.length - 1] as number) + gap;
}

function write(
  pen: Pen,
  shaped: Shaped,
  { scale, rise, slanted }: Stance,
  look: RunStyle,
  glue: Glue,
  items: Item[],
): void {
  const { item } = pen;
  const { color, tag } = look;
  const size = look.size * scale * pen.scale;
  const y = 0 - look.rise - rise * look.size;
  if (
    item !== undefined &&
    item.size === size &&
    item.y === y &&
    item.tag === tag &&
    item.color === color &&
    item.slanted === slanted &&
    (item.words[0] as Shaped).face === shaped.face &&
    (item.spaced || !glue.spaced)
  ) {
    item.words.push(shaped);
    item.gaps.push(0);
  } else {
    pen.item = {
      kind: 'text',
      x: pen.x,
      y,
      size,
      color,
      words: [shaped],
      gaps: [0],
      spaced: true,
      slanted,
      tag,
    };
    pen.settled = false;
    items.push(pen.item);
  }
}

function insert(pen: Pen, { items, ascent, descent, rubyTop }: InlineObject, line: Line): void {
  pen.item = undefined;
  for (const item of moved(pen.scale < 1 ? items.map((one) => shrunk(one, pen.scale)) : items, pen.x))
    line.items.push(pen.ragged && item.kind === 'folio-slot' ? { ...item, ragged: true } : item);
  line.ascent = Math.max(line.ascent, ascent * pen.scale);
  line.descent = Math.max(line.descent, descent * pen.scale);
  if (rubyTop) line.rubyTop = Math.max(line.rubyTop ?? 0, rubyTop * pen.scale);
}

function shrunk(item: Item, scale: number): Item {
  const place = { x: item.x * scale, y: item.y * scale };
  if (item.kind === 'group')
    return { ...item, ...place, items: item.items.map((inner) => shrunk(inner, scale)) };
  if (item.kind === 'text')
    return { ...item, ...place, size: item.size * scale, gaps: item.gaps.map((gap) => gap * scale) };
  return 'height' in item
    ? { ...item, ...place, width: item.width * scale, height: item.height * scale }
    : item;
}

/** Reverses the text and the objects, and leaves what is drawn behind them first. */
function toReadingOrder(items: Item[]): void {
  const behind = items.findIndex((item) => item.kind !== 'rectangle');
  if (behind >= 0) items.push(...items.splice(behind).reverse());
}
