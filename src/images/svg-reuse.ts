// An SVG can draw a part many times over, and that part another, so a small file may take hours to draw.
import { allElements, type SvgElement } from './svg-tree.js';

/** These are drawn for each element that names them in a `url()`. */
const APPLIED = new Set(['clipPath', 'mask', 'pattern', 'marker']);
/** These are not drawn where they stand. */
const DEFINED = new Set([...APPLIED, 'defs', 'symbol']);
const REFERENCE = /url\(\s*["']?(#[^\s"')]*)/g;

/**
 * How many elements, or how many of one name, are met in drawing cleaned SVG. A part counts each time that an
 * attribute names it, but not within itself.
 */
export function countDrawn(cleaned: SvgElement, only?: string): number {
  // Of two with one id, the first is drawn.
  const named = new Map<string, SvgElement>();
  for (const element of allElements(cleaned).reverse())
    if (element.attributes.id) named.set(`#${element.attributes.id}`, element);
  const partsOf = ({ name, attributes, children }: SvgElement) => {
    const used = name === 'use' && named.get(attributes['xlink:href']?.trim() ?? '');
    const parts = used
      ? [used]
      : children.filter(
          (child): child is SvgElement => typeof child !== 'string' && !DEFINED.has(child.name),
        );
    for (const value of Object.values(attributes)) {
      for (const [, id = ''] of value.includes('url(') ? value.matchAll(REFERENCE) : []) {
        const applied = named.get(id);
        if (applied && APPLIED.has(applied.name)) parts.push(applied);
      }
    }
    return parts;
  };
  const counts = new Map<SvgElement, number>();
  // A chain of references may be longer than the call stack.
  const waiting: [element: SvgElement, counted?: SvgElement[]][] = [[cleaned]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [element, counted] = next;
    if (counted) {
      const inside = counted.reduce((sum, part) => sum + (counts.get(part) ?? 0), 0);
      counts.set(element, inside + Number(only === undefined || only === element.name));
    } else if (!counts.has(element)) {
      const parts = partsOf(element);
      counts.set(element, 0);
      waiting.push([element, parts]);
      for (const part of parts) waiting.push([part]);
    }
  }
  return counts.get(cleaned) ?? 0;
}
