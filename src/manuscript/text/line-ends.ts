// To Markdown the end of a line is a space. These tell where the author plainly meant more by it.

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
  return lines.every(({ length }) => length <= LONGEST_LINE);
}

/** Whether lines are verse by their look alone: each has a capital, though not each is a sentence. */
export function areVerse(lines: readonly string[]): boolean {
  return (
    lines.length >= FEWEST_VERSES &&
    lines.join('').length <= lines.length * USUAL_VERSE &&
    lines.every((line) => /^[\s\p{P}]*\p{Lu}/u.test(line)) &&
    lines.slice(0, -1).some((line) => /[\p{L},;]\s*$/u.test(line))
  );
}
