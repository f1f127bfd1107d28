import type { Id } from '../../book/nodes.js';
import type { Source } from '../../diagnostics/diagnostic.js';
import { reattach } from '../cache/detach.js';
import type { HouseStyle } from '../house-style.js';
import { setLabel } from '../inline/label.js';
import type { InlineContext } from '../inline/line.js';
import type { FolioSlot, Item } from '../items.js';
import type { Page } from '../layout.js';
import { closeUp, type Hole } from './close-up.js';

export interface Folio extends Pick<Page, 'number' | 'numbering'> {
  /** The page's place in the book, from 0. */
  index: number;
  text: string;
}

/** What a page's items hold that concerns the rest of the book. */
interface Survey {
  ids: Id[];
  incomplete: boolean;
}

/** Kept by the items, so that a page which outlives one build is not searched again in the next. */
const surveys = new WeakMap<Item[], Survey>();

export function survey(items: Item[]): Survey {
  let found = surveys.get(items);
  if (!found) {
    found = { ids: [], incomplete: false };
    search(items, found);
    surveys.set(items, found);
  }
  return found;
}

function search(items: Item[], found: Survey): void {
  for (const item of items) {
    if (item.kind === 'group') search(item.items, found);
    else if (item.kind === 'destination') found.ids.push(item.id);
    else if (isIncomplete(item)) found.incomplete = true;
  }
}

function isIncomplete(item: Item): boolean {
  return item.kind === 'group'
    ? item.items.some(isIncomplete)
    : item.kind === 'folio-slot' || item.kind === 'image';
}

/** In ems. A folio that is left out takes the space after it along. */
const WORD_SPACE = 0.25;

/** A slot's target, and the next in its list. A list goes by the order of pages, which floats and notes may have changed. */
function targetsOf({ target, list }: FolioSlot, folios: Map<Id, Folio>): Id[] {
  if (!list) return [target];
  const pageOf = (id: Id) => folios.get(id)?.index ?? 0;
  const place = list.indexOf(target);
  return list.toSorted((a, b) => pageOf(a) - pageOf(b)).slice(place, place + 2);
}

/** The items with what a kept layout cannot know: the folio for each slot, and the source of each picture. */
export function complete(
  items: Item[],
  sources: readonly Source[],
  folios: Map<Id, Folio>,
  { lang, direction, styles }: HouseStyle,
  context: InlineContext,
): Item[] {
  const completed = (siblings: Item[]): Item[] => {
    const holes: Hole[] = [];
    const moved = new Map<Id, Id>();
    const fill = (slot: FolioSlot): Item => {
      const { x, y, width, family, size, bold, italic, color, tag, align } = slot;
      const [target = slot.target, next] = targetsOf(slot, folios);
      if (target !== slot.target) moved.set(slot.target, target);
      const { numerals } = styles.text;
      const style = { family, size, bold, italic, color, lang, numerals, direction: 'ltr' } as const;
      const folio = folios.get(target)?.text ?? '?';
      if (next && folios.get(next)?.text === folio) {
        holes.push({ x: x + width / 2, width: width + size * WORD_SPACE });
        return { kind: 'group', x, y, items: [] };
      }
      const label = setLabel(next ? `${folio},` : folio, style, context, tag);
      const spare = width - label.right;
      if (align === 'center') holes.push({ x: x + Math.min(width, label.right) / 2, width: spare });
      return { kind: 'group', x: align === 'right' ? x + spare : x, y, items: label.items };
    };
    const filled = siblings.map((item): Item => {
      if (item.kind === 'group') return isIncomplete(item) ? { ...item, items: completed(item.items) } : item;
      if (item.kind === 'image') return { ...item, at: item.at && reattach(item.at, sources) };
      // A slot's link comes after it in its line.
      const id = item.kind === 'link' && 'id' in item.target && moved.get(item.target.id);
      if (id) return { ...item, target: { id } };
      return item.kind === 'folio-slot' ? fill(item) : item;
    });
    if (holes.length === 0) return filled;
    const ragged = siblings.some((item) => item.kind === 'folio-slot' && item.ragged);
    return closeUp(filled, holes, direction, ragged);
  };
  return survey(items).incomplete ? completed(items) : items;
}
