import type { Section } from '../book/book.js';
import { plainText } from '../book/walk.js';

/** A laid-out paperback: how long it is, and on which page, counted from 0, each section of its body starts. */
export interface Extent {
  pages: number;
  starts: { section: Section; page: number }[];
}

/** Where to divide a book so that no volume passes `most` pages, as words that follow "divide it into". */
export function adviseVolumes({ pages, starts }: Extent, most: number): string {
  // Every volume gets front matter, which is no longer than that of the whole.
  const front = starts[0]?.page ?? 0;
  const fewest = Math.max(2, Math.ceil((pages - front) / Math.max(1, most - front)));
  const parts = starts.filter(({ section }) => section.depth === 0);
  for (const count of [fewest, fewest + 1]) {
    for (const places of [parts, starts].filter((list) => list.length > 0)) {
      const cuts = Array.from({ length: count - 1 }, (_, index) => {
        const even = front + ((pages - front) * (index + 1)) / count;
        return places.reduce((best, next) =>
          Math.abs(next.page - even) < Math.abs(best.page - even) ? next : best,
        );
      });
      const edges = [front, ...cuts.map(({ page }) => page), pages];
      const lengths = edges.slice(1).map((edge, index) => edge - (edges[index] ?? 0));
      const longest = front + Math.max(...lengths);
      if (longest > most || lengths.includes(0)) continue;
      const named = cuts.map(({ section: { title, at } }) => `${plainText(title)} (${at.file}:${at.line})`);
      return `${count} volumes of at most ${longest} pages, starting a new one at ${named.join(' and at ')}`;
    }
  }
  return `${fewest} volumes or more`;
}
