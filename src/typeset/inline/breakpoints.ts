import { clusterEnd } from '../../fonts/clusters.js';
import { endHang, MOST_HANG, startHang } from './hanging.js';
import type { InlineContext } from './line.js';
import { addsHyphen, Break, findOpportunities, type Opportunities } from './opportunities.js';
import { fontOf, hasInk, type Piece, widthBefore } from './pieces.js';
import { LINE_BREAK, type Prose, type Run } from './prose.js';
import { markHyphens } from './word-division.js';

/** A place where a line may end. What lies between the end of one line and the start of the next is dropped. */
export interface Breakpoint {
  at: number;
  kind: number;
  /** The last piece of the line before it, and the first of the line after it. */
  last: number;
  next: number;
  /** From the start of the paragraph to the end of that line: with a hyphen if it adds one, without what hangs. */
  end: number;
  /** From the start of the paragraph to the start of the next line, past what hangs. */
  start: number;
}

/** A line ends in no more blank pieces than this that are worth dropping. */
const MOST_BLANKS = 32;

const NONE: readonly Breakpoint[] = [];

/**
 * The breakpoints of a paragraph, over running sums, so that any line is measured by subtraction.
 * Most words lie nowhere near the end of a line, so each is hyphenated and measured only when it is asked for.
 */
export class Breakpoints {
  /** The sums before each piece. */
  readonly widths: Float64Array;
  readonly stretches: Float64Array;
  readonly shrinks: Float64Array;
  readonly #opportunities: Opportunities;
  readonly #before: (Breakpoint | null | undefined)[];
  readonly #within: (readonly Breakpoint[] | undefined)[];
  #hyphenRun: Run | undefined;
  #hyphenWidth = Number.NaN;

  constructor(
    private readonly prose: Prose,
    private readonly pieces: readonly Piece[],
    private readonly hanging: boolean,
    private readonly context: Pick<InlineContext, 'fonts' | 'hyphenation'>,
  ) {
    const size = pieces.length + 1;
    const sums = new Float64Array(3 * size);
    this.widths = sums.subarray(0, size);
    this.stretches = sums.subarray(size, 2 * size);
    this.shrinks = sums.subarray(2 * size);
    accumulate(pieces, this.widths, this.stretches, this.shrinks);
    this.#opportunities = findOpportunities(prose, pieces);
    this.#before = new Array(size);
    this.#within = new Array(size);
  }

  /** The start of the paragraph. */
  get origin(): Breakpoint {
    return { at: this.pieces[0]?.start ?? 0, kind: Break.forced, last: 0, next: 0, end: 0, start: 0 };
  }

