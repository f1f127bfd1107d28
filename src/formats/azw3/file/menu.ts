import type { MenuItem } from '../read-epub.js';
import type { Position } from '../text/addresses.js';

/** An item of the menu, with the stretch of text that it and its children cover. */
export interface MenuEntry {
  /** Entries are numbered a level at a time, so that the children of each have consecutive numbers. */
  number: number;
  title: string;
  depth: number;
  position: Position;
  end: number;
  parent?: MenuEntry;
  children: MenuEntry[];
}

/** In characters. No Kindle shows more, and a title must fit in one record. */
const LONGEST_TITLE = 500;

/** Every entry, in the order of their numbers. */
export function menuEntries(
  menu: MenuItem[],
  positionOf: (href: string) => Position,
  textLength: number,
): MenuEntry[] {
  const entries: MenuEntry[] = [];
  const levels: { items: MenuItem[]; parent?: MenuEntry }[] = [{ items: menu }];
  for (const { items, parent } of levels) {
    let previous: MenuEntry | undefined;
    for (const { title, href, children } of items) {
      const entry: MenuEntry = {
        number: entries.length,
        title: [...title].slice(0, LONGEST_TITLE).join(''),
        depth: parent ? parent.depth + 1 : 0,
        position: positionOf(href),
        end: parent?.end ?? textLength,
        parent,
        children: [],
      };
      if (previous) previous.end = Math.max(previous.position.absolute, entry.position.absolute);
      previous = entry;
      entries.push(entry);
      parent?.children.push(entry);
      levels.push({ items: children, parent: entry });
    }
  }
  return entries;
}
