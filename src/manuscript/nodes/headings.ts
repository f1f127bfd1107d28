import type { Block, Id } from '../../book/nodes.js';
import { type Element, hasClass, headingLevel, lineOfText } from '../tree/element.js';
import { attributesOf, within } from './attributes.js';
import { inlinesOf } from './inlines.js';
import type { Place } from './places.js';
import { type NodeScope, sourceOf } from './scope.js';

const DEEPEST_LEVEL = 6;

/** Gives a heading its id, and makes it known under the author's name for it and those that tools derive. */
export function headingId(node: Element, { book, document }: NodeScope, about: Omit<Place, 'id'>): Id {
  const { id: name } = node.attributes;
  const place = { id: book.places.newId(name || lineOfText(node) || 'section'), ...about };
  if (name) book.places.name(document, name, node, place);
  book.places.nameHeading(document, node, place);
  return place.id;
}

/** A heading below a section's own. */
export function headingOf(node: Element, scope: NodeScope): Block[] {
  const { book, section, document, nested } = scope;
  const attributes = attributesOf(node, scope);
  const inlines = inlinesOf(node.children, within(scope, attributes));
  const at = sourceOf(node, scope);
  const written = headingLevel(node);
  const level = Math.min(DEEPEST_LEVEL, Math.max(2, written - section.level + 1));
  if (!nested) {
    if (written > section.lastLevel + 1) {
      const hint = `Screen readers follow the levels. Start it with ${'#'.repeat(section.lastLevel + 1)}.`;
      document.warn(
        'skipped-heading',
        `A heading of level ${written} follows one of level ${section.lastLevel}.`,
        node.line,
        hint,
      );
    }
    section.lastLevel = written;
  }
  const number = nested || hasClass(node, 'unnumbered') ? undefined : book.numbers.heading(level);
  const label = number && book.numbers.label('section', number);
  const id = headingId(node, scope, { title: inlines, label, number });
  if (inlines.length === 0) return [{ kind: 'division', at, id, blocks: [] }];
  const listed = !nested && !hasClass(node, 'unlisted');
  return [{ kind: 'heading', at, id, ...attributes, level, ...(number && { number }), inlines, listed }];
}
