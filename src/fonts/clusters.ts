/** What belongs to the character before it: marks, skin tones, emoji tags, Hangul vowels and finals, joiners. */
const EXTENSION = String.raw`[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}\u1160-\u11ff\u200c\u0e33\u0eb3\uff9e\uff9f]|\u200d\p{Extended_Pictographic}?`;

/** Longer than any real cluster. It keeps a heap of marks from costing more than its length. */
const MOST_EXTENSIONS = 30;

const CLUSTER = new RegExp(String.raw`(?:\p{RI}{2}|[^])(?:${EXTENSION}){0,${MOST_EXTENSIONS}}`, 'uy');

/**
 * Where the character that a reader sees at `start` ends.
 * `Intl.Segmenter` would say the same, but in Node 20 its time grows with the square of the text's length.
 */
export function clusterEnd(text: string, start: number): number {
  CLUSTER.lastIndex = start;
  return CLUSTER.test(text) ? CLUSTER.lastIndex : text.length;
}

export function clustersOf(text: string): string[] {
  const clusters: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = clusterEnd(text, start);
    clusters.push(text.slice(start, end));
  }
  return clusters;
}
