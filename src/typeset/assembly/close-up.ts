import type { Direction } from '../../book/nodes.js';
import type { Shaped } from '../../fonts/face.js';
import { Phrase } from '../../fonts/phrase.js';
import { EPSILON } from '../flow/vbox.js';
import type { Item, TextItem } from '../items.js';

/** Room at `x` in a line that was kept for a folio, and that the folio did not need. */
export interface Hole {
  x: number;
  width: number;
}

/** In ems, the most that a word space grows by. */
const GROWTH = 0.14;

/**
 * The items of a line without its holes. The word spaces share their room, so that a full line stays full.
 * A ragged line gets shorter, as does one with too few spaces for that.
 */
export function closeUp(
  items: readonly Item[],
  holes: readonly Hole[],
  direction: Direction,
  ragged: boolean,
): Item[] {
  const line = items.map((item) => (item.kind === 'text' ? withSingleWords(item) : item));
  const texts = line.filter((item) => item.kind === 'text');
  const end = Math.max(...holes.map(({ x }) => x), ...texts.flatMap(wordEnds).map((x) => x - EPSILON));
  const spacesIn = (text: TextItem) =>
    wordEnds(text).map((x, index) => (text.spaced && (text.gaps[index] ?? 0) > 0 && x < end ? x : undefined));
  const spaces = texts.flatMap(spacesIn).filter((x) => x !== undefined);
  const spare = holes.reduce((sum, { width }) => sum + width, 0);
  const growth = ragged ? 0 : Math.min(spare / Math.max(1, spaces.length), GROWTH * (texts[0]?.size ?? 0));
  const origin = direction === 'rtl' ? spare - growth * spaces.length : 0;
  const moved = (x: number) =>
    holes.reduce((at, hole) => (hole.x < x - EPSILON ? at - hole.width : at), x + origin) +
    growth * spaces.filter((at) => at < x - EPSILON).length;

  return line.map((item): Item => {
    const x = moved(item.x);
    if (item.kind === 'text') {
      const own = spacesIn(item);
      return {
        ...item,
        x,
        gaps: item.gaps.map((gap, index) => (own[index] === undefined ? gap : gap + growth)),
      };
    }
    return 'width' in item
      ? { ...item, x, width: Math.max(0, moved(item.x + item.width) - x) }
      : { ...item, x };
  });
}

/** Opens up phrases, so that every space is a gap. */
function withSingleWords(item: TextItem): TextItem {
  const parts = item.words.flatMap((word, index): [Shaped, number][] => {
    const gap = item.gaps[index] ?? 0;
    if (!(word instanceof Phrase)) return [[word, gap]];
    const texts = word.text.split(' ');
    return texts.map((text, at) => [
      new Phrase(word.kerning, text),
      at < texts.length - 1 ? word.space * item.size : gap,
    ]);
  });
  return { ...item, words: parts.map(([word]) => word), gaps: parts.map(([, gap]) => gap) };
}

function wordEnds({ x, words, gaps, size }: TextItem): number[] {
  let pen = x;
  return words.map(({ width }, index) => {
    const end = pen + width * size;
    pen = end + (gaps[index] ?? 0);
    return end;
  });
}
