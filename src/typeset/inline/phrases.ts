import type { Shaped } from '../../fonts/face.js';
import { Phrase } from '../../fonts/phrase.js';
import type { TextItem } from '../items.js';

/** Makes one phrase of each row of an item's plain words that are equally far apart. */
export function joinPhrases(item: TextItem): void {
  const { words, gaps, size } = item;
  if (!item.spaced || words.length === 1) return;
  let count = 0;
  for (let first = 0, last = 0; first < words.length; first = ++last, count++) {
    let word = words[first] as Shaped;
    const gap = gaps[first] as number;
    if (word instanceof Phrase && gap > 0) {
      const texts = [word.text];
      for (let next = words[last + 1]; gaps[last] === gap; next = words[++last + 1]) {
        if (!(next instanceof Phrase) || next.alphabet !== word.alphabet) break;
        texts.push(next.text);
      }
      if (last > first) word = new Phrase(word.alphabet, texts.join(' '), gap / size);
    }
    words[count] = word;
    gaps[count] = gaps[last] as number;
  }
  // Copies, since an array that is cut short keeps its room.
  item.words = words.slice(0, count);
  item.gaps = gaps.slice(0, count);
}
