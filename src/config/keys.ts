/** Other tools' names for our settings, and other spellings of our words. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['authors', 'author'],
  ['creator', 'author'],
  ['language', 'lang'],
  ['subjects', 'subject'],
  ['cover', 'cover-image'],
  ['epub-cover-image', 'cover-image'],
  ['page-progression-direction', 'dir'],
  ['fontsize', 'font-size'],
  ['numbersections', 'number-sections'],
  ['toc-depth', 'contents-depth'],
  ['stylesheet', 'css'],
  ['colour', 'color'],
  ['colours', 'colors'],
  ['centre', 'center'],
]);

/** `Cover_Image`, `coverImage` and `cover image` are all `cover-image`. A `.class` keeps the author's spelling. */
export function kebabCase(word: string): string {
  if (word.startsWith('.')) return word;
  return word
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[_ ]+/g, '-')
    .toLowerCase();
}

/** A key or a chosen word as the schema spells it. */
export function canonical(word: string): string {
  const spelt = kebabCase(word);
  return SYNONYMS.get(spelt) ?? spelt;
}
