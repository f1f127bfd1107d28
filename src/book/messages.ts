import type { Block } from './nodes.js';

/** Whether the block at `index` names the sender of a message that stands at the far side. */
export function namesOwner(blocks: readonly Block[], index: number): boolean {
  const [name, next] = blocks
    .slice(index, index + 2)
    .map((block) => block.kind === 'paragraph' && block.role);
  return name === 'message-sender' && next === 'message-sent';
}
