import { EPSILON, type Placed, type Strip } from '../flow/strip.js';
import { type Cursor, footHeight, type Galley, topOf } from './galley.js';

/** A page as it is after some strip has been added. */
export interface Fill {
  strip: number;
  float: number;
  y: number;
  stretch: number;
  /** For ending the page here. */
  penalty: number;
  /** The first of the strips on it whose space may most cheaply change by a line. */
  elastic?: Strip;
}

/** The text does not run on past more floats than this. */
const MOST_WAITING = 3;

/**
 * Fills a page from `from`: first the floats that wait, then the text, up to `until` or else to a line past what fits.
 * Gives the state before the first step and after each, and lists what it places in `placed`.
 */
export function fillPage(galley: Galley, from: Cursor, until?: Cursor, placed?: Placed[]): Fill[] {
  const { body, floats, height, leading, due, called } = galley;
  let { float } = from;
  let y = 0;
  let stretch = 0;
  let penalty = 0;
  let elastic: Strip | undefined;
  let previous: Strip | undefined;
  const fills: Fill[] = [];
  const record = (strip: number) => fills.push({ strip, float, y, stretch, penalty, elastic });
  const fits = (strip: Strip, notes = 0) =>
    !previous ||
    topOf(galley, strip, previous, y) + strip.height + footHeight(galley, from.note, notes) <=
      height + EPSILON;
  const waitBefore = (index: number, count: number) => (floats[float + count - 1] ?? index) < index;
  const place = (strip: Strip) => {
    const top = topOf(galley, strip, previous, y);
    placed?.push({ strip, top });
    previous = strip;
    y = top + strip.height;
  };

  record(from.strip);
  for (
    let at = floats[float];
    at !== undefined && at < from.strip && float !== until?.float;
    at = floats[float]
  ) {
    const strip = body[at];
    if (!strip || !fits(strip, called[from.strip])) break;
    place(strip);
    float++;
    record(from.strip);
  }

  for (let index = from.strip; index !== until?.strip; index++) {
    const strip = body[index];
    if (!strip || (strip.newPage && index > from.strip)) break;
    if (strip.floats ? waitBefore(index, MOST_WAITING) : strip.followsFloats && waitBefore(index, 1)) break;
    const before = penalty;
    penalty = body[index + 1]?.penalty ?? 0;
    if (!strip.floats) {
      const { header } = strip;
      if (index === from.strip && header && header.height + strip.height <= height) place(header);
      if (previous) stretch += strip.stretch;
      if (previous && strip.elastic && strip.elastic < (elastic?.elastic ?? Infinity)) elastic = strip;
      place(strip);
    } else if (floats[float] === index && fits(strip, due[index])) {
      place(strip);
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
