import type { Section } from '../book/book.js';
import type { Id, Index, IndexEntry } from '../book/nodes.js';
import { plainText } from '../book/walk.js';
import { type MarkupContext, nodeAttributes, semantics } from './context.js';
import { container, element, textElement } from './xml.js';

export function indexMarkup(index: Index, context: MarkupContext): string {
  const groups = index.groups.flatMap(({ letter, entries }) => [
    textElement('h2', { class: 'index-letter' }, letter),
    entriesMarkup(entries, context),
  ]);
  return container('div', nodeAttributes(index, context, 'index-groups'), groups);
}

function entriesMarkup(entries: IndexEntry[], context: MarkupContext): string {
  if (entries.length === 0) return '';
  const items = entries.map(({ term, marks, subentries }) => {
    const line = [textElement('span', semantics(context, 'index-term'), term), ...locators(marks, context)];
    return element('li', {}, line.join(', ') + entriesMarkup(subentries, context));
  });
  return container('ul', semantics(context, 'index-entry-list'), items);
}

/** There are no pages to name, so a link names its chapter, and further links into that chapter are counted. */
function locators(marks: Id[], context: MarkupContext): string[] {
  const counts = new Map<Section | undefined, number>();
  return marks.map((id) => {
    const section = context.places.get(id);
    const count = (counts.get(section) ?? 0) + 1;
    counts.set(section, count);
    const name = section && (section.opener?.label ?? plainText(section.title));
    const link = { href: context.href(id), ...semantics(context, 'index-locator') };
    return textElement('a', link, count === 1 && name ? name : `(${count})`);
  });
}
