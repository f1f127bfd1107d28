// A link can name only a place inside a fragment. libmobi also takes a fragment's first byte for the top of the
// document, and any other place for the next element that has an id. So where a target lies in the skeleton or starts
// a fragment, an element with an id, just inside that fragment, stands for it.
import type { Document } from './document.js';
import type { Fragment } from './fragments.js';

export interface DividedDocument extends Omit<Document, 'body'> {
  fragments: Fragment[];
}

/** Bytes to insert before the one at `at`. */
interface Insertion {
  at: number;
  text: string;
}

const BLOCK_START =
  /^(\n?)(<(?:p|h\d|div|section|aside|nav|blockquote|figure|figcaption|pre|hr|[uod]l|li|d[td]|table|caption|col|colgroup|thead|tbody|tfoot|t[rhd]))(?=[ />])([^>]*)/;

/** Far longer than any start tag of a block. */
const LONGEST_TAG = 2048;

export function withAnchors({ bytes, ids, links }: Document, fragments: Fragment[]): DividedDocument {
  const insertions: Insertion[] = [];
  /** For the start of each fragment that was given an anchor, how far into it the anchor is. */
  const anchors = new Map<number, number>();
  const moved = new Map<string, number>();
  let index = 0;
  for (const [id, at] of ids) {
    while ((fragments[index]?.end ?? Number.POSITIVE_INFINITY) <= at) index++;
    const start = fragments[index]?.start;
    if (index === 0 || start === undefined || at > start) continue;
    moved.set(id, start);
    if (!anchors.has(start)) anchors.set(start, addAnchor(bytes, start, insertions));
  }
  if (insertions.length === 0 && moved.size === 0) return { bytes, ids, links, fragments };

  const shifted = (offset: number) =>
    insertions.reduce((sum, { at, text }) => (at < offset ? sum + text.length : sum), offset);
  const placeOf = (id: string, at: number) => {
    const start = moved.get(id);
    return start === undefined ? shifted(at + 1) - 1 : shifted(start) + (anchors.get(start) ?? 0);
  };
  const pieces = insertions.flatMap(({ at, text }, number) => [
    bytes.subarray(insertions[number - 1]?.at ?? 0, at),
    Buffer.from(text),
  ]);
  return {
    bytes: Buffer.concat([...pieces, bytes.subarray(insertions.at(-1)?.at ?? 0)]),
    ids: new Map([...ids].map(([id, at]) => [id, placeOf(id, at)])),
    links: links.map(({ href, at }) => ({ href, at: shifted(at) })),
    fragments: fragments.map(({ start, end, selector }) => ({
      start: shifted(start),
      end: shifted(end),
      selector,
    })),
  };
}

/** Adds only what shows nothing there, and gives the anchor's offset in the fragment. */
function addAnchor(bytes: Buffer, start: number, insertions: Insertion[]): number {
  const id = ` id="kf8.${start}"`;
  const block = BLOCK_START.exec(bytes.toString('latin1', start, start + LONGEST_TAG));
  if (!block) {
    const spacer = '<span></span>';
    insertions.push({ at: start, text: `${spacer}<span${id}></span>` });
    return spacer.length;
  }
  const [, newline = '', name = '', attributes = ''] = block;
  if (!newline) insertions.push({ at: start, text: '\n' });
  if (!attributes.includes(' id="')) insertions.push({ at: start + newline.length + name.length, text: id });
  return 1;
}
