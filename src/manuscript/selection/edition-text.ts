// What an edition's settings do to the finished Book.
import type { Book } from '../../book/book.js';
import type { Outlet } from '../../config/outlets.js';
import type { Stated } from '../../config/schema.js';
import { sampleOf } from './sample.js';
import type { Selection } from './select.js';

/** The Book of `outlet`, and the outlets that share it. */
export function asEdition(
  whole: Book,
  { sample }: Stated,
  { outlets, ownHeadings }: Selection,
): { book: Book; outlets: readonly Outlet[] } {
  const book = sample ? sampleOf(whole, sample, ownHeadings) : whole;
  return { book, outlets };
}
