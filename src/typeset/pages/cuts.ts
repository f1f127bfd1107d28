import { EPSILON, PENALTY, type VBox } from '../flow/vbox.js';
import { type Fill, fillPage, placeOfFloats } from './fill.js';
import { type Cursor, footHeight, type Galley } from './galley.js';

/** One way to end a page. */
export interface Cut {
  to: Cursor;
  cost: number;
  /** What more it costs on a recto, where the reader must turn the leaf in the middle of a word or the like. */
  turn: number;
  /** How many lines above the foot of the text block the page ends. */
  short: number;
  /** It ends where the text does, or where the author asked, so it need not be level with its neighbour. */
  free: boolean;
  /** How much of their stretch the page's spaces use; below 0 when they shrink. */
  stretched: number;
  /** The lines that the space above `elastic` gains. */
  gain: number;
  elastic?: VBox;
}

const COST = {
  /** Times the square of the lines that a page lacks. */
  short: 25,
  /** Times the square of the share of their stretch that spaces use. */
  stretch: 40,
  turn: 120,
  splitNote: 250,
  /** For each line of a note that is left for a later page. */
  carriedLine: 10,
  /** A page of notes alone, while text waits. */
  noText: 900,
  /** For each page that a float waits. */
  waitingFloat: 120,
  /** A float at the top of the next page, between a line and what it announces. */
  interruption: 3000,
  /** A last page of one or two lines, and of three or four. */
  scrap: 3000,
  thin: 120,
};

/** The share of their stretch by which spaces may shrink. */
const SHRINK = 0.35;

/** A cut that costs this much more than the page's best is not worth following. */
const WORTH_TRYING = 300;

/** Past this many lines, leaving more of a note costs no more, or a long one would outweigh every other rule. */
const MOST_CARRIED = 100;

/**
 * The ways worth trying to end the page that starts at `from`. There is always one, and each consumes something,
 * but for a blank recto before a spread, which the verso after it takes.
 */
export function cutsFrom(galley: Galley, from: Cursor, recto: boolean): Cut[] {
  const half = galley.body[galley.floats[from.float] ?? -1]?.plate?.half;
  const fills = fillPage(galley, from, undefined, undefined, recto);
  const cuts: Cut[] = [];
  let best = Number.POSITIVE_INFINITY;
  for (let index = fills.length - 1; index >= 0; index--) {
    const fill = fills[index];
    // Nothing comes between the halves of a spread.
    if (!fill || (half === 'recto' && fill.float === from.float)) break;
    const plain = weigh(galley, from, fill, 0);
    if (plain && !plain.free && COST.short * plain.short ** 2 > best + WORTH_TRYING) break;
    const { elastic } = fill;
    const longer = elastic && plain?.short && !plain.free ? weigh(galley, from, fill, 1) : undefined;
    const shorter =
      elastic && elastic.space >= 2 * galley.leading ? weigh(galley, from, fill, -1) : undefined;
    for (const cut of [plain, longer, shorter]) {
      if (!cut) continue;
      cuts.push(cut);
      best = Math.min(best, cut.cost);
    }
    if (plain?.free && plain.cost === 0) break;
  }
  if (cuts.length === 0 && recto && half === 'verso')
    return [{ to: from, cost: COST.noText, turn: 0, short: 0, free: true, stretched: 0, gain: 0 }];
  if (cuts.length === 0) return [forced(galley, from, fills)];
  // A changed space is dear, but with a short page it may be the only way to level a spread.
  return cuts.filter(({ cost, gain }) => cost <= best + WORTH_TRYING * (gain === 0 ? 1 : 1.5));
}

/** The page that ends at `fill`, with as much of its notes as fits; or nothing when that is not a page. */
function weigh(galley: Galley, from: Cursor, fill: Fill, gain: number): Cut | undefined {
  const { body, height, leading } = galley;
  const room = height - fill.y - gain * leading;
  const squeezed = room + fill.stretch * SHRINK;
  if (squeezed < -EPSILON) return undefined;
  const called = galley.called[fill.vbox] ?? 0;
  const note = notesThatFit(galley, from.note, called, squeezed);
  const moved = fill.vbox > from.vbox || fill.float > from.float || note > from.note;
  if (!moved || note < dueOnPage(galley, from, fill.vbox)) return undefined;

  const to = { vbox: fill.vbox, float: fill.float, note };
  const textEnds = to.vbox === body.length || (to.vbox > from.vbox && body[to.vbox]?.newPage === true);
  const cost =
    (textEnds ? 0 : fill.penalty) +
    Math.abs(gain) * (fill.elastic?.elastic ?? 0) +
    costOfRest(galley, from, to, textEnds);
  const cut = {
    to,
    cost,
    turn: textEnds ? 0 : Math.min(2 * fill.penalty, COST.turn),
    short: 0,
    free: textEnds && note === called,
    stretched: 0,
    gain,
    elastic: fill.elastic,
  };
  takeUpSlack(
    cut,
    (room - footHeight(galley, from.note, note)) / leading,
    fill.stretch / leading,
    note > from.note,
  );
  return cut;
}

