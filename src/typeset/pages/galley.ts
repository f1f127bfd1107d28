import type { Id } from '../../book/nodes.js';
import { type Strip, snap } from '../flow/strip.js';

/** A section's strips, arranged so that any page of them can be measured without changing anything. */
export interface Galley {
  body: Strip[];
  /** The strips of all the notes, in the order of their marks. */
  foot: Strip[];
  /** For each count of `foot` strips, how deep they are, with the space above each. */
  footDepth: number[];
  /** For each count of `body` strips, how many of `foot` they call for, and how many must be on their pages. */
  called: number[];
  due: number[];
  /** For each strip of `body`, how deep the text is from its top to the end, or to a break of the author's. */
  remaining: Float64Array;
  /** Where in `body` the floats are. */
  floats: number[];
  height: number;
  leading: number;
}

/** How much of each of a galley's three streams is on earlier pages. `strip` passes floats that still wait. */
export interface Cursor {
  strip: number;
  float: number;
  note: number;
}

export const START: Cursor = { strip: 0, float: 0, note: 0 };

/** A note starts with at least this many lines on the page of its mark. */
const FIRST_LINES = 2;

export function makeGalley(body: Strip[], notes: Map<Id, Strip[]>, height: number, leading: number): Galley {
  const galley: Galley = {
    body,
    foot: [],
    footDepth: [0],
    called: [0],
    due: [0],
    remaining: remainingDepths(body),
    floats: [],
    height,
    leading,
  };
  const waiting = new Map(notes);
  let due = 0;
  let depth = 0;
  body.forEach((strip, index) => {
    if (strip.floats) galley.floats.push(index);
    for (const id of strip.notes ?? []) {
      const strips = waiting.get(id);
      if (!strips) continue;
      waiting.delete(id);
      due = galley.foot.length + Math.min(FIRST_LINES, strips.length);
      for (const each of strips) {
        galley.foot.push(each);
        depth += each.space + each.height;
        galley.footDepth.push(depth);
      }
    }
    galley.called.push(galley.foot.length);
    galley.due.push(due);
  });
  return galley;
}

function remainingDepths(body: readonly Strip[]): Float64Array {
  const depths = new Float64Array(body.length);
  let below = 0;
  for (let index = body.length - 1, strip = body[index]; strip; strip = body[--index]) {
    depths[index] = below + strip.height;
    below = strip.newPage ? 0 : below + strip.height + strip.space;
  }
  return depths;
}

/** The room that the foot's strips from `from` to `to` take, with the line that parts them from the text. */
export function footHeight({ foot, footDepth, leading }: Galley, from: number, to: number): number {
  if (to <= from) return 0;
  return leading + (footDepth[to] ?? 0) - (footDepth[from] ?? 0) - (foot[from]?.space ?? 0);
}

/** Where a strip's top is, when the page is filled to `y` and ends with `previous`. */
export function topOf({ leading }: Galley, strip: Strip, previous: Strip | undefined, y: number): number {
  if (!previous) return 0;
  const top = y + (strip.floats || previous.floats ? Math.max(leading, strip.space) : strip.space);
  return strip.gridAt === undefined ? top : snap(top + strip.gridAt, leading) - strip.gridAt;
}
