// Chooses a paragraph's breaks together, after Knuth and Plass, "Breaking Paragraphs into Lines" (1981).
// Each breakpoint keeps only its cheapest path, so the step from a tight line to a loose one is costed by its size
// and not by the paper's four classes of fitness.
import type { Breakpoint } from './breakpoints.js';
import { addsHyphen, Break } from './opportunities.js';

/** The room that a paragraph has. */
export interface Shape {
  /** The width for a line, given its number and whether it starts the paragraph or follows a line break. */
  width(line: number, fresh: boolean): number;
  /** From this line on, the number makes no difference to the width. */
  steadyFrom: number;
  justify: boolean;
  /** The last line counts like any other. */
  balance: boolean;
  size: number;
  /** A last line narrower than this is a runt. */
  runt: number;
}

export interface Pass {
  /** The most that a line may stretch, in multiples of its stretch. A pass that tolerates anything cannot fail. */
  tolerance: number;
  /** Stretch that every line is credited with, beyond that of its spaces. */
  slack: number;
  looseness: number;
}

/** The cheapest way found to end a line at a breakpoint. */
interface Path {
  point: Breakpoint;
  previous: Path | undefined;
  lines: number;
  demerits: number;
  /** Of its last line. */
  ratio: number;
  /** How many lines in a row end in a hyphen. */
  ladder: number;
  /** For the next line. */
  room: number;
}

const LINE_PENALTY = 10;
const BREAK_DEMERITS: Record<keyof typeof Break, number> = {
  none: 0,
  free: 0,
  fair: 25 ** 2,
  compound: 35 ** 2,
  poor: 200 ** 2,
  seam: 500 ** 2,
  hyphen: 75 ** 2,
  poorHyphen: 220 ** 2,
  lastResort: 2000 ** 2,
  forced: 0,
};
const DEMERITS_BY_KIND = Object.values(BREAK_DEMERITS);

/** For the second hyphen in a row, the third, and any further. */
const LADDER_DEMERITS = [0, 0, 110 ** 2, 900 ** 2, 5000 ** 2];
const DIVIDED_LAST_WORD = 600 ** 2;
const RUNT_DEMERITS = 260 ** 2;
const CONTRAST_DEMERITS = 30 ** 2;

/** Rounding in the running sums must not reject a line that fits exactly. */
export const EPSILON = 1e-4;

/** No line holds as many breaks, unless they have no width. It keeps the search linear even then. */
const MOST_ACTIVE = 600;

/** The breaks that end each line, or nothing when the pass tolerates no way to the end. */
export function chooseBreaks(
  points: readonly Breakpoint[],
  shape: Shape,
  pass: Pass,
): Breakpoint[] | undefined {
  const [origin] = points;
  if (!origin) return undefined;
  const { tolerance, slack, looseness } = pass;
  const { justify, balance, size } = shape;
  const steadyFrom = looseness === 0 ? shape.steadyFrom : Infinity;
  const start = { point: origin, previous: undefined, lines: 0, demerits: 0, ratio: 0, ladder: 0 };
  const paths: Path[] = [{ ...start, room: shape.width(0, true) }];
  // The paths before `oldest` end too far back to start a line that reaches the current point.
  let oldest = 0;

  for (let index = 1; index < points.length; index++) {
    const point = points[index] as Breakpoint;
    const { kind } = point;
    const forced = kind === Break.forced;
    const count = paths.length;
    if (oldest === count) return undefined;

    for (let from = oldest; from < count; from++) {
      const path = paths[from] as Path;
      const width = point.endWidth - path.point.startWidth;
      const spare = path.room - width;
      const shrink = justify ? point.endShrink - path.point.startShrink : 0;
      let ratio = 0;
      if (spare < -EPSILON && spare + shrink < -EPSILON) {
        // A hyphen can make a line too long that the whole word would fit; nothing makes up for a further em.
        const hopeless = spare + shrink < -size || count - from > MOST_ACTIVE;
        const lastChance = tolerance === Infinity && from === count - 1 && paths.length === count;
        if (hopeless && from === oldest && !lastChance) oldest++;
        if (!lastChance) continue;
        ratio = -OVERFULL_RATIO;
      } else if (spare < -EPSILON) {
        ratio = spare / shrink;
      } else if (spare > EPSILON && (!forced || balance)) {
        const stretch = justify ? Math.max(0, point.endStretch - path.point.startStretch) : 0;
        ratio = spare / (stretch + slack);
        if (ratio > tolerance) {
          // Later paths leave shorter lines still, once all lines are equally wide.
          if (path.lines >= shape.steadyFrom && path.point.kind !== Break.forced) break;
          continue;
        }
      }

      const ladder = addsHyphen(kind) || kind === Break.compound ? path.ladder + 1 : 0;
      let demerits = path.demerits + lineDemerits(ratio, kind, ladder);
      if (justify && path.lines > 0) demerits += CONTRAST_DEMERITS * (ratio - path.ratio) ** 2;
      if (forced && path.point.kind !== Break.forced) {
        if (addsHyphen(path.point.kind)) demerits += DIVIDED_LAST_WORD;
        if (width < shape.runt) demerits += RUNT_DEMERITS;
      }

      // Paths to one point compete, unless their numbers of lines still matter.
      const lines = path.lines + 1;
      let rival = count;
      while (
        rival < paths.length &&
        Math.min((paths[rival] as Path).lines, steadyFrom) !== Math.min(lines, steadyFrom)
      )
        rival++;
      if (demerits < (paths[rival]?.demerits ?? Infinity)) {
        paths[rival] = {
          point,
          previous: path,
          lines,
          demerits,
          ratio,
          ladder,
          room: shape.width(lines, forced),
        };
      }
    }
    oldest = forced ? count : Math.max(oldest, count - MOST_ACTIVE);
  }
  return breaksOf(bestOf(paths.slice(oldest), looseness));
}

/** Stands for the ratio of a line that holds one thing wider than itself. */
const OVERFULL_RATIO = 100;

function lineDemerits(ratio: number, kind: number, ladder: number): number {
  const cost = LINE_PENALTY + 100 * Math.abs(ratio * ratio * ratio);
  return (
    cost * cost +
    (DEMERITS_BY_KIND[kind] ?? 0) +
    (LADDER_DEMERITS[Math.min(ladder, LADDER_DEMERITS.length - 1)] ?? 0)
  );
}

/** The most that another number of lines may cost beyond the best: a few lines that are plainly, not badly, loose. */
const LOOSENESS_DEMERITS = 240 ** 2;

function bestOf(ends: Path[], looseness: number): Path | undefined {
  const [best] = ends.sort((a, b) => a.demerits - b.demerits);
  if (!best) return undefined;
  const other = ends.find(({ lines }) => lines === best.lines + looseness);
  return other && other.demerits - best.demerits <= LOOSENESS_DEMERITS ? other : best;
}

function breaksOf(end: Path | undefined): Breakpoint[] | undefined {
  const breaks: Breakpoint[] = [];
  for (let path = end; path?.previous; path = path.previous) breaks.push(path.point);
  return end && breaks.reverse();
}
