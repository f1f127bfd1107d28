import { type Breakpoint, Breakpoints } from './breakpoints.js';
import { EPSILON, findPaths, type Pass, type Path, type Shape } from './knuth-plass.js';
import type { InlineContext, ParagraphStyle } from './line.js';
import { Break } from './opportunities.js';
import { type Piece, widthOf } from './pieces.js';
import { LINE_BREAK, type Prose } from './prose.js';

export type LineEnd = Pick<Breakpoint, 'at' | 'kind'>;

/** In multiples of a line's stretch: how loose a line may be before fuller ones are all that is tried, before ragged text takes hyphens, and before it is an emergency. */
const TOLERANCE = 0.8;
const UNHYPHENATED_TOLERANCE = 1.2;
const EMERGENCY = 3.5;

/** In ems: what a ragged line may lack at little cost, and what a justified one is credited with, at first and in an emergency. */
const RAGGED_SLACK = 3.5;
const JUSTIFIED_SLACK = 0.01;
const EMERGENCY_SLACK = 0.5;

const QUICK = { breadth: 6, margin: 1500 ** 2 };
const THOROUGH = { breadth: 32, margin: Infinity };

/** The most that another number of lines may cost beyond the best: a few lines that are plainly, not badly, loose. */
const LOOSENESS_DEMERITS = 350 ** 2;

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
  for (const goal of points.forced()) {
    const start = path;
    const search = (pass: Pass) => findPaths(points, start, goal, shape, pass);
    path = bestPath(search, start, shape, style, goal.at === text.length ? (style.looseness ?? 0) : 0);
  }
  const ends: LineEnd[] = [];
  for (; path.previous; path = path.previous) ends.push(path.point);
  return ends.reverse();
}

function fitsOneLine(pieces: readonly Piece[], width: number): boolean {
  let room = width + EPSILON;
  for (let index = 0; index < pieces.length && room >= 0; index++) {
    const piece = pieces[index] as Piece;
    room -= widthOf(piece) + piece.glue.width;
  }
  return room >= 0;
}

/** Runs the passes, each of which allows more than the one before, until no line is too loose. */
function bestPath(
  search: (pass: Pass) => Path[],
  start: Path,
  shape: Shape,
  style: ParagraphStyle,
  looseness: number,
): Path {
  const { size, hyphenate } = style;
  const slack = size * (shape.justify ? JUSTIFIED_SLACK : RAGGED_SLACK);
  const { breadth, margin } = QUICK;
  const cheapest = (pass: Pass) => search(pass)[0] as Path;
  if (shape.balance) return cheapest({ hyphenate: false, tolerance: 2, slack: style.width / 2, ...THOROUGH });

  // In justified text a hyphen is weighed against the spaces that it would even out. Ragged text has it only in need.
  let best = cheapest({
    hyphenate: hyphenate && shape.justify,
    tolerance: TOLERANCE,
    slack,
    breadth,
    margin,
  });
  if (hyphenate && !shape.justify && loosest(best, start) > UNHYPHENATED_TOLERANCE) {
    best = cheapest({ hyphenate, tolerance: TOLERANCE, slack, breadth, margin });
  }
  if (shape.justify && loosest(best, start) > EMERGENCY) {
    best = cheapest({ hyphenate, tolerance: EMERGENCY, slack: EMERGENCY_SLACK * size, ...THOROUGH });
  }
  if (looseness === 0) return best;

  const paths = search({ hyphenate, tolerance: EMERGENCY, slack, ...THOROUGH });
  const other = paths.find(({ lines }) => lines === best.lines + looseness);
  return other && other.demerits - (paths[0] as Path).demerits <= LOOSENESS_DEMERITS ? other : best;
}

function loosest(end: Path, start: Path): number {
  let ratio = 0;
  for (let path = end; path !== start && path.previous; path = path.previous)
    ratio = Math.max(ratio, path.ratio);
  return ratio;
}
