import { type Alphabet, alphabetByKey, slotAt, WORD_END } from './alphabet.js';
import type { FaceId, Shaped } from './face.js';

/**
 * Words that an alphabet sets, with one space between each. It holds only its text, and works out glyphs when asked,
 * so most lines of a book cost one string to keep, store and paint.
 */
export class Phrase implements Shaped {
  /** Stands for the alphabet when the phrase is serialised, which leaves private fields out. */
  readonly alphabetKey: string;
  readonly #alphabet: Alphabet;

  constructor(
    alphabet: Alphabet,
    readonly text: string,
    /** The width of each space, in ems. */
    readonly space = 0,
  ) {
    this.#alphabet = alphabet;
    this.alphabetKey = alphabet.key;
  }

  /** Makes a deserialised phrase a `Phrase` again. Any other word is returned as it is. */
  static restore(word: Shaped): Shaped {
    const { alphabetKey, text, space } = word as Phrase;
    return alphabetKey === undefined ? word : new Phrase(alphabetByKey(alphabetKey), text, space);
  }

  get alphabet(): Alphabet {
    return this.#alphabet;
  }

  get face(): FaceId {
    return this.alphabet.name;
  }

  get glyphs(): number[] {
    const { alphabet, text } = this;
    return this.clusters.map((index) => {
      const slot = slotAt(text, index, text.length);
      return slot === WORD_END ? alphabet.face.spaceGlyph : alphabet.glyph(slot);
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
    const { alphabet, text } = this;
    const slot = slotAt(text, index, text.length);
    if (slot === WORD_END) return this.space;
    return alphabet.advance(slot, slotAt(text, index + 1, text.length)) / alphabet.face.unitsPerEm;
  }
}
