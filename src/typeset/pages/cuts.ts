import { EPSILON, PENALTY, type Strip } from '../flow/strip.js';
import { type Fill, fillPage } from './fill.js';
import { type Cursor, footHeight, type Galley } from './galley.js';

/** One way to end a page. */
export interface Cut {
  to: Cursor;
  cost: number;
  /** How many lines above the foot of the text block the page ends. */
  short: number;
  /** It ends where the text does, or where the author asked, so it need not be level with its neighbour. */
  free: boolean;
  /** How much of their stretch the page's spaces use. */
  stretched: number;
  /** The lines that the space above `elastic` gains. */
  gain: number;
  elastic?: Strip;
}

const COST = {
  /** Times the square of the lines that a page lacks. */
  short: 25,
  /** Times the square of the share of their stretch that spaces use. */
  stretch: 40,
  elastic: 110,
  splitNote: 250,
  /** For each line of a note that is left for a later page. */
  carriedLine: 10,
  /** For each page that a float waits. */
  waitingFloat: 120,
  /** A last page of one or two lines, and of three or four. */
  scrap: 3000,
  thin: 120,
};

/** A cut that costs this much more than the page's best is not worth following. */
const WORTH_TRYING = 300;

/** Past this many lines, leaving more of a note costs no more, or a long one would outweigh every other rule. */
const MOST_CARRIED = 100;

/** The ways worth trying to end the page that starts at `from`. There is always one, and each consumes something. */
export function cutsFrom(galley: Galley, from: Cursor): Cut[] {
  const fills = fillPage(galley, from);
  const cuts: Cut[] = [];
  let best = Number.POSITIVE_INFINITY;
  for (let index = fills.length - 1; index >= 0; index--) {
    const fill = fills[index];
    if (!fill) break;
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
  if (cuts.length === 0) return [forced(galley, from, fills)];
  // Any cut may be the one that saves the last page from being a scrap.
  const nearEnd = galley.body.length - (fills.at(-1)?.strip ?? 0) < 3;
  return nearEnd ? cuts : cuts.filter(({ cost }) => cost <= best + WORTH_TRYING);
}

/** The page that ends at `fill`, with as much of its notes as fits; or nothing when that is not a page. */
function weigh(galley: Galley, from: Cursor, fill: Fill, gain: number): Cut | undefined {
  const { body, foot, floats, height, leading } = galley;
  const room = height - fill.y - gain * leading;
  if (room < -EPSILON) return undefined;
  const called = galley.called[fill.strip] ?? 0;
  const note = notesThatFit(galley, from.note, called, room);
  const moved = fill.strip > from.strip || fill.float > from.float || note > from.note;
  if (!moved || note < dueOnPage(galley, from, fill.strip)) return undefined;

  const textEnds =
    fill.strip === body.length || (fill.strip > from.strip && body[fill.strip]?.newPage === true);
  const to = { strip: fill.strip, float: fill.float, note };
  const free = textEnds && note === called;
  const cut: Cut = { to, cost: 0, short: 0, free, stretched: 0, gain, elastic: fill.elastic };
  if (!textEnds) cut.cost += fill.penalty;
  if (gain !== 0) cut.cost += COST.elastic;
  if ((floats[fill.float] ?? body.length) < fill.strip) cut.cost += COST.waitingFloat;
  if (note < called) {
    const breaking = note === from.note ? PENALTY.loneLine : (foot[note]?.penalty ?? 0);
    cut.cost += COST.splitNote + breaking + COST.carriedLine * Math.min(called - note, MOST_CARRIED);
  }

  const slack = room - footHeight(galley, from.note, note);
  const lacking = Math.round((slack / leading) * 4) / 4;
  // Spaces that cannot stretch to the foot may stretch to a whole line above it, which a facing page can match.
  const absorbed =
    slack <= fill.stretch || note > from.note ? slack : ((slack + EPSILON) % leading) - EPSILON;
  if (free) {
    const lines =
      from.strip === 0 || body[from.strip]?.newPage ? height : Math.round((height - slack) / leading);
    cut.cost += lines <= 2 ? COST.scrap : lines <= 4 ? COST.thin : 0;
    cut.short = lacking;
  } else if (absorbed > EPSILON && absorbed <= fill.stretch) {
    cut.stretched = absorbed / fill.stretch;
    cut.short = Math.round((slack - absorbed) / leading);
    cut.cost += COST.stretch * cut.stretched ** 2 + COST.short * cut.short ** 2;
  } else if (note > from.note) {
    // Notes stand at the very foot, so the page is level, and the space above them takes up a line unseen.
    cut.cost += 2 * COST.short * Math.max(0, lacking - 1) ** 2;
  } else {
    cut.short = lacking;
    cut.cost += COST.short * lacking ** 2;
  }
  return cut;
}

/** How many of the foot's strips must be set by the end of a page that reaches `strip`: none, unless it has a mark. */
export function dueOnPage({ due }: Galley, from: Cursor, strip: number): number {
  const now = due[strip] ?? 0;
  return now > (due[from.strip] ?? 0) ? now : 0;
}

function notesThatFit(galley: Galley, from: number, called: number, room: number): number {
  let to = from;
  while (to < called && footHeight(galley, from, to + 1) <= room + EPSILON) to++;
  return to;
}

/** When nothing fits: the next piece of a note alone, or else the next strip with what fits of its notes. */
function forced(galley: Galley, from: Cursor, [, fill]: Fill[]): Cut {
  const cut = { cost: PENALTY.keep, short: 0, free: true, stretched: 0, gain: 0 };
  if (!fill || from.note < (galley.called[from.strip] ?? 0))
    return { ...cut, to: { ...from, note: from.note + 1 } };
  const note = notesThatFit(galley, from.note, galley.called[fill.strip] ?? 0, galley.height - fill.y);
  return { ...cut, to: { strip: fill.strip, float: fill.float, note } };
}
