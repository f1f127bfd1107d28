import type { ImageInfo } from '../book/book.js';
import type { Draft } from './draft.js';
import { diagramOf } from './tree/diagrams.js';
import type { Element } from './tree/element.js';
import type { ParsedDocument } from './tree/parse.js';
import { quoted } from './warn.js';

/** What other tools write as they do an image. */
const UNPRINTABLE = /^#|\.(mp[34]|m4[av]|webm|mov|og[gv]|wav)$/i;

/** The picture that an `img` stands for: a file, a diagram, or the placeholder of a cell's missing output. */
export async function findImage(
  node: Element,
  { source, warn }: ParsedDocument,
  draft: Draft,
): Promise<ImageInfo | undefined> {
  const { attributes } = node;
  const at = source.origin(node.line);
  const diagram = diagramOf(attributes);
  if (diagram) {
    const drawn = await draft.diagram(diagram, source.path, at);
    if (drawn) scaleTo(node, drawn.info, drawn.scale);
    return drawn?.info;
  }
  if (attributes['#missing']) return draft.placeholder(attributes['#missing']);
  const reference = attributes.src?.trim();
  if (!reference) warn('bad-attribute', 'This image names no file.', node.line);
  if (reference && UNPRINTABLE.test(reference)) {
    const what = reference.startsWith('#')
      ? 'What is embedded from elsewhere in the book'
      : 'A video or a sound';
    warn('left-out', `${what} was left out: ${quoted(reference)}.`, node.line);
    return undefined;
  }
  const info = reference
    ? await draft.image(reference, source, at, attributes.markdown === 'embed')
    : undefined;
  const percentage = Number.parseFloat(attributes['#scale'] ?? '');
  if (info && percentage > 0) scaleTo(node, info, percentage / 100);
  return info;
}

/** A size that the author gave holds. */
function scaleTo({ attributes }: Element, { width }: ImageInfo, scale: number): void {
  if (!attributes.height) attributes.width ||= `${Math.min(9999, Math.ceil(width * scale))}px`;
}
