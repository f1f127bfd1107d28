import { Phrase } from '../../src/fonts/phrase.js';

/** The words of a text item, with each phrase taken apart, as plain data with the gap after each. */
export function separateWords({ words, gaps, size }) {
  return words.flatMap((word, index) => {
    if (!(word instanceof Phrase)) return [{ ...word, gap: gaps[index] }];
    return word.text.split(' ').map((part, place, parts) => ({
      ...plainShaped(new Phrase(word.kerning, part)),
      gap: place + 1 < parts.length ? word.space * size : gaps[index],
    }));
  });
}

export const plainShaped = ({ face, text, glyphs, clusters, advances, width }) => ({
  face,
  text,
  glyphs,
  clusters,
  advances,
  width,
});
