import type { TitleFacts } from '../book/title-page.js';
import type { MarkupContext } from './context.js';
import { imageMarkup } from './image.js';
import { container, element, type Optional, textElement } from './xml.js';

export const paragraph = (name: string, text: string | undefined) =>
  text && textElement('p', { class: name }, text);

/** What stands on the title page of a book or a volume. */
export function titleLines(
  { title, subtitle, series, authors, publisher, logo }: TitleFacts,
  context: MarkupContext,
): Optional[] {
  return [
    textElement('h1', {}, title),
    paragraph('subtitle', subtitle),
    paragraph('series', series),
    authors.length > 0 &&
      container(
        'div',
        { class: 'authors' },
        authors.map((author) => textElement('p', {}, author)),
      ),
    logo && element('p', { class: 'imprint' }, imageMarkup(logo, context)),
    paragraph('imprint', publisher),
  ];
}
