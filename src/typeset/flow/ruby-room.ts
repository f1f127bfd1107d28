// Room for ruby where the leading has too little, found without leaving a line of the grid empty.
import type { Line } from '../inline/line.js';
import type { Flow } from './flow.js';
import { type FlowScope, onGrid } from './scope.js';
import { EPSILON, snap } from './vbox.js';

/** In ems: how far the line above reaches below its baseline, and how deep a line's own letters are. */
const DESCENDER = { cased: 0.22, caseless: 0.12 };
const LETTERS = 0.96;

/** In ems: a reading may come this much nearer, since tall letters seldom meet tails. */
const TOLERANCE = 0.06;

/** In ems: how far it may reach into the padding of a box or a cell. */
const EDGE = 0.25;

interface RubyRoom {
  /** What each line gains above it. Such lines are off the grid, but together they fill whole lines of it. */
  extra: number;
  /** How far each line's text stands below its usual place. */
  shifts: number[];
}

/**
 * A line with ruby and the one above it move a little apart, into the white of their neighbours. Where readings are
 * too many for that, all the paragraph's lines part evenly. `baseline` is the usual one, from a line's top.
 */
export function makeRubyRoom(
  flow: Flow,
  scope: FlowScope,
  lines: readonly Line[],
  baseline: number,
): RubyRoom {
  const { leading, text, house } = scope;
  const tails = text.size * DESCENDER[house.script.cased ? 'cased' : 'caseless'];
  const before = flow.vboxes.at(-1);
  const lineBefore = before && before.baseline > 0 ? before : undefined;
  const clearAbove =
    baseline + flow.space + (lineBefore ? lineBefore.height - lineBefore.baseline - tails : text.size * EDGE);
  const needs = lines.map(({ rubyTop = 0 }, index) => {
    const need = rubyTop - (index === 0 ? clearAbove : leading - tails);
    return need > text.size * TOLERANCE ? need : 0;
  });
  const white = leading - text.size * LETTERS;
  const mayLift = lineBefore && Math.abs(lineBefore.baseline - baseline) < EPSILON;
  const shifts = needs.map((need, index) => (index === 0 && !mayLift ? need : need / 2));
  const lifts = needs.map((need, index) => need - (shifts[index] ?? 0));
  const isCrowded = shifts.some(
    (shift, index) => (shift > 0 && needs[index + 1]) || shift + (lifts[index + 2] ?? 0) > white,
  );
  if (isCrowded) {
    const depth = lines.length * (leading + Math.max(...needs));
    return { extra: (onGrid(scope) ? snap(depth, leading) : depth) / lines.length - leading, shifts: [] };
  }
  if (lineBefore) lineBefore.baseline -= lifts[0] ?? 0;
  return { extra: 0, shifts: shifts.map((shift, index) => shift - (lifts[index + 1] ?? 0)) };
}
