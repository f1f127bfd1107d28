// The `hyphenation` setting: words that the author divides, or keeps whole.

/** For each word, in lower case, the offsets at which it may be divided. */
export type ListedWords = ReadonlyMap<string, readonly number[]>;

/** The one capital whose lower case is longer than itself would shift every offset. */
export function lowerCase(word: string): string {
  return (word.includes('İ') ? word.replaceAll('İ', 'i') : word).toLowerCase();
}

const known = new WeakMap<readonly string[], ListedWords>();

/** Reads words such as `Quee-queg` and `Ishmael`. */
export function listedWords(list: readonly string[] | undefined): ListedWords | undefined {
  if (!list?.length) return undefined;
  const entryOf = (word: string) => {
    const points = Array.from(word.matchAll(/-/g), ({ index }, before) => index - before);
    return [lowerCase(word.replaceAll('-', '')), points] as const;
  };
  if (!known.has(list)) known.set(list, new Map(list.map(entryOf)));
  return known.get(list);
}

/** A word that the author has divided in the text is taken whole, and so matches none of the list. */
const WORD = /[\p{L}\p{M}\u00ad]+/gu;

/**
 * Text for a device that hyphenates for itself, in parts. A listed word has its soft hyphens, and the writer must
 * tell the device to add no others.
 */
export function splitAtListed(text: string, words: ListedWords): { text: string; listed: boolean }[] {
  const parts = [];
  let done = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const points = words.get(lowerCase(word));
    if (!points) continue;
    const syllables = [0, ...points].map((start, place) => word.slice(start, points[place]));
    parts.push(
      { text: text.slice(done, index), listed: false },
      { text: syllables.join('\u00ad'), listed: true },
    );
    done = index + word.length;
  }
  return [...parts, { text: text.slice(done), listed: false }].filter((part) => part.text !== '');
}
