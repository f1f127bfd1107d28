// Chooses a paragraph's breaks together, by the demerits of Knuth and Plass, "Breaking Paragraphs into Lines" (1981).
// It departs from the paper in two ways. The search goes a line at a time and follows only the cheapest paths, so its
// time is linear and most words are never hyphenated. And the step from a tight line to a loose one is costed by its
// size, not by four classes of fitness.
import type { Breakpoint, Breakpoints } from './breakpoints.js';
import { addsHyphen, Break } from './opportunities.js';

/** The room that a paragraph has. */
export interface Shape {
  /** The width for a line, given its number and whether it starts the paragraph or follows a line break. */
  width(line: number, fresh: boolean): number;
  justify: boolean;
  /** The last line counts like any other. */
  balance: boolean;
  /** A last line narrower than this is a runt. */
  runt: number;
}

interface Pass {
  hyphenate: boolean;
  /** How far a line may stretch, in multiples of its stretch, unless it has no better break. */
  tolerance: number;
  /** Stretch that every line is credited with, beyond that of its spaces. Above 0. */
  slack: number;
  /** How many paths are followed from line to line, and how much dearer than the cheapest they may be. */
  breadth: number;
  margin: number;
}

/** The cheapest way found to end a certain line at a breakpoint. */
export interface Path {
  point: Breakpoint;
  previous: Path | undefined;
  lines: number;
  /** How many lines in a row end in a hyphen. */
  ladder: number;
  demerits: number;
  /** How far its last line stretches, or shrinks when below 0, in multiples of what its spaces allow. */
  ratio: number;
}

/** Rounding in the running sums must not reject a line that fits exactly. */
export const EPSILON = 1e-4;

const LINE_PENALTY = 10;
const BREAK_DEMERITS = Object.values({
  none: 0,
  free: 0,
  dash: 25 ** 2,
  compound: 35 ** 2,
  joint: 160 ** 2,
  poor: 200 ** 2,
  seam: 500 ** 2,
  softHyphen: 80 ** 2,
  hyphen: 140 ** 2,
  poorHyphen: 300 ** 2,
  // As dear as a line whose spaces are more than twice their width.
  nameHyphen: 1200 ** 2,
  repeatedHyphen: 100 ** 2,
  lastResort: 2000 ** 2,
  forced: 0,
} satisfies Record<keyof typeof Break, number>);

/** For the second hyphen in a row, the third, and any further. */
const LADDER_DEMERITS = [0, 0, 240 ** 2, 2000 ** 2, 10_000 ** 2];
const LONGEST_LADDER = LADDER_DEMERITS.length - 1;
const HYPHEN_BEFORE_LAST_LINE = 250 ** 2;
const DIVIDED_LAST_WORD = 7000 ** 2;
const RUNT_DEMERITS = 650 ** 2;
const CONTRAST_DEMERITS = 30 ** 2;

/** Beyond this a line is simply short, and its cost grows slowly enough to leave other lines a say. */
const HOPELESS_RATIO = 8;

/** One search from a path to the next forced break. */
interface Search {
  points: Breakpoints;
  shape: Shape;
  pass: Pass;
  goal: Breakpoint;
  /** The paths that are a line longer than those being followed, cheapest first. */
  longer: Path[];
  /** The cheapest of those that have reached the goal. */
  finished: Path | undefined;
}

/** The cheapest path found to `goal`. There is always one. */
export function findPath(points: Breakpoints, from: Path, goal: Breakpoint, shape: Shape, pass: Pass): Path {
  const search: Search = { points, shape, pass, goal, longer: [from], finished: undefined };
  // Every line takes some text, so each turn moves all paths nearer to the goal.
  while (search.longer.length > 0) {
    const paths = search.longer;
    const dearest = Math.min(
      search.finished?.demerits ?? Infinity,
      (paths[0] as Path).demerits + pass.margin,
    );
    search.longer = [];
    for (let index = 0; index < paths.length && (paths[index] as Path).demerits <= dearest; index++) {
      extend(search, paths[index] as Path);
    }
  }
  if (!search.finished) throw new Error('No way was found to break a paragraph.');
  return search.finished;
}

