import { bundledFace } from './bundled.js';
import { type BundledName, isBundled } from './bundled-files.js';
import { type GlyphInk, WIDEST_KERN } from './face.js';
import type { Shaping, Typeface } from './typeface.js';

/**
 * Latin, Greek and Cyrillic letters and their punctuation. Not the space, combining marks, the soft hyphen,
 * the middle dot, which Catalan joins to the letters on both sides, or Greek capitals whose accent stands before them.
 */
const PLAIN = /[!-~¡-¬®-¶¸-ɏΐ-ҁҊ-ԯ‐-‧]/;
const END_OF_LETTERS = 0x530;
const PUNCTUATION = { start: 0x2010, end: 0x2028 };

/** Each plain character has a slot in the tables of a kerning cache. */
export const SLOTS = END_OF_LETTERS + PUNCTUATION.end - PUNCTUATION.start;
/** The slot of what follows the last letter of a word, which is that of the space. */
export const WORD_END = 0x20;
const LINE_FEED = 0x0a;
const NOT_PLAIN = 0;

const REFUSED = -1;

function punctuationSlot(code: number): number {
  return code >= PUNCTUATION.start && code < PUNCTUATION.end
    ? code - PUNCTUATION.start + END_OF_LETTERS
    : NOT_PLAIN;
}

export function characterIn(slot: number): string {
  return String.fromCharCode(slot < END_OF_LETTERS ? slot : slot - END_OF_LETTERS + PUNCTUATION.start);
}

/** Strings have so many inner forms that looking a method up on each one costs more than calling it. */
const { charCodeAt } = String.prototype;

/** The slot of the character at `index`, in words that stop at `end`. A source line's end is a space. */
export function slotAt(text: string, index: number, end: number): number {
  const code = index < end ? charCodeAt.call(text, index) : WORD_END;
  return code === LINE_FEED ? WORD_END : code < END_OF_LETTERS ? code : punctuationSlot(code);
}

/**
 * Sets plain words from what HarfBuzz makes of each pair of characters. A novel has tens of thousands of words but
 * only some two thousand pairs, which stay in the processor's cache as a table of words does not.
 *
 * It is right only for a face whose longer rules all begin with a pair that changes, as `ffi` does. A test holds that
 * for the bundled faces, and no other face is set in this way. A word that mixes scripts may differ, for the better:
 * each letter keeps the rules of its own script.
 */
export class KerningCache {
  readonly face: Typeface;
  /** Where the word that was last scanned ends. */
  scanned = 0;
  readonly #glyphs = new Uint16Array(SLOTS);
  /** For each slot, its advance before each other slot, in font units. 0 until it is known. */
  readonly #advances = new Array<Int16Array | undefined>(SLOTS).fill(undefined);

  constructor(
    /** An object, since one is serialised once however many phrases hold it, and a string each time. */
    readonly id: { key: string },
    readonly name: BundledName,
    readonly shaping: Shaping,
  ) {
    this.face = bundledFace(name);
  }

  /** The width of a word in ems. Nothing for a word that HarfBuzz must shape whole. */
  measure(word: string): number | undefined {
    const units = this.scan(word, 0, word.length);
    return units > 0 && this.scanned === word.length ? units / this.face.unitsPerEm : undefined;
  }

  /**
   * The width in font units of the word from `start` up to a space or to `limit`, whose end it leaves in `scanned`.
   * It is 0 for a word that HarfBuzz must shape whole.
   */
  scan(text: string, start: number, limit: number): number {
    let units = 0;
    let end = start;
    for (let slot = slotAt(text, end, limit); slot !== WORD_END; ) {
      const next = slotAt(text, ++end, limit);
      const advance = this.advance(slot, next);
      if (advance === REFUSED) return 0;
      units += advance;
      slot = next;
    }
    this.scanned = end;
    return units;
  }

  /** In font units. */
  advance(slot: number, next: number): number {
    return this.#advances[slot]?.[next] || this.#measurePair(slot, next);
  }

