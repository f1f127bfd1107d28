import type { Source } from '../../../diagnostics/diagnostic.js';
import { type Entry, fileEntry } from '../outline.js';

/** An entry of a site's menu: a page, a group of pages, or a page with others under it. */
export interface MenuItem {
  /** Absolute. */
  path?: string;
  title?: string;
  at: Source;
  children: MenuItem[];
  /** At the top of the menu, it is a part of the book. */
  isPart?: boolean;
  unnumbered?: boolean;
  role?: 'appendix';
}

/** A site's menu as parts, chapters and the sections under those. */
export function menuOutline(menu: MenuItem[]): Entry[] {
  return menu.flatMap((item) => {
    const { path, title = '', at, children, isPart } = item;
    if (!isPart) return nested(item, 0, item).map((entry) => ({ ...entry, outsideParts: true }));
    const opening: Entry = path
      ? { ...fileEntry(path, at), title: item.title, role: 'part' }
      : { kind: 'part', title, at, depth: 0 };
    return [opening, ...children.flatMap((child) => nested(child, 0, { ...item, ...child }))];
  });
}

function nested({ path, title, at, children }: MenuItem, depth: number, chapter: MenuItem): Entry[] {
  const { unnumbered, role } = chapter;
  const own: Entry = path
    ? { ...fileEntry(path, at), title, depth, unnumbered, role: depth === 0 ? role : undefined }
    : { kind: 'part', title: title ?? '', item: true, at, depth };
  return [own, ...children.flatMap((child) => nested(child, depth + 1, chapter))];
}
