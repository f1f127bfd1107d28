import { resourcesOf } from '../../build/build-input.js';
import type { PreparedBook } from '../../manuscript/manuscript.js';
import { sheetToSvg } from '../../paint/svg/page.js';
import { openingOf } from './facts.js';
import { imageUrl, setPages } from './pages.js';
import { fontsFor, type PreviewCache } from './proof.js';

/** The first page of the first chapter, as SVG. None of the rest of the book is set. */
export async function thumbnailOf(whole: PreparedBook, cache: PreviewCache): Promise<string | undefined> {
  const opening = openingOf(whole.book);
  if (!opening) return undefined;
  const metadata = { ...whole.book.metadata, cover: undefined };
  const book = { ...whole.book, metadata, sections: [{ ...opening, depth: 0 }], generatedPages: [] };
  const resources = resourcesOf(whole, cache.memo);
  const fonts = await fontsFor(whole.settings.design, resources, cache);
  const { pages } = await setPages({ ...whole, book }, 'pdf', { ...resources, fonts, progress() {} });
  const page = pages.find(({ section }) => section === opening.id);
  return page && sheetToSvg(page.sheet, { fonts, imageUrl });
}
