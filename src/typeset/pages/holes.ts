// The hole at the foot of a page that a picture leaves when it moves on with the lines beside it.
import type { Figure } from '../../book/nodes.js';
import { depthOf, PENALTY, stack } from '../flow/vbox.js';
import type { Cut } from './cuts.js';
import { fillPage } from './fill.js';
import { footHeight, type Galley, START } from './galley.js';

/** In lines: any page may run this short. */
const UNSEEN = 2;

/** The first picture that should stand lower in its text, and by how much, for that text to fill the page before. */
export function firstHole(
  galley: Galley,
  cuts: readonly Cut[],
  mayMove: (figure: Figure) => boolean,
): { figure: Figure; depth: number } | undefined {
  const { body, height, leading } = galley;
  for (const [index, { to, free }] of cuts.entries()) {
    if (free) continue;
    // A heading, or the lines that would otherwise stand alone, may have moved on with it.
    let at = to.vbox;
    while (!body[at]?.hangs && (body[at + 1]?.penalty ?? 0) >= PENALTY.unwise) at++;
    const { hangs } = body[at] ?? {};
    if (!hangs || !mayMove(hangs.figure)) continue;
    const from = cuts[index - 1]?.to ?? START;
    const filled = (fillPage(galley, from, to).at(-1)?.y ?? 0) + footHeight(galley, from.note, to.note);
    if (height - filled < (UNSEEN + 0.5) * leading) continue;
    const moved = (body[to.vbox]?.space ?? 0) + depthOf(stack(body.slice(to.vbox, at + 1)));
    const depth = Math.min(height - filled - moved, hangs.spare);
    if (depth >= leading) return { figure: hangs.figure, depth };
  }
  return undefined;
}
