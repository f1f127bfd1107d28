import type { Book } from '../book/book.js';
import { formulasOf } from '../book/walk.js';
import { inAlphabet } from '../math/mathml/alphabets.js';

/** What browsers draw that is no character of the MathML: the sign of a root, and a space. */
const IMPLIED = '√ \u00a0';

/** The part of the math font that a book's formulas need, as TrueType. Nothing for a book without any. */
export async function mathFontOf(book: Book): Promise<Buffer | undefined> {
  const formulas = [...formulasOf(book).keys()];
  if (formulas.length === 0) return undefined;
  const text = formulas.join('').replace(/<[^>]*>/g, '');
  const characters = [...new Set(text), ...IMPLIED, ...(text.includes('&') ? '<>"' : '')].join('');
  const { subsetFont } = await import('../fonts/subset.js');
  // A browser sets a lone letter in the font's italic alphabet.
  return subsetFont('math', characters + inAlphabet(characters, 'italic'));
}
