import type { Book, Section } from '../../book/book.js';
import type { HouseStyle } from '../house-style.js';
import type { Page } from '../layout.js';

/** How far a printed background reaches past the trim, in points. No printer's bleed is wider. */
const BLEED = 9;

/** A section's background, enlarged until it covers the paper. What lies beyond the paper is not seen. */
export function backgroundOf(
  { background }: Section,
  book: Book,
  house: HouseStyle,
): Pick<Page, 'background'> {
  const info = background && book.images[background.asset];
  if (!info) return {};
  const { trim } = house.design;
  const beyond = house.medium === 'print' ? 2 * BLEED : 0;
  const scale = Math.max((trim.width + beyond) / info.width, (trim.height + beyond) / info.height);
  const [width, height] = [info.width * scale, info.height * scale];
  const box = { x: (trim.width - width) / 2, y: (trim.height - height) / 2, width, height };
  return { background: { kind: 'image', asset: background.asset, at: background.at, ...box } };
}
