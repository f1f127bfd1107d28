import type { Id } from '../../book/nodes.js';
import type { HouseStyle } from '../house-style.js';
import { setLabel } from '../inline/label.js';
import type { InlineContext } from '../inline/line.js';
import type { FolioSlot, Item } from '../items.js';
import type { Page } from '../layout.js';

export interface Folio extends Pick<Page, 'number' | 'numbering'> {
  /** The page's place in the book, from 0. */
  index: number;
  text: string;
}

/** What a page's items hold that concerns other pages. */
interface Survey {
  ids: Id[];
  slots: boolean;
}

/** Kept by the items, so that a page which outlives one build is not searched again in the next. */
const surveys = new WeakMap<Item[], Survey>();

export function survey(items: Item[]): Survey {
  let found = surveys.get(items);
  if (!found) {
    found = { ids: [], slots: false };
    search(items, found);
    surveys.set(items, found);
  }
  return found;
}

function search(items: Item[], found: Survey): void {
  for (const item of items) {
    if (item.kind === 'group') search(item.items, found);
    else if (item.kind === 'destination') found.ids.push(item.id);
    else if (item.kind === 'folio-slot') found.slots = true;
  }
}

/** The items with the true folio in each slot. */
export function fillSlots(
  items: Item[],
  folios: Map<Id, Folio>,
  house: HouseStyle,
  context: InlineContext,
): Item[] {
  const fill = (slot: FolioSlot): Item => {
    const { family, size, tag, align } = slot;
    const style = { family, size, lang: house.lang, direction: 'ltr' } as const;
    const label = setLabel(folios.get(slot.target)?.text ?? '?', style, context, tag);
    const x = slot.x + (slot.width - label.right) * { left: 0, center: 0.5, right: 1 }[align];
    return { kind: 'group', x, y: slot.y, items: label.items };
  };
  const filled = (list: Item[]): Item[] =>
    list.map((item) => {
      if (item.kind === 'group') return { ...item, items: filled(item.items) };
      return item.kind === 'folio-slot' ? fill(item) : item;
    });
  return survey(items).slots ? filled(items) : items;
}