  /** The width in ems of the letters from `start` to `at`, as they stand in a word that goes on to `end`. */
  widthWithin(text: string, start: number, at: number, end: number): number {
    let width = 0;
    for (let index = start; index < at; index++) {
      width += this.advance(slotAt(text, index, end), slotAt(text, index + 1, end)) / this.face.unitsPerEm;
    }
    return width;
  }

  /** The ink of words with `space` ems between them, as if they were one glyph, and their width. */
  inkOf(text: string, space: number): GlyphInk & { width: number } {
    const em = this.face.unitsPerEm;
    let [left, right, height, depth, width] = [Infinity, -Infinity, -Infinity, -Infinity, 0];
    for (let index = 1, slot = slotAt(text, 0, text.length); index <= text.length; index++) {
      const next = slotAt(text, index, text.length);
      if (slot === WORD_END) width += space;
      else {
        const ink = this.face.ink(this.#glyphs[slot] || this.glyph(slot));
        left = Math.min(left, width + ink.left);
        right = Math.max(right, width + ink.right);
        height = Math.max(height, ink.height);
        depth = Math.max(depth, ink.depth);
        width += this.advance(slot, next) / em;
      }
      slot = next;
    }
    return { left, right, height, depth, width };
  }

  glyph(slot: number): number {
    this.advance(slot, WORD_END);
    return this.#glyphs[slot] as number;
  }

  #measurePair(slot: number, next: number): number {
    const advance = (next === WORD_END ? this.#alone(slot) : this.#kerned(slot, next)) || REFUSED;
    this.#advances[slot] ??= new Int16Array(SLOTS);
    this.#advances[slot][next] = advance;
    return advance;
  }

  #alone(slot: number): number | undefined {
    const character = characterIn(slot);
    const shaped = PLAIN.test(character) ? this.face.shape(character, this.shaping) : undefined;
    if (shaped?.glyphs.length !== 1 || shaped.offsets) return undefined;
    this.#glyphs[slot] = shaped.glyphs[0] as number;
    return Math.round(shaped.width * this.face.unitsPerEm);
  }

  /** Nothing where the two do more than kern. */
  #kerned(slot: number, next: number): number | undefined {
    const first = this.advance(slot, WORD_END);
    const second = this.advance(next, WORD_END);
    if (first === REFUSED || second === REFUSED) return undefined;
    const shaped = this.face.shape(characterIn(slot) + characterIn(next), this.shaping);
    if (shaped?.glyphs.length !== 2 || shaped.offsets) return undefined;
    if (shaped.glyphs[0] !== this.#glyphs[slot] || shaped.glyphs[1] !== this.#glyphs[next]) return undefined;
    const em = this.face.unitsPerEm;
    const advance = Math.round((shaped.advances[0] as number) * em);
    const unmoved = Math.round((shaped.advances[1] as number) * em) === second;
    return unmoved && advance - this.face.advance(this.glyph(slot)) <= WIDEST_KERN * em ? advance : undefined;
  }
}

/** A script's joins depend on more than the next letter. */
const SCRIPT_FACE: BundledName = 'great-vibes';

export function shapesByPairs(id: string): id is BundledName {
  return isBundled(id) && id !== SCRIPT_FACE;
}

/** More than the styles and languages of any book. When there are this many, all are dropped. */
const MOST_CACHES = 200;

/** Cached for the life of the process, so that a warm worker measures each pair once. */
const caches = new Map<string, KerningCache>();

export function kerningCacheOf(name: BundledName, shaping: Shaping): KerningCache {
  return kerningCacheByKey(JSON.stringify([name, shaping]));
}

export function kerningCacheByKey(key: string): KerningCache {
  let kerning = caches.get(key);
  if (!kerning) {
    if (caches.size >= MOST_CACHES) caches.clear();
    kerning = new KerningCache({ key }, ...(JSON.parse(key) as [BundledName, Shaping]));
    caches.set(key, kerning);
  }
  return kerning;
}
