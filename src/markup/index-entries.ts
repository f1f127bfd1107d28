import { termOf } from '../book/index-lines.js';
import type { Index, IndexEntry } from '../book/nodes.js';
import { pagelessLocators } from '../book/places.js';
import { type MarkupContext, nodeAttributes, semantics } from './context.js';
import { inlinesMarkup } from './inlines.js';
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
  const items = entries.map((entry) => {
    const { see, subentries } = entry;
    const term = element('span', semantics(context, 'index-term'), inlinesMarkup(termOf(entry), context));
    const line = [term, ...locators(entry, context), ...(see ? [inlinesMarkup(see, context)] : [])];
    return element('li', {}, line.join(', ') + entriesMarkup(subentries, context));
  });
  return container('ul', semantics(context, 'index-entry-list'), items);
}

function locators({ marks, main }: IndexEntry, context: MarkupContext): string[] {
  return pagelessLocators(marks, context.places).map(({ id, text }) => {
    const link = textElement('a', { href: context.href(id), ...semantics(context, 'index-locator') }, text);
    return main?.includes(id) ? element('strong', {}, link) : link;
  });
}
