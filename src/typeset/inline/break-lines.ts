import { type Breakpoint, Breakpoints } from './breakpoints.js';
import { EPSILON, findPath, type Path, type Shape } from './knuth-plass.js';
import type { InlineContext, ParagraphStyle } from './line.js';
import { addsHyphen, Break } from './opportunities.js';
import type { Piece } from './pieces.js';
import { LINE_BREAK, type Prose } from './prose.js';

export type LineEnd = Pick<Breakpoint, 'at' | 'kind'>;

/** How loose a line may be, in multiples of its stretch, before ragged text takes hyphens. */
const RAGGED_TOLERANCE = 1.2;
/** The same, before justified text is searched again. */
const EMERGENCY = 3.5;

/** The stretch that a line has beyond its spaces, in ems. */
const RAGGED_SLACK = 3.5;
const JUSTIFIED_SLACK = 0.01;
const EMERGENCY_SLACK = 0.5;
/** The same as a share of the measure, since every balanced line may be far from full. */
const BALANCED_SLACK = 0.5;

/** On a novel, the quick search gives spaces nearly as even as a much broader one. */
const QUICK = { tolerance: 0.8, breadth: 6, margin: 1500 ** 2 };
const THOROUGH = { tolerance: 3, breadth: 32, margin: Infinity };

/** Where each line ends. */
export function breakLines(
  prose: Prose,
  pieces: readonly Piece[],
  shape: Shape,
  style: ParagraphStyle,
  context: InlineContext,
): LineEnd[] {
  const { text } = prose;
  if (fitsOneLine(pieces, shape.width(0, true)) && !text.includes(LINE_BREAK))
    return [{ at: text.length, kind: Break.forced }];

  const points = new Breakpoints(prose, pieces, shape.justify, context);
  let path: Path = { point: points.origin, previous: undefined, lines: 0, ladder: 0, demerits: 0, ratio: 0 };
  for (const goal of points.forced()) path = bestPath(points, path, goal, shape, style);
  const ends: LineEnd[] = [];
  for (; path.previous; path = path.previous) ends.push(path.point);
  return ends.reverse();
}

function fitsOneLine(pieces: readonly Piece[], width: number): boolean {
  let room = width + EPSILON;
  for (let index = 0; index < pieces.length && room >= 0; index++) {
    const piece = pieces[index] as Piece;
    room -= piece.width + piece.glue.width;
  }
  return room >= 0;
}

/** Runs the passes, each of which allows more than the one before, until no line is too loose. */
function bestPath(
  points: Breakpoints,
  start: Path,
  goal: Breakpoint,
  shape: Shape,
  style: ParagraphStyle,
): Path {
  const { size, hyphenate } = style;
  const search = (hyphens: boolean, slack: number, { tolerance, breadth, margin }: typeof QUICK) =>
    findPath(points, start, goal, shape, { hyphenate: hyphens, tolerance, slack, breadth, margin });
  if (shape.balance) return search(false, BALANCED_SLACK * style.width, THOROUGH);
  if (shape.justify) {
    // A hyphen is weighed against the spaces that it would even out, so a pass without any could do no better.
    const best = search(hyphenate, JUSTIFIED_SLACK * size, QUICK);
    const isPoor = loosest(best, start) > EMERGENCY || dividesLastWord(best);
    return isPoor ? search(hyphenate, EMERGENCY_SLACK * size, THOROUGH) : best;
  }
  const plain = search(false, RAGGED_SLACK * size, QUICK);
  return hyphenate && loosest(plain, start) > RAGGED_TOLERANCE
    ? search(true, RAGGED_SLACK * size, QUICK)
    : plain;
}

function dividesLastWord({ point, previous }: Path): boolean {
  return previous !== undefined && addsHyphen(previous.point.kind) && previous.point.next === point.last;
}

function loosest(end: Path, start: Path): number {
  let ratio = 0;
  for (let path = end; path !== start && path.previous; path = path.previous)
    ratio = Math.max(ratio, path.ratio);
  return ratio;
}
