// What an edition's settings do to the finished Book.
import type { Book } from '../../book/book.js';
import type { Outlet } from '../../config/outlets.js';
import type { Stated } from '../../config/schema.js';
import { withReviewNotices } from './review-copy.js';
import { sampleOf } from './sample.js';
import type { Selection } from './select.js';

const isPaged = (outlet: Outlet) => outlet === 'pdf' || outlet === 'print';

/** The Book of `outlet`, and the outlets that share it. */
export function asEdition(
  whole: Book,
  { sample }: Stated,
  { outlets, ownHeadings }: Selection,
  outlet: Outlet,
): { book: Book; outlets: readonly Outlet[] } {
  const book = sample ? sampleOf(whole, sample, ownHeadings) : whole;
  const { reviewCopy } = book.metadata;
  if (!reviewCopy) return { book, outlets };
  return {
    book: isPaged(outlet) ? book : withReviewNotices(book, reviewCopy),
    outlets: outlets.filter((other) => isPaged(other) === isPaged(outlet)),
  };
}
