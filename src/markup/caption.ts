import type { Caption } from '../book/nodes.js';
import type { MarkupContext } from './context.js';
import { inlinesMarkup } from './inlines.js';
import { element, names, textElement } from './xml.js';

export function captionMarkup(name: string, caption: Caption | undefined, context: MarkupContext): string {
  if (!caption) return '';
  const text = inlinesMarkup(caption.inlines, context);
  const label = caption.label && textElement('span', { class: 'caption-label' }, caption.label);
  return element(name, {}, names(label, text));
}
