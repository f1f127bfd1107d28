import type { Id } from '../../book/nodes.js';
import type { Font } from '../../fonts/font.js';
import type { Item } from '../items.js';
import type { RunStyle } from './run-style.js';

/** Stands for a line break in `Prose.text`. XML forbids it, so no book's text has one. */
export const LINE_BREAK = '\v';
export const OBJECT = '\ufffc';
/** Stands for a base with its ruby. It is an ideograph, so that lines break around it as they do around one. */
export const RUBY = '\u3013';
const SOFT_HYPHEN = '\u00ad';

/** Something that is not text but stands in a line. Its items are placed from its left edge on the baseline. */
export interface InlineObject {
  width: number;
  ascent: number;
  descent: number;
  /** As in a `Line`. */
  rubyTop?: number;
  items: Item[];
  /** Between two parts of a formula: the space that a break there drops, and its kind of `Break`. */
  breakAfter?: { space: number; kind: number };
}

export interface Run {
  start: number;
  end: number;
  look: RunStyle;
  /** Its bidi embedding level: odd runs read from right to left. */
  level: number;
  object: InlineObject | undefined;
  /** What it is shaped with, once that has been looked up. */
  font: Font | undefined;
}

/** A paragraph as one string, so that breaks and bidi levels are found without regard to where styles change. */
export interface Prose {
  text: string;
  /** They cover the text in order. */
  runs: Run[];
  /** Places to link to, in order. That of a note reference names its note. */
  marks: { at: number; id: Id; note?: Id }[];
  /** Where the author allowed a hyphen. */
  softHyphens: number[];
  /** Where no line may start. */
  joins: number[];
  /** From each `at` on, the text runs in step with the source's plain text from `plain` on. */
  shifts: { at: number; plain: number }[];
  plainLength: number;
}

export function partOf(run: Run, start: number, end: number, level = run.level): Run {
  return { start, end, look: run.look, level, object: run.object, font: undefined };
}

export function emptyProse(): Prose {
  return { text: '', runs: [], marks: [], softHyphens: [], joins: [], shifts: [], plainLength: 0 };
}

/** Adds text that stands for `plainLength` characters of the source. */
export function append(
  prose: Prose,
  text: string,
  look: RunStyle,
  plainLength = text.length,
  object?: InlineObject,
): void {
  const start = prose.text.length;
  const end = start + text.length;
  const last = prose.runs.at(-1);
  prose.text += text;
  prose.plainLength += plainLength;
  if (plainLength !== text.length) prose.shifts.push({ at: end, plain: prose.plainLength });
  if (text === '') return;
  if (last?.look === look && !last.object && !object) last.end = end;
  else prose.runs.push({ start, end, look, level: 0, object, font: undefined });
}

/** Adds the author's text. Soft hyphens are taken out, so that they part no ligature or kern. */
export function appendText(prose: Prose, text: string, look: RunStyle): void {
  if (!text.includes(SOFT_HYPHEN)) {
    appendCased(prose, text, look);
    return;
  }
  for (const [index, part] of text.split(SOFT_HYPHEN).entries()) {
    if (index > 0) {
      append(prose, '', look, 1);
      prose.softHyphens.push(prose.text.length);
    }
    appendCased(prose, part, look);
  }
}

function appendCased(prose: Prose, text: string, look: RunStyle): void {
  const { letters, font } = look;
  if (!letters) append(prose, text, look);
  else {
    const cased = letters === 'upper' ? text.toLocaleUpperCase(font.lang) : text.toLocaleLowerCase(font.lang);
    append(prose, cased, look, text.length);
  }
}

/** The offset in the source's plain text of a place in the text. */
export function plainOffset({ shifts, plainLength }: Prose, at: number): number {
  let low = 0;
  let high = shifts.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((shifts[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  const shift = shifts[low - 1];
  // Inside text that the source lacks, such as a note's mark, the offset waits for the source to go on.
  return Math.min(shift ? shift.plain + at - shift.at : at, shifts[low]?.plain ?? plainLength);
}
