import type { Book } from './book.js';
import { ownSections } from './volumes.js';

/** What a generated copyright page says. Nothing when there is nothing to state, or the author wrote such a page. */
export function copyrightLines({ metadata, sections }: Book): string[] {
  const { rights, publisher, date, published, isbn } = metadata;
  if (!(rights || isbn) || ownSections({ sections }).some(({ role }) => role === 'copyright')) return [];
  // A date that was written for machines gives its year.
  const dated = date === published ? date?.slice(0, 4) : date;
  // With no publisher to stand beside, a date that the rights give already would be a line by itself.
  const isRepeated = !publisher && dated && rights?.includes(dated);
  const imprint = isRepeated ? '' : [publisher, dated].filter(Boolean).join(', ');
  return [...(rights?.split(/\n\s*\n/) ?? []), imprint, isbn ? `ISBN ${isbn}` : ''].filter(Boolean);
}
