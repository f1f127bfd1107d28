import { EPSILON, PENALTY, type Placed, type Strip, type Variant } from '../flow/strip.js';
import { type Cursor, footHeight, type Galley, topOf } from './galley.js';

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
  /** The last line of a paragraph to set a line longer or shorter. */
  varied?: Strip;
}

const COST = {
  /** Times the square of the lines that a page lacks. */
  short: 25,
  /** Times the square of the share of their stretch that spaces use. */
  stretch: 40,
  variant: 70,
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
const WORTH_TRYING = 450;

/** A page as it is after some strip has been added. */
export interface Fill {
  strip: number;
  float: number;
  y: number;
  stretch: number;
  penalty: number;
  /** The last lines of paragraphs, wholly on the page, that could gain a line and lose one. */
  longer?: Strip;
  shorter?: Strip;
}

/**
 * Fills a page from `from`: first the floats that wait, then the text, to one line past what fits.
 * Gives the state after each step, and lists what it places in `placed`.
 */
export function fillPage(
  galley: Galley,
  from: Cursor,
  { until, usable, placed }: { until?: Cursor; usable?: (variant: Variant) => boolean; placed?: Placed[] },
): Fill[] {
  const { body, floats, height, leading, due, called } = galley;
  let previous: Strip | undefined;
  let fill: Fill = { strip: from.strip, float: from.float, y: 0, stretch: 0, penalty: 0 };
  const fills = [fill];
  const fits = (strip: Strip, notes: number) =>
    topOf(galley, strip, previous, fill.y) + strip.height + footHeight(galley, from.note, notes) <=
    height + EPSILON;
  const place = (strip: Strip) => {
    const top = topOf(galley, strip, previous, fill.y);
    placed?.push({ strip, top });
    previous = strip;
    return top + strip.height;
  };

  for (let at = floats[fill.float]; at !== undefined && at < from.strip; at = floats[fill.float]) {
    const strip = body[at];
    if (!strip || fill.float === until?.float || (previous && !fits(strip, called[from.strip] ?? 0))) break;
    fill = { ...fill, float: fill.float + 1, y: place(strip) };
    fills.push(fill);
  }

  for (let index = from.strip; index !== until?.strip && fill.y <= height + EPSILON; index++) {
    const strip = body[index];
    if (!strip || (strip.newPage && index > from.strip)) break;
    let { float, y, stretch, longer, shorter } = fill;
    let penalty = body[index + 1]?.penalty ?? 0;
    if (!strip.floats) {
      if (index === from.strip && strip.header && strip.header.height + strip.height <= height) {
        fill = { ...fill, y: place(strip.header) };
      }
      if (previous) stretch += strip.stretch;
      y = place(strip);
    } else if (floats[float] === index && (!previous || fits(strip, due[index] ?? 0))) {
      float++;
      y = place(strip);
    } else {
      // It waits, so whatever was bound to it is bound to what follows.
      penalty = Math.max(penalty, fill.penalty);
    }
    const { variant } = strip;
    if (variant && index + 1 - variant.lines >= from.strip && usable?.(variant)) {
      if (variant.gain > 0) longer = better(longer, strip);
      else shorter = better(shorter, strip);
    }
    fill = { strip: index + 1, float, y, stretch, penalty, longer, shorter };
    fills.push(fill);
    if (y + footHeight(galley, from.note, due[index + 1] ?? 0) > height + leading) break;
  }
  return fills;
}

/** A longer paragraph hides a change better. */
function better(known: Strip | undefined, strip: Strip): Strip {
  return known && (known.variant?.lines ?? 0) >= (strip.variant?.lines ?? 0) ? known : strip;
}

/** The ways worth trying to end the page that starts at `from`. There is always one, and each consumes something. */
export function cutsFrom(galley: Galley, from: Cursor, usable: (variant: Variant) => boolean): Cut[] {
  const fills = fillPage(galley, from, { usable });
  const cuts: Cut[] = [];
  let best = Number.POSITIVE_INFINITY;
  for (let index = fills.length - 1; index >= 0; index--) {
    const fill = fills[index];
    if (!fill) break;
    const plain = weigh(galley, from, fill);
    if (plain && !plain.free && COST.short * plain.short ** 2 > best + WORTH_TRYING) break;
    const longer =
      fill.longer && plain && plain.short > 0 ? weigh(galley, from, fill, fill.longer) : undefined;
    const shorter = fill.shorter && !plain?.short ? weigh(galley, from, fill, fill.shorter) : undefined;
    for (const cut of [plain, longer, shorter]) {
      if (!cut) continue;
      cuts.push(cut);
      best = Math.min(best, cut.cost);
    }
    if (plain?.free && plain.cost === 0) break;
  }
  return cuts.length > 0
    ? cuts.filter(({ cost }) => cost <= best + WORTH_TRYING)
    : [forced(galley, from, fills)];
}

/** The page that ends at `fill`, with as much of its notes as fits; or nothing when that is not a page. */
function weigh(galley: Galley, from: Cursor, fill: Fill, varied?: Strip): Cut | undefined {
  const { body, foot, floats, height, leading } = galley;
  const y = fill.y + (varied?.variant?.gain ?? 0) * leading;
  const called = galley.called[fill.strip] ?? 0;
  const note = notesThatFit(galley, from.note, called, height - y);
  const moved = fill.strip > from.strip || fill.float > from.float || note > from.note;
  if (!moved || y > height + EPSILON || (fill.strip > from.strip && note < dueOnPage(galley, from, fill))) {
    return undefined;
  }

  const waiting = (floats[fill.float] ?? body.length) < fill.strip;
  const textEnds =
    fill.strip === body.length || (fill.strip > from.strip && body[fill.strip]?.newPage === true);
  const free = textEnds && note === called;
  let cost = (textEnds ? 0 : fill.penalty) + (varied ? COST.variant : 0) + (waiting ? COST.waitingFloat : 0);
  if (note < called) {
    cost += COST.splitNote + (foot[note]?.penalty ?? 0) + COST.carriedLine * Math.min(called - note, 100);
    if (note === from.note) cost += PENALTY.loneLine;
  }
  const to = { strip: fill.strip, float: fill.float, note };
  const slack = height - y - footHeight(galley, from.note, note);
  if (free) {
    const lines = from.strip === 0 || body[from.strip]?.newPage ? height : (height - slack) / leading;
    cost += lines < 2.9 ? COST.scrap : lines < 4.9 ? COST.thin : 0;
    return { to, cost, short: slack / leading, free, stretched: 0, varied };
  }
  if (slack > EPSILON && slack <= fill.stretch) {
    const stretched = slack / fill.stretch;
    return { to, cost: cost + COST.stretch * stretched ** 2, short: 0, free, stretched, varied };
  }
  // Notes stand at the very foot, so such a page is level, and the space above them takes up to a line unseen.
  const lines = Math.round((slack / leading) * 4) / 4;
  if (note > from.note) {
    return {
      to,
      cost: cost + 2 * COST.short * Math.max(0, lines - 1) ** 2,
      short: 0,
      free,
      stretched: 0,
      varied,
    };
  }
  return { to, cost: cost + COST.short * lines ** 2, short: lines, free, stretched: 0, varied };
}

/** How many of the foot's strips must be set by the end of this page: none, unless it has a mark. */
function dueOnPage({ due }: Galley, from: Cursor, fill: Fill): number {
  const now = due[fill.strip] ?? 0;
  return now > (due[from.strip] ?? 0) ? now : 0;
}

function notesThatFit(galley: Galley, from: number, called: number, room: number): number {
  let to = from;
  while (to < called && footHeight(galley, from, to + 1) <= room + EPSILON) to++;
  return to;
}

/** When nothing fits: the next piece of a note alone, or else the next strip with what fits of its notes. */
function forced(galley: Galley, from: Cursor, fills: Fill[]): Cut {
  const cut = { cost: PENALTY.keep, short: 0, free: true, stretched: 0 };
  const fill = fills[1];
  if (!fill || from.note < (galley.called[from.strip] ?? 0))
    return { ...cut, to: { ...from, note: from.note + 1 } };
  const note = notesThatFit(galley, from.note, galley.called[fill.strip] ?? 0, galley.height - fill.y);
  return { ...cut, to: { strip: fill.strip, float: fill.float, note } };
}
