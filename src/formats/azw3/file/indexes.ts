// The four indexes of a KF8 book. Their tags and masks are those in KindleGen's files.
import type { Landmark } from '../read-epub.js';
import type { Flows, StoredDocument } from '../text/flows.js';
import { type Column, indexRecords, type Row } from './index-records.js';
import type { MenuEntry } from './menu.js';

const column = (tag: number, width: number, mask: number): Column => ({ tag, width, mask });
const tenDigits = (value: number) => String(value).padStart(10, '0');

/** For each document: how many fragments it has, and where its skeleton lies. Both are given twice. */
export function skeletonIndex(documents: StoredDocument[]): Buffer[] {
  const rows = documents.map(({ start, skeletonLength, fragments: { length } }, number) => ({
    key: `SKEL${tenDigits(number)}`,
    cells: [
      [length, length],
      [start, skeletonLength, start, skeletonLength],
    ],
  }));
  return indexRecords([column(1, 1, 0x03), column(6, 2, 0x0c)], rows);
}

/** For each fragment, under the place where it belongs: its selector, its document, its number and where it lies. */
export function fragmentIndex(documents: StoredDocument[]): Buffer[] {
  const rows: Row[] = [];
  for (const [number, document] of documents.entries()) {
    let afterSkeleton = 0;
    for (const { start, end, selector } of document.fragments) {
      const cells = [[selector], [number], [rows.length], [afterSkeleton, end - start]];
      rows.push({ key: tenDigits(document.start + start), cells });
      afterSkeleton += end - start;
    }
  }
  return indexRecords([column(2, 1, 0x01), column(3, 1, 0x02), column(4, 1, 0x04), column(6, 2, 0x08)], rows);
}

/** Start, length, title and depth; parent, first child and last child; and the position. */
const MENU_COLUMNS = [1, 2, 3, 4, 21, 22, 23, 6].map((tag, bit) => column(tag, tag === 6 ? 2 : 1, 1 << bit));

export function menuIndex(entries: MenuEntry[]): Buffer[] {
  const keyLength = Math.max(2, (entries.length - 1).toString(16).length);
  const rows = entries.map(({ number, title, depth, position, end, parent, children }) => ({
    key: number.toString(16).toUpperCase().padStart(keyLength, '0'),
    cells: [
      [position.absolute],
      [end - position.absolute],
      [title],
      [depth],
      ...[parent, children[0], children.at(-1)].map((relative) => (relative ? [relative.number] : [])),
      [position.fragment, position.offset],
    ],
  }));
  return indexRecords(MENU_COLUMNS, rows);
}

/** For each landmark, under its type: its title and its position. */
export function guideIndex(landmarks: Landmark[], positionOf: Flows['positionOf']): Buffer[] {
  const rows = landmarks
    .toSorted((a, b) => (a.type < b.type ? -1 : 1))
    .map(({ type, title, href }) => {
      const { fragment, offset } = positionOf(href);
      return { key: type, cells: [[title], [fragment, offset]] };
    });
  return rows.length > 0 ? indexRecords([column(1, 1, 0x01), column(6, 2, 0x02)], rows) : [];
}
