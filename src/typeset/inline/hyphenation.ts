import { loadPatterns, type Minimums, minimumsOf, type Patterns, patternFile } from './patterns.js';

/** The offsets at which a word of letters may be divided. */
export type Hyphenator = (word: string) => readonly number[];

/** By language tag, as the book spells it. A language without patterns is absent. */
export type Hyphenation = ReadonlyMap<string, Hyphenator>;

/** More than the vocabulary of a long novel. A full cache is emptied. */
const MOST_WORDS = 60_000;

/** Nothing longer is a word. */
export const LONGEST_WORD = 80;

const MARK = /\p{M}/u;
const NOWHERE: readonly number[] = [];

export async function loadHyphenation(languages: Iterable<string>): Promise<Hyphenation> {
  const hyphenation = new Map<string, Hyphenator>();
  for (const lang of languages) {
    const file = patternFile(lang);
    if (file) hyphenation.set(lang, hyphenator(await loadPatterns(file), minimumsOf(file)));
  }
  return hyphenation;
}

function hyphenator(patterns: Patterns, [before, after]: Minimums): Hyphenator {
  const exceptions = new Map(Object.entries(patterns[2] ?? {}));
  const known = new Map<string, readonly number[]>();

  function divide(word: string): readonly number[] {
    // The one capital whose lower case is longer than itself would shift every offset.
    const lower = word.replaceAll('İ', 'i').toLowerCase();
    const points = exceptions.get(lower) ?? oddLevels(lower, patterns);
    const hasMarks = MARK.test(word);
    const allowed = points.filter(
      (at) => at >= before && at <= word.length - after && !(hasMarks && MARK.test(word.charAt(at))),
    );
    return allowed.length > 0 ? allowed : NOWHERE;
  }

  return (word) => {
    let points = known.get(word);
    if (!points) {
      points = word.length > LONGEST_WORD ? NOWHERE : divide(word);
      if (known.size >= MOST_WORDS) known.clear();
      known.set(word, points);
    }
    return points;
  };
}

const highest = new Uint8Array(2 * LONGEST_WORD);

/**
 * Liang's method: every pattern that matches votes a level between letters, and a break needs the highest to be odd.
 * The package's own function reads running text and returns a new string, which takes several times as long.
 */
function oddLevels(word: string, [levels, trie]: Patterns): number[] {
  const letters = `.${word}.`;
  highest.fill(0);
  for (let start = 0; start <= word.length; start++) {
    // The levels of a pattern that begins with the dot are counted from the letter after it.
    const offset = Math.max(0, start - 1);
    let children: typeof trie | undefined = trie;
    for (let index = start; children && index < letters.length; index++) {
      const node: (typeof trie)[string] | undefined = children[letters.charAt(index)];
      let votes: number[] | undefined;
      if (typeof node === 'number') {
        votes = levels[node];
        children = undefined;
      } else if (Array.isArray(node)) {
        votes = levels[node[1]];
        children = node[0];
      } else {
        children = node;
      }
      for (let place = 0; votes && place < votes.length; place++) {
        highest[offset + place] = Math.max(highest[offset + place] ?? 0, votes[place] ?? 0);
      }
    }
  }
  const points: number[] = [];
  for (let at = 1; at < word.length; at++) if ((highest[at] ?? 0) % 2 === 1) points.push(at);
  return points;
}
