import { depthOf, type Placed, type Strip, stack } from '../flow/strip.js';
import { START, type Trials } from './breaks.js';
import { type Cut, fillPage } from './cuts.js';
import { type Cursor, type Galley, topOf } from './galley.js';

/** The strips of a page, each at its place in the text block. */
export interface Composed {
  body: Placed[];
  foot: Placed[];
  /** Whether the foot starts inside a note from the page before. */
  continued: boolean;
  /** The strip with a mark whose note could not start on this page. */
  parted?: Strip;
}

export function composePages(galley: Galley, cuts: readonly Cut[], trials: Trials): Composed[] {
  return cuts.map((cut, index) => {
    const from = cuts[index - 1]?.to ?? START;
    const body = composeBody(galley, from, cut, trials);
    const notes = stack(galley.foot.slice(from.note, cut.to.note));
    // Notes stand at the foot, unless they are all that is left of the section.
    const top = body.length === 0 && cut.free ? galley.leading : galley.height - depthOf(notes);
    const due = galley.due[cut.to.strip] ?? 0;
    const parted = due > (galley.due[from.strip] ?? 0) && cut.to.note < due;
    return {
      body,
      foot: notes.map(({ strip, top: y }) => ({ strip, top: Math.max(0, top) + y })),
      continued: from.note < (galley.called[from.strip] ?? 0),
      parted: parted ? galley.body[cut.to.strip - 1] : undefined,
    };
  });
}

function composeBody(galley: Galley, from: Cursor, cut: Cut, trials: Trials): Placed[] {
  const placed: Placed[] = [];
  fillPage(galley, from, { until: cut.to, placed });
  const strips = placed.map(({ strip }) => strip);
  const variant = cut.varied?.variant;
  const again = variant && trials.get(variant);
  if (cut.varied && variant && again) {
    const first = strips.indexOf(cut.varied) + 1 - variant.lines;
    const [head, ...rest] = again;
    const old = strips[first];
    if (head && old) {
      // The first line carries the paragraph's space, and the destinations of the blocks that it opens.
      const destinations = old.items.filter(
        (item) => item.kind === 'destination' && item.y === -old.baseline,
      );
      const items = destinations.length > 0 ? [...destinations, ...head.items] : head.items;
      strips.splice(first, variant.lines, { ...head, space: old.space, items }, ...rest);
    }
  }
  let y = 0;
  return strips.map((strip, index) => {
    const stretch = index > 0 && !strip.floats ? strip.stretch * cut.stretched : 0;
    const top = topOf(galley, strip, strips[index - 1], y) + stretch;
    y = top + strip.height;
    return { strip, top };
  });
}
