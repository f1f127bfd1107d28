import type { Container, Element, Style } from './elements.js';

/** The space around a displayed block, such as a quotation or a table. */
export const DISPLAYED: Style = { marginTop: 1, marginBottom: 1 };

/** A parent for `children`, whose outer margins become its own unless it has padding. */
export function container(kind: Container['kind'], children: Element[], style: Style = {}): Container {
  const { top, bottom } = collapseMargins(children);
  const outer = style.padding
    ? style
    : { ...style, marginTop: larger(style.marginTop, top), marginBottom: larger(style.marginBottom, bottom) };
  return { kind, children, style: outer, marks: [] };
}

/** The same as a list of one, or of none when there is nothing to hold. */
export function boxAround(children: Element[], style: Style): Element[] {
  return children.length === 0 ? [] : [container('box', children, style)];
}

/**
 * A Kindle adds neighbouring margins together. This leaves the larger of each pair on the later element, and takes
 * off and returns the two outer margins.
 */
export function collapseMargins(elements: Element[]): { top?: number; bottom?: number } {
  const top = elements[0]?.style.marginTop;
  let bottom: number | undefined;
  for (const [index, element] of elements.entries()) {
    const { marginTop, marginBottom, ...rest } = element.style;
    element.style = index === 0 ? rest : { ...rest, marginTop: larger(bottom, marginTop) };
    bottom = marginBottom;
  }
  return { top, bottom };
}

function larger(one = 0, other = 0): number | undefined {
  return Math.max(one, other) || undefined;
}