/** Tries the next line of a path, from the fullest that fits to the first that is too loose and adds no hyphen. */
function extend(search: Search, path: Path): void {
  const { points, shape, pass, goal } = search;
  const from = path.point;
  const room = shape.width(path.lines, from.kind === Break.forced);
  const reach = points.reach(from, room, shape.justify, goal.next);
  let fits = false;
  let refusedHyphen: Breakpoint | undefined;

  if (reach + 1 === goal.next) {
    const ratio = tryLine(search, path, goal, room);
    // What fits with ease gains nothing from another break.
    if (ratio >= 0) return;
    fits = ratio > -Infinity;
  }
  for (let piece = reach; piece >= from.next; piece--) {
    const after = piece + 1 < goal.next ? points.before(piece + 1) : null;
    if (after && after.end > from.start && !isRefused(after, pass)) {
      const ratio = tryLine(search, path, after, room);
      if (ratio > pass.tolerance && !addsHyphen(after.kind)) return;
      fits ||= ratio > -Infinity;
    }
    const inside = points.within(piece);
    for (let index = inside.length - 1; index >= 0; index--) {
      const point = inside[index] as Breakpoint;
      if (point.at <= from.at) break;
      if (!isRefused(point, pass)) fits = tryLine(search, path, point, room) > -Infinity || fits;
      else if (point.end - from.start <= room) refusedHyphen ??= point;
    }
  }
  if (fits) return;
  // Even where hyphens are unwanted, one is better than a word cut anywhere.
  const cut = refusedHyphen ?? points.lastResort(from, room + EPSILON, goal);
  addLine(search, path, cut, cut === goal ? 0 : 1);
}

function isRefused({ kind }: Breakpoint, pass: Pass): boolean {
  return !pass.hyphenate && kind >= Break.hyphen && kind <= Break.nameHyphen;
}

/** Adds the line if it fits. Gives its ratio, or minus infinity when it does not. */
function tryLine(search: Search, path: Path, point: Breakpoint, room: number): number {
  const { points, shape, pass } = search;
  const from = path.point;
  const spare = room - (point.end - from.start);
  let ratio = 0;
  if (spare < -EPSILON) {
    const shrink = shape.justify
      ? (points.shrinks[point.last] as number) - (points.shrinks[from.next] as number)
      : 0;
    if (spare + shrink < -EPSILON) return -Infinity;
    ratio = spare / shrink;
  } else if (point !== search.goal || shape.balance) {
    const stretch = shape.justify
      ? (points.stretches[point.last] as number) - (points.stretches[from.next] as number)
      : 0;
    ratio = spare / (Math.max(0, stretch) + pass.slack);
  }
  addLine(search, path, point, ratio);
  return ratio;
}

function addLine(search: Search, previous: Path, point: Breakpoint, ratio: number): void {
  const { shape, longer, pass } = search;
  const { kind } = point;
  const from = previous.point;
  const ladder =
    addsHyphen(kind) || kind === Break.compound || kind === Break.repeatedHyphen
      ? Math.min(previous.ladder + 1, LONGEST_LADDER)
      : 0;
  const bounded = Math.min(Math.abs(ratio), HOPELESS_RATIO + Math.log1p(Math.max(0, ratio - HOPELESS_RATIO)));
  const cost = LINE_PENALTY + 100 * bounded * bounded * bounded;
  const contrast =
    shape.justify && from.kind !== Break.forced
      ? Math.min(Math.abs(ratio - previous.ratio), HOPELESS_RATIO)
      : 0;
  let demerits = previous.demerits + cost * cost + CONTRAST_DEMERITS * contrast * contrast;
  demerits += (BREAK_DEMERITS[kind] as number) + (LADDER_DEMERITS[ladder] as number);
  const lines = previous.lines + 1;

  if (point === search.goal) {
    if (addsHyphen(from.kind)) demerits += HYPHEN_BEFORE_LAST_LINE;
    if (!search.finished || demerits < search.finished.demerits) {
      search.finished = { point, previous, lines, ladder, demerits, ratio };
    }
    return;
  }

  // A poor last line is charged to the break that leaves it, while the paths that avoid it are still being followed.
  const isRunt = search.goal.end - point.start < shape.runt;
  if (isRunt) demerits += RUNT_DEMERITS;
  if (addsHyphen(kind) && (isRunt || point.next === search.goal.last)) demerits += DIVIDED_LAST_WORD;

  // The new path replaces a dearer one to the same point, or else the dearest of a full list.
  let place = 0;
  while (place < longer.length && (longer[place] as Path).point.at !== point.at) place++;
  if (place === pass.breadth) place--;
  if (place < longer.length && (longer[place] as Path).demerits <= demerits) return;
  for (; place > 0 && (longer[place - 1] as Path).demerits > demerits; place--)
    longer[place] = longer[place - 1] as Path;
  longer[place] = { point, previous, lines, ladder, demerits, ratio };
}
