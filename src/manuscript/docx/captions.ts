import { type Element, element, isElement } from '../tree/element.js';
import { type BlockContext, roleOf } from './item-runs.js';
import { type Item, isParagraph, type Paragraph } from './model.js';
import { inlinesOf, isPicture } from './paragraph-tree.js';

/** Ties each caption to the picture before it, or to the table or code beside it. Gives those that it tied. */
export function tieCaptions(items: readonly Item[], tied = new Set<Paragraph>()): Set<Paragraph> {
  const taken = new Set<Item | undefined>();
  const isTable = (item: Item | undefined) => item?.kind === 'table';
  const isCode = (item: Item | undefined) => roleOf(item) === 'code';
  for (const [index, item] of items.entries()) {
    if (!isParagraph(item)) for (const cell of item.rows.flat()) tieCaptions(cell.items, tied);
    if (!isParagraph(item) || item.role !== 'caption' || isPicture(item)) continue;
    const [before, after] = [items[index - 1], items[index + 1]].map((one) =>
      taken.has(one) ? undefined : one,
    );
    const ofPicture = !/^(table|listing)/i.test(item.style.name) && !/^(tab|listing)/i.test(item.text);
    item.captions =
      [
        ofPicture && isPicture(before) && before,
        (isTable(after) || isCode(after)) && after,
        (isTable(before) || isCode(before) || isPicture(before)) && before,
        isPicture(after) && after,
      ].find(Boolean) || undefined;
    taken.add(item.captions);
    if (item.captions) tied.add(item);
  }
  return tied;
}

export function withCaption(node: Element, caption: Paragraph, context: BlockContext): Element {
  const text = inlinesOf(caption, context);
  const id = caption.id ? { id: caption.id } : {};
  if (node.tag === 'table' || node.tag === 'pre')
    return {
      ...node,
      attributes: { ...node.attributes, ...id },
      children: [element('caption', caption.line, text), ...node.children],
    };
  const picture = node.children.filter((child) => isElement(child) && child.tag === 'img');
  const anchors = node.children.filter((child) => isElement(child) && child.tag === 'span');
  const shown = picture.length > 0 ? picture : [node];
  return element(
    'figure',
    node.line,
    [...shown, element('figcaption', caption.line, [...(picture.length > 0 ? anchors : []), ...text])],
    id,
  );
}
