import type { Book, GeneratedPage } from '../../book/book.js';
import { usualGeneratedPages } from '../../book/reading-order.js';

/**
 * The generated pages of a book whose author placed some, or said whether it has a half title. Nothing when the
 * usual ones hold. A page that was not placed keeps its usual order among those that were.
 */
export function chosenGeneratedPages(
  book: Book,
  placed: readonly GeneratedPage[],
  halfTitle: boolean | undefined,
): GeneratedPage[] | undefined {
  if (placed.length === 0 && halfTitle === undefined) return undefined;
  const { sections } = book;
  // A sample may have lost the section that a page was put before.
  const indexes = new Map(sections.map(({ id }, index) => [id, index]));
  const indexOf = ({ before = '' }: GeneratedPage) => indexes.get(before) ?? sections.length;
  const own = (kind: GeneratedPage['kind']) => placed.find((page) => page.kind === kind);
  const usual = usualGeneratedPages(book, halfTitle !== false && (own('half-title') ? true : halfTitle));
  return usual.map((page, order) => {
    const chosen = own(page.kind);
    if (chosen) return chosen;
    const placedAmong = (pages: GeneratedPage[]) => pages.flatMap(({ kind }) => own(kind) ?? []).map(indexOf);
    const earliest = Math.max(indexOf(page), ...placedAmong(usual.slice(0, order)));
    const later = usual.slice(order + 1).filter(({ kind }) => kind !== 'copyright');
    return { kind: page.kind, before: sections[Math.min(earliest, ...placedAmong(later))]?.id };
  });
}
