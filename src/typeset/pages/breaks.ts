import type { Strip, Variant } from '../flow/strip.js';
import { type Cut, cutsFrom } from './cuts.js';
import type { Cursor, Galley } from './galley.js';

export type Side = 'recto' | 'verso';

/** The paragraphs that were set again, with their strips, or with nothing where that looked bad. */
export type Trials = Map<Variant, Strip[] | undefined>;

/** A way to fill the pages so far. */
interface Path {
  cost: number;
  cut?: Cut;
  before?: Path;
}

/** What it costs for facing pages to end at different depths. */
const UNEVEN = 400;

/** How many paths are followed from one page to the next, which keeps the time linear. */
const BEAM = 14;

/** How often the search may count on a variant that it has not tried. */
const HOPEFUL_ROUNDS = 5;

export const START: Cursor = { strip: 0, float: 0, note: 0 };

/**
 * The cheapest way found to cut a galley into pages, when its first page is on `side`. Setting a paragraph again
 * is costly, so the search assumes that it will work, tries only those it chose, and searches again if one fails.
 */
export function breakPages(galley: Galley, side: Side, trials: Trials): Cut[] {
  for (let round = 0; round < HOPEFUL_ROUNDS; round++) {
    const cuts = search(galley, side, (variant) => !trials.has(variant) || trials.get(variant) !== undefined);
    const chosen = cuts.flatMap(({ varied }) => varied?.variant ?? []);
    for (const variant of chosen) if (!trials.has(variant)) trials.set(variant, variant.set());
    if (chosen.every((variant) => trials.get(variant))) return cuts;
  }
  return search(galley, side, (variant) => trials.get(variant) !== undefined);
}

/** It ends because every cut consumes something. */
function search(galley: Galley, side: Side, usable: (variant: Variant) => boolean): Cut[] {
  const { body, floats, foot } = galley;
  let best: Path | undefined;
  let paths: Path[] = body.length > 0 ? [{ cost: 0 }] : [];
  for (let recto = side === 'recto'; paths.length > 0; recto = !recto) {
    const next = new Map<string, Path>();
    const known = new Map<string, Cut[]>();
    for (const before of paths) {
      const from = before.cut?.to ?? START;
      const start = keyOf(from);
      const cuts = known.get(start) ?? cutsFrom(galley, from, usable);
      known.set(start, cuts);
      for (const cut of cuts) {
        const cost = before.cost + cut.cost + (recto && isUneven(before.cut, cut) ? UNEVEN : 0);
        if (best && cost >= best.cost) continue;
        const { to } = cut;
        if (to.strip === body.length && to.float === floats.length && to.note === foot.length) {
          best = { cost, cut, before };
          continue;
        }
        // What follows a verso depends on its depth too.
        const key = recto ? keyOf(to) : `${keyOf(to)} ${cut.short}`;
        if (cost < (next.get(key)?.cost ?? Number.POSITIVE_INFINITY)) next.set(key, { cost, cut, before });
      }
    }
    paths = [...next.values()].sort((a, b) => a.cost - b.cost).slice(0, BEAM);
  }
  const cuts: Cut[] = [];
  for (let path = best; path?.cut; path = path.before) cuts.push(path.cut);
  return cuts.reverse();
}

function keyOf({ strip, float, note }: Cursor): string {
  return `${strip} ${float} ${note}`;
}

function isUneven(verso: Cut | undefined, recto: Cut): boolean {
  if (!verso || verso.free) return false;
  return recto.free ? recto.short + 0.25 < verso.short : recto.short !== verso.short;
}
