import type { Id, Image } from '../../book/nodes.js';
import type { Item } from '../items.js';
import { imageSize } from './image-size.js';
import type { InlineContext } from './line.js';
import type { InlineObject } from './prose.js';
import type { RunStyle } from './run-style.js';

/** How far an image may hang below the baseline, in ems, so that an icon stands level with the text. */
const IMAGE_DESCENT = 0.22;

/** The room kept for a page number that is not yet known. */
const WIDE_FOLIO = '000';

export function imageObject(
  image: Image,
  look: RunStyle,
  maxWidth: number,
  context: InlineContext,
): InlineObject {
  const info = context.images[image.asset];
  if (!info) throw new Error(`The book has no image ${image.asset}.`);
  const { width, height } = imageSize(image, info, look.size, maxWidth, context.maxHeight - look.size);
  const capHeight = context.fonts.font(look.font).face.capHeight * look.size;
  const descent = Math.max(0, Math.min((height - capHeight) / 2, IMAGE_DESCENT * look.size));
  const { asset, at } = image;
  const item: Item = { kind: 'image', x: 0, y: descent - height, width, height, asset, at, tag: look.tag };
  return { width, ascent: height - descent, descent, items: [item] };
}

export function folioObject(target: Id, look: RunStyle, context: InlineContext, list?: Id[]): InlineObject {
  const { size, tag } = look;
  const family = look.font.family === 'code' ? 'body' : look.font.family;
  const digits = context.fonts
    .font({ family, lang: look.font.lang })
    .shape(list && target !== list.at(-1) ? `${WIDE_FOLIO},` : WIDE_FOLIO);
  const width = size * digits.width;
  const slot: Item = {
    kind: 'folio-slot',
    x: 0,
    y: 0,
    width,
    align: 'center',
    target,
    list,
    size,
    family,
    tag,
  };
  return { width, ascent: 0, descent: 0, items: [slot] };
}
