import { STORES } from '../../config/stores.js';
import { type Element, textOf, wordSet } from '../tree/element.js';
import type { Warn } from '../warn.js';
import { warnOfName } from './conditions.js';
import type { Target } from './names.js';

/** What a link's own attributes are called, which no edition's name can take from them. */
const OWN_ATTRIBUTES = wordSet('href title id class name lang dir style target rel markdown only except');

export function otherAttributes({ attributes }: Element): string[] {
  return Object.keys(attributes).filter((name) => !OWN_ATTRIBUTES.has(name));
}

/** Gives `[text](address){kdp="…" apple="…"}` the address for this edition, or else for its store. An empty one is no link. */
export function chooseAddress(link: Element, target: Target, warn: Warn): void {
  const { attributes } = link;
  const known = [...target.editions, ...STORES, target.edition];
  const others = otherAttributes(link);
  // HTML has attributes of its own that hold addresses.
  const isSlip = (name: string) =>
    !known.includes(name) && !name.startsWith('data-') && /^https?:/i.test(attributes[name] ?? '');
  if (attributes.markdown !== undefined) {
    for (const name of others.filter(isSlip)) warnOfName(name, 'store or edition', link.line, target, warn);
  }
  const given = others.filter((name) => known.includes(name));
  if (given.length === 0) return;
  const chosen = [target.edition, target.store].find((name) => name && given.includes(name)) ?? 'href';
  const address = attributes[chosen]?.trim() ?? '';
  if (textOf(link) === attributes.href) link.children = address ? [address] : [];
  for (const name of given) delete attributes[name];
  attributes.href = address;
  if (address) return;
  link.tag = 'span';
  delete attributes.href;
}
