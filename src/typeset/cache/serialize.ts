import { deserialize, serialize } from 'node:v8';
import type { Shaped } from '../../fonts/face.js';
import { Phrase } from '../../fonts/phrase.js';
import type { Item } from '../items.js';
import type { UnitLayout } from '../set-unit.js';

export function serializeLayout(layout: UnitLayout): Buffer {
  return serialize(layout);
}

/** A layout is plain data but for its phrases, which lose their class when they are serialised. */
export function deserializeLayout(bytes: Buffer): UnitLayout {
  const layout: UnitLayout = deserialize(bytes);
  for (const leaves of new Set(Object.values(layout.leaves))) {
    for (const { items } of leaves) restorePhrases(items);
  }
  return layout;
}

function restorePhrases(items: Item[]): void {
  for (const item of items) {
    if (item.kind === 'group') restorePhrases(item.items);
    else if (item.kind === 'text') {
      const { words } = item;
      for (let index = 0; index < words.length; index++)
        words[index] = Phrase.restore(words[index] as Shaped);
    }
  }
}
