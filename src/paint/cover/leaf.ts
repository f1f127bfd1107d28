import type { Book } from '../../book/book.js';
import type { Resources } from '../../book/resources.js';
import { wordsFor } from '../../book/words.js';
import type { Size } from '../../config/settings.js';
import type { Sheet } from '../sheet.js';
import { artJacket } from './art.js';

/** The author's art, and its blank inside, which keeps the title page a recto wherever spreads are shown. */
export async function coverLeaf(
  book: Book,
  trim: Size,
  resources: Resources,
): Promise<{ sheet: Sheet; label: string }[]> {
  const { cover, lang, title } = book.metadata;
  const art = cover && book.images[cover];
  if (!art) return [];
  const name = wordsFor(lang).cover;
  const box = { x: 0, y: 0, ...trim };
  const front = (await artJacket(art, resources)).front({ trim: box, paper: box });
  const items = front.map((item) => (item.kind === 'image' ? { ...item, tag: 0 } : item));
  return [
    { sheet: { trim, items, tags: [{ role: 'Figure', alt: `${name}: ${title}` }] }, label: name },
    { sheet: { trim, items: [], tags: [] }, label: `${name} 2` },
  ];
}
