import { namesOwner } from '../book/messages.js';
import type { Block } from '../book/nodes.js';
import { blocksMarkup } from './blocks.js';
import type { MarkupContext } from './context.js';
import { inlinesMarkup } from './inlines.js';
import { element, lines, names } from './xml.js';

/** A message is a line that holds its bubble, which can then be as narrow as its words. */
export function messagesMarkup(blocks: readonly Block[], context: MarkupContext): string {
  return lines(
    blocks.map((block, index) => {
      if (block.kind !== 'paragraph' || !block.role) return blocksMarkup([block], context);
      const { role, inlines } = block;
      const text = inlinesMarkup(inlines, context);
      if (role === 'message' || role === 'message-sent')
        return element('div', { class: role }, element('p', { class: 'bubble' }, text));
      const sends = namesOwner(blocks, index);
      return element('p', { class: names(role, sends && 'sends') }, text);
    }),
  );
}
