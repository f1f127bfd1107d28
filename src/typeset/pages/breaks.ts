import { type Cut, cutsFrom } from './cuts.js';
import { type Cursor, type Galley, START } from './galley.js';

export type Side = 'recto' | 'verso';

/** The ways to end the page that starts at each cursor. Unless there is a spread they hold for either side, so two searches share them. */
export type KnownCuts = Map<number | string, Cut[]>;

/** A way to fill the pages so far. */
interface Path {
  cost: number;
  cut?: Cut;
  before?: Path;
}

/** What it costs for facing pages to end at different depths. */
const UNEVEN = 650;

/** How many paths are followed from one page to the next, and how much dearer than the best. It keeps time linear. */
const BEAM = { paths: 10, cost: 450 };

/**
 * The cheapest way found to cut a galley into pages, when its first page is on `side`.
 * It ends because every cut consumes something.
 */
export function breakPages(galley: Galley, side: Side, known: KnownCuts): Cut[] {
  const { body, floats, foot } = galley;
  let best: Path | undefined;
  let paths: Path[] = [{ cost: 0 }];
  for (let recto = side === 'recto'; paths.length > 0; recto = !recto) {
    const next: Required<Path>[] = [];
    for (const before of paths) {
      const from = before.cut?.to ?? START;
      const sided = galley.hasSpread && recto;
      const key =
        from.float === 0 && from.note === 0 && !sided
          ? from.vbox
          : `${from.vbox} ${from.float} ${from.note} ${sided}`;
      const cuts = known.get(key) ?? cutsFrom(galley, from, sided);
      known.set(key, cuts);
      for (const cut of cuts) {
        const cost =
          before.cost + cut.cost + (recto ? cut.turn + (isUneven(before.cut, cut) ? UNEVEN : 0) : 0);
        const { to } = cut;
        if (best && cost >= best.cost) continue;
        if (to.vbox === body.length && to.float === floats.length && to.note === foot.length) {
          best = { cost, cut, before };
        } else next.push({ cost, cut, before });
      }
    }
    paths = mostPromising(next, recto);
  }
  const cuts: Cut[] = [];
  for (let path = best; path?.cut; path = path.before) cuts.push(path.cut);
  return cuts.reverse();
}

/** The cheapest paths, and only one to each place. What follows a verso depends on its depth too. */
function mostPromising(paths: Required<Path>[], recto: boolean): Path[] {
  const kept: Required<Path>[] = [];
  for (const path of paths.sort((a, b) => a.cost - b.cost)) {
    if (kept.length === BEAM.paths || path.cost > (kept[0] ?? path).cost + BEAM.cost) break;
    const { to, short } = path.cut;
    if (!kept.some(({ cut }) => isSame(cut.to, to) && (recto || cut.short === short))) kept.push(path);
  }
  return kept;
}

function isSame(a: Cursor, b: Cursor): boolean {
  return a.vbox === b.vbox && a.float === b.float && a.note === b.note;
}

function isUneven(verso: Cut | undefined, recto: Cut): boolean {
  if (!verso || verso.free) return false;
  return recto.free ? recto.short + 0.25 < verso.short : recto.short !== verso.short;
}
