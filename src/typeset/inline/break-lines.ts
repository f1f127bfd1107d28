import { type Breakpoint, findBreakpoints } from './breakpoints.js';
import { chooseBreaks, EPSILON, type Shape } from './knuth-plass.js';
import type { InlineContext, ParagraphStyle } from './line.js';
import { Break, findOpportunities, markHyphens, markLastResorts } from './opportunities.js';
import type { Piece } from './pieces.js';
import { LINE_BREAK, type Prose } from './prose.js';

export type LineEnd = Pick<Breakpoint, 'at' | 'kind'>;

/** How far a line may stretch without hyphens, and with them, in multiples of its stretch. */
const PLAIN_TOLERANCE = 0.8;
const TOLERANCE = 2.2;

/** In ems: what a ragged line may lack at little cost, and what a justified one is credited with when all else fails. */
const RAGGED_SLACK = 3.5;
const EMERGENCY_SLACK = 1.5;

/** A justified paragraph of more lines hardly ever does without hyphens, so the attempt is saved. */
const FEW_LINES = 4;

/** Keeping a path for every number of lines takes time by the square of the length. */
const MOST_POINTS_TO_LOOSEN = 2000;

/** Where each line ends. The passes allow more and more, and the last cannot fail. */
export function breakLines(
  prose: Prose,
  pieces: readonly Piece[],
  shape: Shape,
  style: ParagraphStyle,
  { fonts, hyphenation }: InlineContext,
): LineEnd[] {
  const { text } = prose;
  const { justify, balance, size } = shape;
  let natural = 0;
  for (const { width, glue } of pieces) natural += width + glue.width;
  const oneLine = [{ at: text.length, kind: Break.forced }];
  if (pieces.length === 0 || (natural <= shape.width(0, true) + EPSILON && !text.includes(LINE_BREAK)))
    return oneLine;

  const literal: [number, number][] = [];
  const breaks = findOpportunities(prose, style.lang, literal);
  const measure = () => findBreakpoints(text, pieces, breaks, justify, fonts);
  const slack = balance ? style.width / 2 : justify ? 0 : RAGGED_SLACK * size;
  const choose = (points: Breakpoint[], tolerance: number, credit = slack) => {
    const looseness = points.length <= MOST_POINTS_TO_LOOSEN ? (style.looseness ?? 0) : 0;
    return chooseBreaks(points, shape, { tolerance, slack: credit, looseness });
  };

  if (style.hyphenate) {
    const worthTrying = !style.looseness && (!justify || natural < FEW_LINES * style.width);
    const plain = worthTrying ? choose(measure(), balance ? TOLERANCE : PLAIN_TOLERANCE) : undefined;
    if (plain) return plain;
    markHyphens(prose, literal, hyphenation, breaks);
  }
  let points = measure();
  const fair = balance ? undefined : choose(points, TOLERANCE);
  if (fair) return fair;

  const narrowest = Math.min(shape.width(0, true), shape.width(1, false));
  if (!style.hyphenate && tooWide(points, narrowest).length > 0) {
    // Even where hyphens are unwanted, one is better than a word cut anywhere.
    const hyphenated = breaks.slice();
    markHyphens(prose, literal, hyphenation, hyphenated);
    for (const [start, end] of tooWide(points, narrowest)) breaks.set(hyphenated.subarray(start, end), start);
    points = measure();
  }
  const stretches = tooWide(points, narrowest);
  for (const [start, end] of stretches) markLastResorts(text, start, end, breaks);
  return (
    choose(stretches.length > 0 ? measure() : points, Infinity, slack || EMERGENCY_SLACK * size) ?? oneLine
  );
}

/** The stretches of text between two breaks that no line can hold. */
function tooWide(points: readonly Breakpoint[], width: number): [number, number][] {
  const stretches: [number, number][] = [];
  let previous: Breakpoint | undefined;
  for (const point of points) {
    if (previous && point.endWidth - previous.startWidth > width + EPSILON)
      stretches.push([previous.at, point.at]);
    previous = point;
  }
  return stretches;
}
