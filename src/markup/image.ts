import type { Extent, Image } from '../book/nodes.js';
import { fragment, type MarkupContext } from './context.js';
import { element, emptyElement, textElement } from './xml.js';

type Shown = Omit<Image, 'kind' | 'at'>;

const POINTS_PER_EM = 12;

export function imageMarkup(image: Shown, context: MarkupContext): string {
  const info = context.book.images[image.asset];
  const source = context.media.image(image.asset);
  const width = info && Math.ceil(info.width);
  const height = info && Math.ceil(info.height);
  const style = sizeStyle(image);
  if (typeof source !== 'string') {
    const meaning = image.alt ? { role: 'img', 'aria-label': image.alt } : { 'aria-hidden': 'true' };
    const title = image.title ? textElement('title', {}, image.title) : '';
    const attributes = {
      class: 'image',
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      style,
      ...meaning,
    };
    return element('svg', attributes, title + emptyElement('use', { href: fragment(source.symbol) }));
  }
  // A browser uses both sides to reserve room. Older readers distort an image whose height is given when they
  // narrow it, and need a width only for a drawing, whose rendition may have any size.
  const browser = context.profile === 'html';
  return emptyElement('img', {
    src: source,
    alt: image.alt,
    title: image.title,
    role: image.decorative && !image.alt ? 'presentation' : undefined,
    width: browser || (info?.format === 'svg' && !style) ? width : undefined,
    height: browser ? height : undefined,
    style,
  });
}

/** A picture that belongs to the design. It keeps its size beside the text, and so follows the reader's choice. */
export function ornamentImageMarkup(image: Shown, context: MarkupContext): string {
  const { width } = image;
  return imageMarkup(
    width?.unit === 'pt' ? { ...image, width: { value: width.value / POINTS_PER_EM, unit: 'em' } } : image,
    context,
  );
}

/** With both sides given, the width wins, so that an image keeps its shape on any screen. */
export function sizeStyle({ width, height }: Pick<Image, 'width' | 'height'>): string | undefined {
  if (width) return `width:${length(width, '%')}`;
  return height && `width:auto;height:${length(height, 'vh')}`;
}

function length({ value, unit }: Extent, share: string): string {
  return `${Number(value.toFixed(2))}${unit === '%' ? share : unit}`;
}
