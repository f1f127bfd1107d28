import type { Inline } from '../../book/nodes.js';
import { composed } from '../text/characters.js';
import { type Element, isBlank, isElement, lineOfText, type TreeNode, tagOf } from '../tree/element.js';
import { gather, type InlineRun } from './inlines.js';

/** A span for each base of a `<ruby>`. A reading with no base, or with one that is more than text, follows in brackets. */
export function rubyOf(node: Element, run: InlineRun): Inline[] {
  const inlines: Inline[] = [];
  // `<rb>` may list all the bases before their readings.
  const bases: TreeNode[][] = [];
  const parts = node.children.filter((child) => tagOf(child) !== 'rp' && !isBlank(child));
  for (const [index, part] of parts.entries()) {
    if (!isElement(part) || part.tag !== 'rt') {
      const isNew = tagOf(part) === 'rb' || tagOf(parts[index - 1]) === 'rt';
      if (isNew || bases.length === 0) bases.push([]);
      bases.at(-1)?.push(part);
      continue;
    }
    const readsSeveral = tagOf(parts[index + 1]) !== 'rt';
    const base = readsSeveral ? bases.splice(0).flat() : (bases.shift() ?? []);
    const children = gather(base, run);
    const ruby = composed(lineOfText(part));
    if (ruby && children.length > 0)
      inlines.push(...(annotated(children, ruby) ?? [...children, ...gather([part], run)]));
    else inlines.push(...children, ...gather(ruby ? [part] : [], run));
  }
  return [...inlines, ...gather(bases.flat(), run)];
}

/** A style on the whole base goes around the ruby. */
function annotated(base: Inline[], ruby: string): Inline[] | undefined {
  if (base.every(({ kind }) => kind === 'text')) return [{ kind: 'span', ruby, children: base }];
  const [only] = base;
  const children = base.length === 1 && only?.kind === 'styled' && annotated(only.children, ruby);
  return children ? [{ ...only, children }] : undefined;
}
