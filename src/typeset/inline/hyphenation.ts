import {
  loadPatterns,
  type Minimums,
  minimumsOf,
  type Patterns,
  patternFile,
  type Trie,
} from './patterns.js';

/** The offsets at which a word of letters may be divided. */
type Hyphenator = (word: string) => readonly number[];

/** By language tag, as the book spells it. A language without patterns is absent. */
export type Hyphenation = ReadonlyMap<string, Hyphenator>;

/** More than the vocabulary of a long novel. A full cache is emptied. */
const MOST_WORDS = 60_000;

/** Nothing longer is a word. */
export const LONGEST_WORD = 80;

const MARK = /\p{M}/u;
const FIRST_MARK = 0x300;
const NOWHERE: readonly number[] = [];

export function loadHyphenation(languages: Iterable<string>): Hyphenation {
  const hyphenation = new Map<string, Hyphenator>();
  for (const lang of languages) {
    const file = patternFile(lang);
    if (file) hyphenation.set(lang, hyphenator(loadPatterns(file), minimumsOf(file)));
  }
  return hyphenation;
}

/** A node of the trie of patterns. Its branches are made when first taken, so a short book pays for few. */
interface Node {
  source: Trie | undefined;
  branches: Map<number, Node | null> | undefined;
  /** The levels between the letters of the pattern that ends here. */
  votes: readonly number[];
}

function hyphenator([levels, trie, listed = {}]: Patterns, [before, after]: Minimums): Hyphenator {
  const exceptions = new Map(Object.entries(listed));
  const known = new Map<string, readonly number[]>();
  const root: Node = { source: trie, branches: undefined, votes: NOWHERE };

  function divide(word: string): readonly number[] {
    // The one capital whose lower case is longer than itself would shift every offset.
    const lower = (word.includes('İ') ? word.replaceAll('İ', 'i') : word).toLowerCase();
    const points = exceptions.get(lower) ?? oddLevels(lower, root, levels);
    return points.filter((at) => at >= before && at <= word.length - after && !isMark(word, at));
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

function isMark(word: string, at: number): boolean {
  return word.charCodeAt(at) >= FIRST_MARK && MARK.test(word.charAt(at));
}

function grow(node: Node, code: number, levels: Patterns[0]): Node | null {
  const child = node.source?.[String.fromCharCode(code)];
  const [source, level] = Array.isArray(child)
    ? child
    : typeof child === 'number'
      ? [undefined, child]
      : [child, -1];
  const branch =
    child === undefined ? null : { source, branches: undefined, votes: levels[level] ?? NOWHERE };
  node.branches ??= new Map();
  node.branches.set(code, branch);
  return branch;
}

const DOT = 0x2e;
const highest = new Uint8Array(2 * LONGEST_WORD);

/**
 * Liang's method: every pattern that matches votes a level between letters, and a break needs the highest to be odd.
 * The package's own function reads running text and returns a new string, which takes several times as long.
 */
function oddLevels(word: string, root: Node, levels: Patterns[0]): number[] {
  const { length } = word;
  highest.fill(0);
  // Patterns match the word with a dot at each end.
  for (let start = -1; start < length; start++) {
    const offset = Math.max(0, start);
    let node = root;
    for (let index = start; index <= length && node.source; index++) {
      const code = index < 0 || index === length ? DOT : word.charCodeAt(index);
      let branch = node.branches?.get(code);
      if (branch === undefined) branch = grow(node, code, levels);
      if (branch === null) break;
      node = branch;
      const { votes } = node;
      for (let place = 0; place < votes.length; place++) {
        const vote = votes[place] as number;
        if (vote > (highest[offset + place] as number)) highest[offset + place] = vote;
      }
    }
  }
  const points: number[] = [];
  for (let at = 1; at < length; at++) if ((highest[at] as number) & 1) points.push(at);
  return points;
}