/** What a page leaves undone: floats that wait, the rest of a note, and too little for a last page. */
function costOfRest(galley: Galley, from: Cursor, to: Cursor, textEnds: boolean): number {
  const { body, foot, floats, remaining, leading } = galley;
  const called = galley.called[to.vbox] ?? 0;
  let cost = !textEnds && to.vbox === from.vbox && to.float === from.float ? COST.noText : 0;
  if (to.note < called) {
    const breaking = to.note === from.note ? PENALTY.loneLine : (foot[to.note]?.penalty ?? 0);
    cost += COST.splitNote + breaking + COST.carriedLine * Math.min(called - to.note, MOST_CARRIED);
  }
  if ((floats[to.float] ?? body.length) < to.vbox) {
    const interrupts = !textEnds && body[placeOfFloats(galley, to)]?.announced;
    return cost + COST.waitingFloat + (interrupts ? COST.interruption : 0);
  }
  if (textEnds && to.note === called) return cost;
  const rest = (textEnds ? 0 : (remaining[to.vbox] ?? 0)) + footHeight(galley, to.note, called);
  const lines = Math.floor(rest / leading + 0.25);
  return cost + (lines <= 2 ? COST.scrap : lines <= 4 ? COST.thin : 0);
}

/** Settles how a page with `slack` lines to spare, and spaces that can stretch by `stretch` lines, meets its foot. */
function takeUpSlack(cut: Cut, slack: number, stretch: number, hasNotes: boolean): void {
  const tolerance = EPSILON / 10;
  // Spaces that cannot stretch to the foot may stretch to a whole line above it, which a facing page can match.
  const short = slack <= stretch || hasNotes ? 0 : Math.floor(slack + tolerance);
  const absorbed = slack - short;
  const lacking = Math.round(slack * 4) / 4;
  if (stretch > 0 && (slack < 0 || (!cut.free && absorbed > tolerance && absorbed <= stretch))) {
    cut.stretched = absorbed / stretch;
    cut.short = short;
    cut.cost +=
      COST.stretch * (slack < 0 ? cut.stretched / SHRINK : cut.stretched) ** 2 + COST.short * short ** 2;
  } else if (hasNotes && !cut.free) {
    // Notes stand at the very foot, so the page is level, and the space above them takes up a line unseen.
    cut.cost += 2 * COST.short * Math.max(0, lacking - 1) ** 2;
  } else {
    cut.short = lacking;
    if (!cut.free) cut.cost += COST.short * lacking ** 2;
  }
}

/** How many of the foot's vboxes must be set by the end of a page that reaches `vbox`: none, unless it has a mark. */
export function dueOnPage({ due }: Galley, from: Cursor, vbox: number): number {
  const now = due[vbox] ?? 0;
  return now > (due[from.vbox] ?? 0) ? now : 0;
}

function notesThatFit(galley: Galley, from: number, called: number, room: number): number {
  let to = from;
  while (to < called && footHeight(galley, from, to + 1) <= room + EPSILON) to++;
  return to;
}

/** When nothing fits: the next piece of a note alone, or else the next vbox with what fits of its notes. */
function forced(galley: Galley, from: Cursor, [, fill]: Fill[]): Cut {
  const cut = { cost: PENALTY.keep, turn: 0, short: 0, free: true, stretched: 0, gain: 0 };
  if (!fill || from.note < (galley.called[from.vbox] ?? 0))
    return { ...cut, to: { ...from, note: from.note + 1 } };
  const note = notesThatFit(galley, from.note, galley.called[fill.vbox] ?? 0, galley.height - fill.y);
  return { ...cut, to: { vbox: fill.vbox, float: fill.float, note } };
}
