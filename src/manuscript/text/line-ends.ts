// To Markdown the end of a line is a space. These tell where the author plainly meant more by it.
import { endsSentence } from './prose.js';

/** The values of `line-breaks`, and two guesses under which only some lines break: those of verse, or all short ones. */
export type LineEndRule = 'space' | 'break' | 'paragraph' | 'verse' | 'short-lines';

const WIDE = /[\u3000-\u9FFF\uFF01-\uFF60]/g;

/** A line's length in an editor, where a character of Chinese or Japanese is as wide as two letters. */
export function columnsOf(line: string): number {
  return line.length + (line.match(WIDE)?.length ?? 0);
}

const LONG_PARAGRAPH = 200;
const FEWEST_LONG_PARAGRAPHS = 5;

/** Whether an author types each paragraph on one line, so that no line ends merely because it was full. */
export function isUnwrapped(text: string): boolean {
  const long = text.split('\n\n').filter(({ length }) => length > LONG_PARAGRAPH);
  const whole = long.filter((paragraph) => !paragraph.trim().includes('\n'));
  return whole.length >= FEWEST_LONG_PARAGRAPHS && whole.length > long.length / 2;
}

const LONGEST_LINE = 80;
/** Prose is wrapped wider than this. */
const USUAL_VERSE = 55;
const FEWEST_VERSES = 4;

/** Whether lines are short enough to be those of a poem, an address or a signature. */
export function areShort(lines: readonly string[]): boolean {
  return lines.every((line) => line.length <= LONGEST_LINE && columnsOf(line) <= LONGEST_LINE);
}

/** Whether lines could be a stanza: they are short, and each has a capital. */
export function mayBeVerse(lines: readonly string[]): boolean {
  return (
    lines.length > 1 &&
    areShort(lines) &&
    lines.join('').length <= lines.length * USUAL_VERSE &&
    lines.every((line) => /^[\s\p{P}]*\p{Lu}/u.test(line))
  );
}

/** Whether lines are verse by their look alone: each has a capital, though not each is a sentence. */
export function areVerse(lines: readonly string[]): boolean {
  return lines.length >= FEWEST_VERSES && mayBeVerse(lines) && runsOverLines(lines);
}

/** Whether a sentence goes on from one of these lines to the next. */
export function runsOverLines(lines: readonly string[]): boolean {
  return lines.slice(0, -1).some((line) => /[\p{L},;](?: ?(?:—|-{2,3}))?\s*$/u.test(line));
}

/** The narrowest that an editor wraps lines. */
const NARROWEST_WRAP = 60;

/** Whether short lines are prose all the same: each was ended by a word that would not fit, and one in mid-sentence. */
export function looksWrapped(lines: readonly string[]): boolean {
  const width = lines.reduce((most, { length }) => Math.max(most, length), NARROWEST_WRAP);
  const rest = lines.slice(1);
  const full = lines.slice(0, -1);
  // Chinese and Japanese are wrapped between any two characters.
  if (full.every((line) => columnsOf(line) > Math.max(line.length, USUAL_VERSE)))
    return !full.every(endsSentence);
  return (
    rest.every((next, index) => `${lines[index]} ${next.split(' ', 1)[0]}`.length > width - 8) &&
    lines.some(({ length }) => length > USUAL_VERSE) &&
    rest.some((next) => /^\p{Ll}/u.test(next))
  );
}
