import type { Id, Index, IndexEntry } from '../book/nodes.js';
import { pagelessLocators } from '../book/places.js';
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

function locators(marks: Id[], context: MarkupContext): string[] {
  return pagelessLocators(marks, context.places).map(({ id, text }) =>
    textElement('a', { href: context.href(id), ...semantics(context, 'index-locator') }, text),
  );
}
