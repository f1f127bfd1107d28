import type { Book, Section } from './book.js';

/** The sections that belong to no volume. Only a box set has any other. */
export function ownSections({ sections }: Pick<Book, 'sections'>): Section[] {
  let inVolume = false;
  return sections.filter(({ depth, volume }) => {
    if (depth === 0) inVolume = volume !== undefined;
    return !inVolume;
  });
}
