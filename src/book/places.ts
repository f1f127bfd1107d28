import type { Book, Section } from './book.js';
import type { Id } from './nodes.js';
import { plainText, sectionBlocks, sectionInlines } from './walk.js';

/** The section in which each id of a book lies. */
export function placesOf(book: Book): Map<Id, Section> {
  const places = new Map<Id, Section>();
  for (const section of book.sections) {
    for (const nodes of [[section], section.notes, sectionBlocks(section), sectionInlines(section)]) {
      for (const node of nodes) if ('id' in node && node.id !== undefined) places.set(node.id, section);
    }
  }
  return places;
}

/** An index entry's links where there are no pages: the first into a section names it, and the others are counted. */
export function pagelessLocators(
  marks: readonly Id[],
  places: ReadonlyMap<Id, Section>,
): { id: Id; text: string }[] {
  const counts = new Map<Section | undefined, number>();
  return marks.map((id) => {
    const section = places.get(id);
    const count = (counts.get(section) ?? 0) + 1;
    counts.set(section, count);
    const name = section && (section.opener?.label ?? plainText(section.title));
    return { id, text: count === 1 && name ? name : `(${count})` };
  });
}
