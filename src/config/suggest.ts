import leven from 'leven';

/** The known word that `word` is most likely a slip for, with at most `slips` letters wrong or swapped. */
export function nearest(
  word: string,
  known: Iterable<string>,
  slips = word.length > 4 ? 2 : 1,
): string | undefined {
  let best: string | undefined;
  let fewest = slips + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const count = slipsBetween(word.toLowerCase(), candidate.toLowerCase());
    if (count < fewest) [best, fewest] = [candidate, count];
  }
  return best;
}

function slipsBetween(typed: string, meant: string): number {
  const edits = leven(typed, meant);
  const letters = (word: string) => [...word].sort().join('');
  return edits === 2 && letters(typed) === letters(meant) ? 1 : edits;
}

export function didYouMean(word: string, known: Iterable<string>): string | undefined {
  const meant = nearest(word, known);
  return meant && `Did you mean "${meant}"?`;
}

/** `a, b or c` */
export function anyOf(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}
