import { namesOwner } from '../../../book/messages.js';
import type { Block } from '../../../book/nodes.js';
import { blockElements } from './blocks.js';
import type { Element } from './elements.js';
import type { StoryScope } from './scope.js';
import { styledText, styleFor } from './theme.js';

/** A box cannot shrink to its words, so each message fills its side of the page. */
export function messageElements(blocks: readonly Block[], scope: StoryScope): Element[] {
  return blocks.flatMap((block, index) => {
    if (block.kind !== 'paragraph' || !block.role) return blockElements([block], scope);
    const { role, inlines } = block;
    if (role === 'message' || role === 'message-sent') {
      const align = role === 'message' ? 'start' : 'end';
      return styledText(inlines, { ...styleFor(scope, role), align, keepTogether: true }, scope);
    }
    const sends = namesOwner(blocks, index);
    const style = styleFor(scope, role === 'message-sender' ? role : 'message-note');
    return styledText(inlines, { ...style, ...(sends && { align: 'end' }), keepWithNext: true }, scope);
  });
}
