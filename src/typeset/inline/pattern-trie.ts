import type { Patterns, Trie } from './patterns.js';

export const ROOT = 0;
export const NO_NODE = -1;

/** A power of two. Branches are remembered in a table this size, which is small enough for the processor's cache. */
const REMEMBERED = 1 << 15;
const FIELDS = 3;

/** The trie of a language's patterns, with numbered nodes. A node is looked at when first reached, so a short book pays for few. */
export class PatternTrie {
  readonly #sources: (Trie | undefined)[];
  /** For each node, the levels between the letters of the pattern that ends there. */
  readonly #votes: (readonly number[] | undefined)[] = [undefined];
  readonly #branches = new Map<number, number>();
  /** A node, a character and where they lead. A later pair takes the place of one with the same hash. */
  readonly #recent = new Int32Array(REMEMBERED * FIELDS);

  constructor(
    root: Trie,
    private readonly levels: Patterns[0],
  ) {
    this.#sources = [root];
  }

  branch(node: number, code: number): number {
    const recent = this.#recent;
    const place = ((node * 61 + code) & (REMEMBERED - 1)) * FIELDS;
    if (recent[place] !== node || recent[place + 1] !== code) {
      recent[place] = node;
      recent[place + 1] = code;
      recent[place + 2] = this.#find(node, code);
    }
    return recent[place + 2] as number;
  }

  /** Raises `highest`, from `offset` on, to the levels of the pattern that ends at a node. */
  vote(node: number, highest: Uint8Array, offset: number): void {
    const votes = this.#votes[node];
    if (!votes) return;
    for (let place = 0; place < votes.length; place++) {
      const vote = votes[place] as number;
      if (vote > (highest[offset + place] as number)) highest[offset + place] = vote;
    }
  }

  #find(node: number, code: number): number {
    const child = this.#sources[node]?.[String.fromCharCode(code)];
    if (child === undefined) return NO_NODE;
    const key = node * 0x10000 + code;
    let branch = this.#branches.get(key);
    if (branch === undefined) {
      const pair = Array.isArray(child);
      const level = pair ? child[1] : typeof child === 'number' ? child : undefined;
      this.#votes.push(level === undefined ? undefined : this.levels[level]);
      branch = this.#sources.push(pair ? child[0] : typeof child === 'number' ? undefined : child) - 1;
      this.#branches.set(key, branch);
    }
    return branch;
  }
}
