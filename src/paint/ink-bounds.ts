import type { Face, FaceId, GlyphInk } from '../fonts/face.js';
import { Phrase } from '../fonts/phrase.js';
import type { Item, TextItem } from '../typeset/items.js';
import { SLANT } from './sheet.js';

/** The edges of a box, with y downwards. They are infinite and crossed where there is no ink. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Faces {
  face(id: FaceId): Face;
}

/** The smallest box that holds all that the items draw: glyphs by their outlines, and pictures whole. */
export function inkBounds(items: readonly Item[], fonts: Faces): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const item of items) {
    const { x, y } = item;
    switch (item.kind) {
      case 'text':
        addText(bounds, item, fonts);
        break;
      case 'group': {
        const { left, top, right, bottom } = inkBounds(item.items, fonts);
        if (item.turn === 90) add(bounds, x - bottom, y + left, x - top, y + right);
        else if (item.turn === -90) add(bounds, x + top, y - right, x + bottom, y - left);
        else add(bounds, x + left, y + top, x + right, y + bottom);
        break;
      }
      case 'rectangle':
      case 'image':
      case 'polygon':
        add(bounds, x, y, x + item.width, y + item.height);
        break;
      case 'link':
      case 'destination':
      case 'folio-slot':
        break;
      default:
        item satisfies never;
    }
  }
  return bounds;
}

function add(bounds: Bounds, left: number, top: number, right: number, bottom: number): void {
  if (left < bounds.left) bounds.left = left;
  if (top < bounds.top) bounds.top = top;
  if (right > bounds.right) bounds.right = right;
  if (bottom > bounds.bottom) bounds.bottom = bottom;
}

function addText(bounds: Bounds, { x, y, size, words, gaps, slanted }: TextItem, fonts: Faces): void {
  const slant = slanted ? SLANT : 0;
  const addInk = ({ left, right, height, depth }: GlyphInk, pen: number, baseline: number) => {
    if (right <= left) return;
    const from = pen + (left - depth * slant) * size;
    const to = pen + (right + height * slant) * size;
    add(bounds, from, baseline - height * size, to, baseline + depth * size);
  };
  let pen = x;
  for (const [index, word] of words.entries()) {
    if (word instanceof Phrase) {
      const ink = word.kerning.inkOf(word.text, word.space);
      addInk(ink, pen, y);
      pen += ink.width * size;
    } else {
      const face = fonts.face(word.face);
      for (const [at, glyph] of word.glyphs.entries()) {
        const [across = 0, up = 0] = word.offsets?.slice(2 * at, 2 * at + 2) ?? [];
        addInk(face.ink(glyph), pen + (across + up * slant) * size, y - up * size);
        pen += (word.advances[at] ?? 0) * size;
      }
    }
    pen += gaps[index] ?? 0;
  }
}
