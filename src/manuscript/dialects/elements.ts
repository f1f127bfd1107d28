// The shared elements that the dialects' own constructs become.
import {
  type AttributeMap,
  type Element,
  element,
  isBlank,
  lineOfText,
  type TreeNode,
} from '../tree/element.js';
import type { TreeReader } from './rules.js';

/** A box such as a note or a warning. Without a title it is called by its tone. */
export function calloutElement(
  tone: string,
  title: TreeNode[],
  content: TreeNode[],
  line: number,
  id?: string,
): Element {
  const heading = title.every(isBlank) ? [] : [element('p', line, title, { class: 'title' })];
  return element('div', line, [...heading, ...content], { id, class: `callout ${tone}`, fence: 'callout' });
}

/** A tab, a card or a dropdown, which a book shows open under its title. */
export function titledElement(title: TreeNode[], content: TreeNode[], line: number, id?: string): Element {
  const heading = title.every(isBlank) ? [] : [element('summary', line, title)];
  return element('div', line, [...heading, ...content], { id, fence: 'titled' });
}

/** Pictures with one caption, which also describes each that has no description of its own. */
export function figureElement(images: Element[], caption: TreeNode[], line: number, id?: string): Element {
  const text = element('figcaption', line, caption);
  for (const image of images) image.attributes.alt ||= lineOfText(text);
  const shown = images.map((image) => element('p', line, [image]));
  return element('figure', line, [...shown, text], { id });
}

export function imageElement(line: number, attributes: AttributeMap): Element {
  // `markdown` says that an empty description is an omission, and not a statement.
  return element('img', line, [], { ...attributes, markdown: '' });
}

export function indexMark(term: string, line: number): Element {
  return element('span', line, [], { class: 'index', makeindex: term });
}

export function warnNotRun({ warn }: TreeReader, line: number): void {
  const hint = 'Keep the output with the book: in a notebook, or in _freeze with Quarto.';
  warn('left-out', 'Code cells are not run, so their output is missing.', line, hint);
}
