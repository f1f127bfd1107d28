import type { Shaped } from './face.js';
import type { Shaping, Typeface } from './typeface.js';

/**
 * Latin, Greek and Cyrillic letters and their punctuation, without combining marks, the soft hyphen,
 * and the middle dot, which Catalan joins to the letters on both sides.
 */
const PLAIN = /[ -~¡-¬®-¶¸-ɏΆ-ҁҊ-ԯ‐-‧]/;

interface Letter {
  glyph: number;
  /** In font units. */
  advance: number;
  /** Its advance before each character met so far, or null where the two do more than kern. */
  before: Map<number, number | null>;
}

const countingArrays: number[][] = [];

function counting(length: number): number[] {
  countingArrays[length] ??= Array.from({ length }, (_, index) => index);
  return countingArrays[length];
}

/**
 * Shapes plain words from what HarfBuzz makes of each pair of characters: a novel has tens of thousands of
 * words, but only some two thousand pairs. It is right only for a face whose longer rules all begin with a pair
 * that changes, as `ffi` does. A test holds that for the bundled faces, and no other face is shaped in this way.
 * A word that mixes scripts may differ, for the better: each letter keeps the rules of its own script.
 *
 * The function gives nothing for a word that HarfBuzz must shape whole.
 */
export function pairShaper(face: Typeface, shaping: Shaping): (text: string) => Shaped | undefined {
  const em = face.unitsPerEm;
  const letters = new Map<number, Letter | null>();

  function letterOf(code: number): Letter | null {
    let letter = letters.get(code);
    if (letter === undefined) {
      const character = String.fromCharCode(code);
      const alone = PLAIN.test(character) ? face.shape(character, shaping) : undefined;
      const glyph = alone?.glyphs.length === 1 && !alone.offsets ? alone.glyphs[0] : undefined;
      letter = alone && glyph ? { glyph, advance: Math.round(alone.width * em), before: new Map() } : null;
      letters.set(code, letter);
    }
    return letter;
  }

  function kerned(pair: string, first: Letter, second: Letter): number | null {
    const shaped = face.shape(pair, shaping);
    if (!shaped || shaped.offsets || shaped.glyphs.join() !== `${first.glyph},${second.glyph}`) return null;
    const [left = 0, right = 0] = shaped.advances;
    return Math.round(right * em) === second.advance ? Math.round(left * em) : null;
  }

  return (text) => {
    const { length } = text;
    const glyphs = new Array<number>(length);
    const advances = new Array<number>(length);
    let width = 0;
    let letter = length > 0 ? letterOf(text.charCodeAt(0)) : null;
    for (let index = 0; index < length; index++) {
      if (!letter) return undefined;
      glyphs[index] = letter.glyph;
      let advance: number | null | undefined = letter.advance;
      if (index + 1 < length) {
        const code = text.charCodeAt(index + 1);
        const next = letterOf(code);
        advance = letter.before.get(code);
        if (advance === undefined) {
          advance = next && kerned(text.slice(index, index + 2), letter, next);
          letter.before.set(code, advance);
        }
        if (advance === null) return undefined;
        letter = next;
      }
      advances[index] = advance / em;
      width += advance;
    }
    return { face: face.id, text, glyphs, clusters: counting(length), advances, width: width / em };
  };
}
