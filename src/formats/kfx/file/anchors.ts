import type { Id, Target } from '../../../book/nodes.js';
import type { Fragments } from './fragments.js';
import { type Fields, type Ion, string, struct, symbol } from './ion.js';
import type { Place } from './positions.js';
import { FIELD } from './symbols.js';

const ANCHOR_NAME = 180;
const PLACE = 183;
const ADDRESS = 186;

/** Gives the name of the anchor for a link's target, which it adds the first time, or nothing if there is no such place. */
export function anchorNamer(
  places: Map<Id, Place>,
  fragments: Fragments,
): (target: Target) => Ion | undefined {
  const names = new Map<Ion, Ion>();

  function destination(target: Target): Fields | undefined {
    if ('url' in target) return { [ADDRESS]: string(target.url) };
    const place = places.get(target.id);
    return (
      place && { [PLACE]: struct({ [FIELD.id]: place.element, [FIELD.offset]: place.offset || undefined }) }
    );
  }

  return (target) => {
    const fields = destination(target);
    if (!fields) return undefined;
    const key = struct(fields);
    if (!names.has(key)) {
      const name = fragments.nextName('a');
      names.set(key, symbol(name.id));
      fragments.add('anchor', struct({ [ANCHOR_NAME]: symbol(name.id), ...fields }), name);
    }
    return names.get(key);
  };
}
