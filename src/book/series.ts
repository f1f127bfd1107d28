import type { Metadata } from './book.js';
import { languageOf } from './words.js';

/** What one book of a series is called. Other languages have the number alone. */
const VOLUME_WORDS: Partial<Record<string, string>> = {
  da: 'Bind',
  de: 'Band',
  en: 'Book',
  es: 'Libro',
  fr: 'Tome',
  it: 'Libro',
  nb: 'Bind',
  nl: 'Deel',
  no: 'Bind',
  pl: 'Tom',
  pt: 'Livro',
  ru: 'Книга',
  sv: 'Del',
  uk: 'Книга',
};

/** The line on the title page, such as `The Harbour Books · Book 2`. */
export function seriesLine({ series, lang }: Metadata): string | undefined {
  if (series?.number === undefined) return series?.name;
  const word = VOLUME_WORDS[languageOf(lang)];
  return `${series.name} · ${word ? `${word}\u00A0` : ''}${series.number}`;
}
