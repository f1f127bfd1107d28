import type { Id } from '../../book/nodes.js';
import { snap, type VBox } from '../flow/vbox.js';

/** A section's vboxes, arranged so that any page of them can be measured without changing anything. */
export interface Galley {
  body: VBox[];
  /** The vboxes of all the notes, in the order of their marks. */
  foot: VBox[];
  /** For each count of `foot` vboxes, how deep they are, with the space above each. */
  footDepth: number[];
  /** For each count of `body` vboxes, how many of `foot` they call for, and how many must be on their pages. */
  called: number[];
  due: number[];
  /** For each vbox of `body`, how deep the text is from its top to the end, or to a break of the author's. */
  remaining: Float64Array;
  /** Where in `body` the floats are. */
  floats: number[];
  /** Whether a float among them must be on a verso. */
  hasSpread: boolean;
  height: number;
  leading: number;
}

/** How much of each of a galley's three streams is on earlier pages. `vbox` passes floats that still wait. */
export interface Cursor {
  vbox: number;
  float: number;
  note: number;
}

export const START: Cursor = { vbox: 0, float: 0, note: 0 };

/** A note starts with at least this many lines on the page of its mark. */
const FIRST_LINES = 2;

export function makeGalley(body: VBox[], notes: Map<Id, VBox[]>, height: number, leading: number): Galley {
  const galley: Galley = {
    body,
    foot: [],
    footDepth: [0],
    called: [0],
    due: [0],
    remaining: remainingDepths(body),
    floats: [],
    hasSpread: body.some(({ plate }) => plate?.half),
    height,
    leading,
  };
  const waiting = new Map(notes);
  let due = 0;
  let depth = 0;
  body.forEach((vbox, index) => {
    if (vbox.floats) galley.floats.push(index);
    for (const id of vbox.notes ?? []) {
      const vboxes = waiting.get(id);
      if (!vboxes) continue;
      waiting.delete(id);
      due = galley.foot.length + Math.min(FIRST_LINES, vboxes.length);
      for (const each of vboxes) {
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

function remainingDepths(body: readonly VBox[]): Float64Array {
  const depths = new Float64Array(body.length);
  let below = 0;
  for (let index = body.length - 1, vbox = body[index]; vbox; vbox = body[--index]) {
    depths[index] = below + vbox.height;
    below = vbox.newPage ? 0 : below + vbox.height + vbox.space;
  }
  return depths;
}

/** The room that the foot's vboxes from `from` to `to` take, with the line that parts them from the text. */
export function footHeight({ foot, footDepth, leading }: Galley, from: number, to: number): number {
  if (to <= from) return 0;
  return leading + (footDepth[to] ?? 0) - (footDepth[from] ?? 0) - (foot[from]?.space ?? 0);
}

/** Where a vbox's top is, when the page is filled to `y` and ends with `previous`. */
export function topOf({ leading }: Galley, vbox: VBox, previous: VBox | undefined, y: number): number {
  if (!previous) return 0;
  const top =
    y +
    (vbox.floats || previous.floats ? Math.max(leading, vbox.space, previous.spaceBelow ?? 0) : vbox.space);
  return vbox.gridAt === undefined ? top : snap(top + vbox.gridAt, leading) - vbox.gridAt;
}