  /** The line breaks, and the end of the paragraph. */
  forced(): Breakpoint[] {
    const { text } = this.prose;
    const { pieces } = this;
    const points: Breakpoint[] = [];
    if (text.includes(LINE_BREAK)) {
      for (const [index, { start }] of pieces.entries()) {
        if (index > 0 && text[start - 1] === LINE_BREAK) points.push(this.#between(index, Break.forced));
      }
    }
    return [...points, this.#between(pieces.length, Break.forced)];
  }

  /** The last piece that can have any part on a line from `from` of this width, short of piece `limit`. */
  reach(from: Breakpoint, width: number, shrinking: boolean, limit: number): number {
    const { widths, shrinks, pieces } = this;
    const share = shrinking ? 1 : 0;
    const hang = MOST_HANG * (pieces[from.next]?.run.look.size ?? 0);
    const edge = from.start + width + hang - share * (shrinks[from.next] as number);
    let index = from.next + 1;
    while (index < limit && (widths[index] as number) - share * (shrinks[index] as number) <= edge) index++;
    const furthest = Math.min(limit, index + MOST_BLANKS);
    while (index < furthest && !hasInk(pieces[index] as Piece)) index++;
    return index - 1;
  }

  /** The break just before a piece, if there is one. */
  before(index: number): Breakpoint | null {
    let point = this.#before[index];
    if (point === undefined) {
      const kind = this.#opportunities.kinds[this.pieces[index]?.start ?? 0] ?? Break.none;
      point = kind === Break.none ? null : this.#between(index, kind);
      this.#before[index] = point;
    }
    return point;
  }

  /** The breaks inside a piece, in order, with a hyphen at its end where the word goes on in another style. */
  within(index: number): readonly Breakpoint[] {
    let points = this.#within[index];
    if (!points) {
      const piece = this.pieces[index] as Piece;
      const { kinds } = this.#opportunities;
      const unbroken = kinds[piece.end] === Break.none;
      markHyphens(this.prose.text, piece, this.context.hyphenation, this.#opportunities);
      const found: Breakpoint[] = [];
      for (let at = piece.start + 1; at < piece.end; at++) {
        const kind = kinds[at] as number;
        if (kind !== Break.none) found.push(this.#inside(index, at, kind));
      }
      if (unbroken && addsHyphen(kinds[piece.end] as number)) this.#before[index + 1] = undefined;
      points = found.length > 0 ? found : NONE;
      this.#within[index] = points;
    }
    return points;
  }

  /** For what has no break and is wider than its line: after the last character that fits, or else the first. */
  lastResort(from: Breakpoint, width: number, limit: Breakpoint): Breakpoint {
    const { text } = this.prose;
    let best: Breakpoint | undefined;
    for (let index = from.next; index < limit.next; index++) {
      const piece = this.pieces[index] as Piece;
      for (let at = Math.max(piece.start, from.at); at < piece.end; ) {
        at = clusterEnd(text, at);
        const inside = at < piece.end;
        if (!inside && index + 1 === limit.next) break;
        const point = inside
          ? this.#inside(index, at, Break.lastResort)
          : this.#between(index + 1, Break.lastResort);
        if (point.end - from.start > width) return best ?? point;
        best = point;
      }
    }
    return best ?? limit;
  }

  #between(next: number, kind: number): Breakpoint {
    const { pieces, widths, hanging } = this;
    const { text } = this.prose;
    let last = Math.max(0, next - 1);
    while (last > 0 && next - last < MOST_BLANKS && !hasInk(pieces[last] as Piece)) last--;
    const [before, after] = [pieces[last], next < pieces.length ? pieces[next] : undefined];
    const at = after ? after.start : text.length;
    let end = widths[last] as number;
    let start = widths[next] as number;
    if (before) end += before.width + this.#ending(before.end, kind, before.run);
    if (after && hanging) start += startHang(text, at, kind, after.run);
    if (before && kind === Break.repeatedHyphen) start -= this.#hyphenIn(before.run);
    return { at, kind, last, next, end, start };
  }

  #inside(index: number, at: number, kind: number): Breakpoint {
    const piece = this.pieces[index] as Piece;
    const width = (this.widths[index] as number) + widthBefore(this.prose.text, piece, at);
    let start = this.hanging ? width + startHang(this.prose.text, at, kind, piece.run) : width;
    if (kind === Break.repeatedHyphen) start -= this.#hyphenIn(piece.run);
    return { at, kind, last: index, next: index, end: width + this.#ending(at, kind, piece.run), start };
  }

  /** What a break adds to its line: a hyphen, less what hangs. */
  #ending(end: number, kind: number, run: Run): number {
    const hang = this.hanging ? endHang(this.prose.text, end, kind, run) : 0;
    return addsHyphen(kind) ? this.#hyphenIn(run) - hang : -hang;
  }

  #hyphenIn(run: Run): number {
    if (this.#hyphenRun !== run) {
      this.#hyphenRun = run;
      this.#hyphenWidth = fontOf(run, this.context.fonts).shape('-').width * run.look.size;
    }
    return this.#hyphenWidth;
  }
}

function accumulate(
  pieces: readonly Piece[],
  widths: Float64Array,
  stretches: Float64Array,
  shrinks: Float64Array,
): void {
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index] as Piece;
    const { glue } = piece;
    widths[index + 1] = (widths[index] as number) + piece.width + glue.width;
    stretches[index + 1] = (stretches[index] as number) + glue.stretch;
    shrinks[index + 1] = (shrinks[index] as number) + glue.shrink;
  }
}
