import type { Book, Volume } from './book.js';
import { seriesLine } from './series.js';

/** What a title page says: a book's own, or that of a volume in a box set. */
export interface TitleFacts extends Pick<Book, 'logo'> {
  title: string;
  subtitle?: string;
  /** The series and the book's place in it. */
  series?: string;
  authors: string[];
  publisher?: string;
}

export function titleFacts({ metadata, logo }: Book): TitleFacts {
  const { title, subtitle, authors, publisher } = metadata;
  return { title, subtitle, series: seriesLine(metadata), authors, publisher, logo };
}

export function volumeFacts({ title, subtitle, label, authors }: Volume, { metadata }: Book): TitleFacts {
  return { title, subtitle, series: label, authors: authors.length > 0 ? authors : metadata.authors };
}
