// What an edition's settings do to the finished Book.
import type { Book } from '../../book/book.js';
import type { Outlet } from '../../config/outlets.js';
import type { StatedSettings } from '../../config/stated.js';
import { diagnostic, type Report } from '../../diagnostics/diagnostic.js';
import { withReviewNotices } from './review-copy.js';
import { sampleOf } from './sample.js';
import type { Selection } from './select.js';

const isPaged = (outlet: Outlet) => outlet === 'pdf' || outlet === 'print';

/** The Book of `outlet`, and the outlets that share it. */
export function asEdition(
  whole: Book,
  { values: { sample }, placeOf }: StatedSettings,
  { outlets, ownHeadings }: Selection,
  outlet: Outlet,
  report: Report,
): { book: Book; outlets: readonly Outlet[] } {
  const book = sample ? sampleOf(whole, sample, ownHeadings) : whole;
  const bodySize = ({ sections }: Book) => sections.filter(({ matter }) => matter === 'body').length;
  if (sample && bodySize(book) === bodySize(whole)) {
    const message = `The book has no chapters after the first ${sample}, so this sample gives all of it away.`;
    const hint = 'Ask for fewer, or see in "codexis preview" how the book is divided.';
    report(diagnostic('ignored-setting', message, placeOf('sample'), hint));
  }
  const { reviewCopy } = book.metadata;
  if (!reviewCopy) return { book, outlets };
  return {
    book: isPaged(outlet) ? book : withReviewNotices(book, reviewCopy),
    outlets: outlets.filter((other) => isPaged(other) === isPaged(outlet)),
  };
}
