import type { Book } from '../book/book.js';
import { remembered } from '../book/remembered.js';
import type { Memo } from '../book/resources.js';
import { formulasOf } from '../book/walk.js';
import { inAlphabet } from '../math/mathml/alphabets.js';

/** What a browser needs beside a book's MathML. */
export interface WebMath {
  /** The part of the math font that the formulas use, as TrueType. */
  font: Buffer;
  /** How narrow each wide formula can wrap, in ems, by its MathML. */
  widths: Map<string, number>;
}

/** What browsers draw that is no character of the MathML: the sign of a root, and a space. */
const IMPLIED = '√ \u00a0';

/** In ems: any phone has room for a formula this wide. One of so few characters is not even measured. */
const NARROW = 12;
const FEW_CHARACTERS = 12;

/** Browsers leave more room than our layout does around roots and large brackets. */
const BROWSER_SLACK = 1.08;

/** Nothing for a book without formulas. */
export async function webMathOf(book: Book, memo: Memo): Promise<WebMath | undefined> {
  const formulas = [...formulasOf(book).keys()];
  return formulas.length > 0 ? remembered(memo, 'web math', formulas, webMathFor) : undefined;
}

async function webMathFor(formulas: string[]): Promise<WebMath> {
  const texts = formulas.map((mathml) => mathml.replace(/<[^>]*>/g, ''));
  const all = texts.join('');
  const characters = [...new Set(all), ...IMPLIED, ...(all.includes('&') ? '<>"' : '')].join('');
  const { mathFontSubset } = await import('../fonts/math-subset.js');
  return {
    // A browser sets a lone letter in the font's italic alphabet.
    font: mathFontSubset(characters + inAlphabet(characters, 'italic')),
    widths: await wrappedWidths(formulas.filter((_, index) => (texts[index]?.length ?? 0) > FEW_CHARACTERS)),
  };
}

async function wrappedWidths(formulas: string[]): Promise<Map<string, number>> {
  if (formulas.length === 0) return new Map();
  const [{ mathFace }, { MathLayout }] = await Promise.all([
    import('../fonts/math-face.js'),
    import('../math/layout.js'),
  ]);
  const layout = new MathLayout(mathFace());
  const widths = formulas.map((mathml) => [mathml, layout.wrappedWidth(mathml) * BROWSER_SLACK] as const);
  return new Map(widths.filter(([, width]) => width > NARROW));
}
