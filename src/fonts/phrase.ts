import type { FaceId, Shaped } from './face.js';
import { type KerningCache, kerningCacheByKey, slotAt, WORD_END } from './kerning-cache.js';

/**
 * Words that a kerning cache sets, with one space between each. It holds only its text, and works out glyphs when asked,
 * so most lines of a book cost one string to hold, cache and paint.
 */
export class Phrase implements Shaped {
  /** Stands for the kerning cache when the phrase is serialised, which leaves private fields out. */
  readonly kerningId: KerningCache['id'];
  readonly #kerning: KerningCache;

  constructor(
    kerning: KerningCache,
    readonly text: string,
    /** The width of each space, in ems. */
    readonly space = 0,
  ) {
    this.#kerning = kerning;
    this.kerningId = kerning.id;
  }

  /** Makes a deserialised phrase a `Phrase` again. Any other word is returned as it is. */
  static restore(word: Shaped): Shaped {
    const { kerningId, text, space } = word as Phrase;
    return kerningId && !(word instanceof Phrase)
      ? new Phrase(kerningCacheByKey(kerningId.key), text, space)
      : word;
  }

  get kerning(): KerningCache {
    return this.#kerning;
  }

  get face(): FaceId {
    return this.kerning.name;
  }

  get glyphs(): number[] {
    const { kerning, text } = this;
    return this.clusters.map((index) => {
      const slot = slotAt(text, index, text.length);
      return slot === WORD_END ? kerning.face.spaceGlyph : kerning.glyph(slot);
    });
  }

  get clusters(): number[] {
    return Array.from(this.text, (_, index) => index);
  }

  get advances(): number[] {
    return this.clusters.map((index) => this.#advanceAt(index));
  }

  get width(): number {
    let width = 0;
    for (let index = 0; index < this.text.length; index++) width += this.#advanceAt(index);
    return width;
  }

  #advanceAt(index: number): number {
    const { kerning, text } = this;
    const slot = slotAt(text, index, text.length);
    if (slot === WORD_END) return this.space;
    return kerning.advance(slot, slotAt(text, index + 1, text.length)) / kerning.face.unitsPerEm;
  }
}
