import { depthOf, type Placed, stack, type VBox } from '../flow/vbox.js';
import { type Cut, dueOnPage } from './cuts.js';
import { fillPage } from './fill.js';
import { type Cursor, type Galley, START } from './galley.js';

/** The vboxes of a page, each at its place in the text block. */
export interface Composed {
  body: Placed[];
  foot: Placed[];
  /** Whether the foot starts inside a note from the page before. */
  continued: boolean;
  /** The vbox with a mark whose note could not start on this page. */
  parted?: VBox;
}

export function composePages(galley: Galley, cuts: readonly Cut[]): Composed[] {
  return cuts.map((cut, index) => {
    const from = cuts[index - 1]?.to ?? START;
    const body = composeBody(galley, from, cut);
    const foot = stack(galley.foot.slice(from.note, cut.to.note));
    // Notes stand at the foot, unless they are all that is left of the section.
    const sunk = Math.max(0, galley.height - depthOf(foot));
    const top = body.length === 0 && cut.free ? Math.min(sunk, galley.leading) : sunk;
    for (const placed of foot) placed.top += top;
    const parted = cut.to.note < dueOnPage(galley, from, cut.to.vbox);
    return {
      body,
      foot,
      continued: from.note < (galley.called[from.vbox] ?? 0),
      parted: parted ? galley.body[cut.to.vbox - 1] : undefined,
    };
  });
}

function composeBody(galley: Galley, from: Cursor, { to, stretched, elastic, gain }: Cut): Placed[] {
  const body: Placed[] = [];
  fillPage(galley, from, to, body);
  let shift = 0;
  for (const placed of body.slice(1)) {
    const { vbox } = placed;
    if (!vbox.floats) shift += vbox.stretch * stretched + (vbox === elastic ? gain * galley.leading : 0);
    placed.top += shift;
  }
  const top = body.find(({ vbox }) => !vbox.floats);
  return body.map((placed) => (placed.vbox.inkedAtEdge && placed !== top ? withoutInk(placed) : placed));
}

function withoutInk({ vbox, top }: Placed): Placed {
  return { vbox: { ...vbox, items: vbox.items.filter(({ kind }) => kind === 'destination') }, top };
}
