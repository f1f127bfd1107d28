// A Kindle loads a document as a skeleton of its outer tags, and only those fragments of the rest that are on screen.
import type { Document, Element } from './document.js';

/** A run of whole elements and text, all with one parent. */
export interface Fragment {
  start: number;
  end: number;
  /** The element of the skeleton that it stands in (`P`) or after (`S`). */
  selector: string;
}

/**
 * KindleGen and Calibre keep to about 8 KB, and Kindles show much longer fragments as blank pages. This leaves room
 * for an anchor.
 */
const FRAGMENT_BYTES = 8192 - 64;

const SPACE = 0x20;
const NEWLINE = 0x0a;

const selectorOf = (relation: 'P' | 'S', { aid }: Element) => `${relation}-//*[@aid='${aid}']`;

/** In order. Whatever lies between them is the skeleton. */
export function fragmentsOf({ bytes, body }: Document): Fragment[] {
  const fragments: Fragment[] = [];

  function divide(parent: Element): void {
    let selector = selectorOf('P', parent);
    let start = parent.contentStart;
    const cutAt = (end: number) => {
      const onlyLineEnd = end - start === 1 && bytes[start] === NEWLINE;
      if (end > start && !onlyLineEnd) fragments.push({ start, end, selector });
      start = end;
    };
    /** Takes in the text from `from` to `to`, and cuts it wherever a fragment is full. */
    const addText = (from: number, to: number) => {
      while (to - start > FRAGMENT_BYTES)
        cutAt(breakInText(bytes, Math.max(from, start), start + FRAGMENT_BYTES));
    };

    let textStart = start;
    for (const child of parent.children) {
      addText(textStart, child.start);
      if (child.end - child.start > FRAGMENT_BYTES && child.contentEnd > child.contentStart) {
        cutAt(child.start);
        divide(child);
        start = child.end;
        selector = selectorOf('S', child);
      } else if (child.end - start > FRAGMENT_BYTES) cutAt(child.start);
      textStart = child.end;
    }
    addText(textStart, parent.contentEnd);
    cutAt(parent.contentEnd);
  }

  divide(body);
  return fragments;
}

/** Longer than any entity. */
const LOOK_BACK = 40;

/** The last place up to `limit` where text may be cut: before a space if one is near, and never in a character. */
function breakInText(bytes: Buffer, from: number, limit: number): number {
  if (limit <= from) return from;
  const earliest = Math.max(from, limit - LOOK_BACK);
  for (let at = limit; at > earliest; at--) if (bytes[at] === SPACE || bytes[at] === NEWLINE) return at;
  const entity = /&[^;]*$/.exec(bytes.toString('latin1', earliest, limit));
  if (entity) return earliest + entity.index;
  let at = limit;
  while (continuesCharacter(bytes[at])) at--;
  return at;
}

/** In UTF-8, every byte of a character but its first starts with the bits 10. */
export function continuesCharacter(byte = 0): boolean {
  return byte >> 6 === 0b10;
}
