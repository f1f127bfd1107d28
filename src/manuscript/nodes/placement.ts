import type { Caption, Placement } from '../../book/nodes.js';
import { allInlines } from '../../book/walk.js';
import { directionOf } from '../../config/language.js';
import { type Element, hasClass } from '../tree/element.js';
import type { NodeScope } from './scope.js';

/** Where a picture's classes ask for it to stand. `nodes` are the image and whatever holds it. */
export function placementOf(
  nodes: Element[],
  caption: Caption | undefined,
  scope: NodeScope,
): Placement | undefined {
  const has = (...names: string[]) => nodes.some((node) => hasClass(node, ...names));
  const isLeft = has('wrap-left');
  const side = isLeft === (directionOf(scope.lang) === 'ltr') ? 'wrap-start' : 'wrap-end';
  const pages = (['spread', 'bleed', 'full-page'] as const).find((name) => has(name));
  const placement = pages ?? (isLeft || has('wrap-right') ? side : undefined);
  const isNoted = pages && allInlines(caption?.inlines ?? []).some(({ kind }) => kind === 'note-reference');
  if (!placement || !(scope.nested || isNoted)) return placement;
  const message = isNoted
    ? 'A picture that fills its page leaves no room for the note in its caption, so it is set as usual.'
    : 'A picture in a list, a quotation, a table or a note cannot be given a place, so it is set as usual.';
  scope.document.warn('bad-attribute', message, nodes[0]?.line ?? 0);
  return undefined;
}
