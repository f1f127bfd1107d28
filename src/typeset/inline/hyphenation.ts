import { type ListedWords, listedWords, lowerCase } from '../../book/listed-words.js';
import { soundBritishPoints } from './british.js';
import { NO_NODE, PatternTrie, ROOT } from './pattern-trie.js';
import { loadPatterns, type Minimums, minimumsOf, type Patterns, patternFile } from './patterns.js';

/** The offsets at which a word of letters may be divided. */
type Hyphenator = (word: string) => readonly number[];

/** By language tag, as the book spells it. A language without patterns is absent. `listed` holds in every language. */
export type Hyphenation = ReadonlyMap<string, Hyphenator> & { listed?: ListedWords };

/** Nothing longer is a word. */
export const LONGEST_WORD = 80;

/** About as many as end the lines of a long novel. A full cache is emptied. */
const MOST_WORDS = 20_000;

const MARK = /\p{M}/u;
const FIRST_MARK = 0x300;
const NOWHERE: readonly number[] = [];

/** By file. Kept for the life of the process, as the files themselves are. */
const hyphenators = new Map<string, Hyphenator>();

export function loadHyphenation(languages: Iterable<string>, list?: readonly string[]): Hyphenation {
  const hyphenation = new Map<string, Hyphenator>();
  for (const lang of languages) {
    const file = patternFile(lang);
    if (file) hyphenation.set(lang, hyphenatorOf(file));
  }
  return Object.assign(hyphenation, { listed: listedWords(list) });
}

function hyphenatorOf(file: string): Hyphenator {
  const divide =
    hyphenators.get(file) ??
    hyphenator(loadPatterns(file), minimumsOf(file), file === 'en-gb' ? hyphenatorOf('en-us') : undefined);
  hyphenators.set(file, divide);
  return divide;
}

/** `american` is given with the British patterns, whose points it checks. */
function hyphenator(
  [levels, root, listed = {}]: Patterns,
  [before, after]: Minimums,
  american?: Hyphenator,
): Hyphenator {
  const exceptions = new Map(Object.entries(listed));
  const trie = new PatternTrie(root, levels);
  const known = new Map<string, readonly number[]>();
  const divide: Hyphenator = (word) => {
    const lower = lowerCase(word);
    const exception = exceptions.get(lower);
    const points = (exception ?? oddLevels(lower, trie)).filter(
      (at) => at >= before && at <= word.length - after && !isMark(word, at),
    );
    return american && !exception ? soundBritishPoints(lower, points, american(word)) : points;
  };
  return (word) => {
    if (word.length > LONGEST_WORD) return NOWHERE;
    let points = known.get(word);
    if (!points) {
      if (known.size >= MOST_WORDS) known.clear();
      points = divide(word);
      known.set(word, points);
    }
    return points;
  };
}

function isMark(word: string, at: number): boolean {
  return word.charCodeAt(at) >= FIRST_MARK && MARK.test(word.charAt(at));
}

const DOT = 0x2e;
const highest = new Uint8Array(2 * LONGEST_WORD);

/**
 * Liang's method: every pattern that matches votes a level between letters, and a break needs the highest to be odd.
 * The package's own function reads running text and returns a new string, which takes several times as long.
 */
function oddLevels(word: string, trie: PatternTrie): number[] {
  const { length } = word;
  highest.fill(0);
  // Patterns match the word with a dot at each end.
  for (let start = -1; start < length; start++) {
    for (let index = start, node = ROOT; index <= length; index++) {
      node = trie.branch(node, index < 0 || index === length ? DOT : word.charCodeAt(index));
      if (node === NO_NODE) break;
      trie.vote(node, highest, Math.max(0, start));
    }
  }
  const points: number[] = [];
  for (let at = 1; at < length; at++) if ((highest[at] as number) & 1) points.push(at);
  return points;
}
