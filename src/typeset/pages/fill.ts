import { EPSILON, overhangOf, type Placed, type VBox } from '../flow/vbox.js';
import { type Cursor, footHeight, type Galley, topOf } from './galley.js';

/** A page as it is after some vbox has been added. */
export interface Fill {
  vbox: number;
  float: number;
  y: number;
  stretch: number;
  /** For ending the page here. */
  penalty: number;
  /** The first of the vboxes on it whose space may most cheaply change by a line. */
  elastic?: VBox;
}

/** The text does not run on past more floats than this. */
const MOST_WAITING = 3;

/** The vbox above which the floats that wait stand: the page's first, or the first after a theorem that it carries on. */
export function placeOfFloats({ body, floats }: Galley, from: Cursor): number {
  let index = from.vbox;
  const first = floats[from.float] ?? index;
  if (first < index && !body[first]?.plate) while (body[index]?.amidStatement) index++;
  return index;
}

/**
 * Fills a page from `from`: first the floats that wait, then the text, up to `until` or else to a line past what fits.
 * Gives the state before the first step and after each, and lists what it places in `placed`.
 * On a `recto`, a spread waits for the next page.
 */
export function fillPage(
  galley: Galley,
  from: Cursor,
  until?: Cursor,
  placed?: Placed[],
  recto = false,
): Fill[] {
  const { body, floats, height, leading, due, called } = galley;
  let { float } = from;
  let y = 0;
  let stretch = 0;
  let penalty = 0;
  let elastic: VBox | undefined;
  let previous: VBox | undefined;
  const fills: Fill[] = [];
  const record = (vbox: number) =>
    fills.push({ vbox, float, y: y + overhangOf(previous), stretch, penalty, elastic });
  const fits = (vbox: VBox, notes = 0) =>
    !previous ||
    topOf(galley, vbox, previous, y) + vbox.height + footHeight(galley, from.note, notes) <= height + EPSILON;
  const mayFloat = (vbox: VBox) => float !== until?.float && !(recto && vbox.plate?.half === 'verso');
  const waitBefore = (index: number, count: number) => (floats[float + count - 1] ?? index) < index;
  const place = (vbox: VBox) => {
    const top = topOf(galley, vbox, previous, y);
    placed?.push({ vbox, top });
    previous = vbox;
    y = top + vbox.height;
  };

  record(from.vbox);
  const floatsAt = placeOfFloats(galley, from);
  for (let index = from.vbox; ; index++) {
    while (index === floatsAt && waitBefore(index, 1)) {
      const waiting = body[floats[float] ?? -1];
      if (!waiting || !mayFloat(waiting) || !fits(waiting, called[index])) break;
      place(waiting);
      float++;
      record(index);
    }
    const vbox = body[index];
    if (!vbox || index === until?.vbox || (vbox.newPage && index > from.vbox)) break;
    if (vbox.floats ? waitBefore(index, MOST_WAITING) : vbox.followsFloats && waitBefore(index, 1)) break;
    const before = penalty;
    penalty = body[index + 1]?.penalty ?? 0;
    if (!vbox.floats) {
      const { header } = vbox;
      if (index === from.vbox && header && header.height + vbox.height <= height) place(header);
      if (previous) stretch += vbox.stretch;
      if (previous && vbox.elastic && vbox.elastic < (elastic?.elastic ?? Infinity)) elastic = vbox;
      place(vbox);
    } else if (floats[float] === index && mayFloat(vbox) && fits(vbox, due[index])) {
      place(vbox);
      float++;
    } else {
      // It waits, so whatever was bound to it is bound to what follows.
      penalty = Math.max(penalty, before);
    }
    record(index + 1);
    if (y > height + leading) break;
  }
  return fills;
}
