import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { childrenOf, isXmlElement } from '../../book/parsed-xml.js';
import { POINTS_IN } from '../../config/trim.js';

export type { XmlElement };

/** The prefixes that Word gives its namespaces. Each pattern fits the Transitional and the Strict address. */
const PREFIXES: [RegExp, string][] = [
  [/\/wordprocessingml(\/2006)?\/main$/, 'w'],
  [/\/officeDocument(\/2006)?\/math$/, 'm'],
  [/\/officeDocument(\/2006)?\/relationships$/, 'r'],
  [/\/drawingml(\/2006)?\/main$/, 'a'],
  [/\/drawingml(\/2006)?\/wordprocessingDrawing$/, 'wp'],
  [/\/drawingml(\/2006)?\/picture$/, 'pic'],
  [/\/markup-compatibility\/2006$/, 'mc'],
  [/:vml$/, 'v'],
  [/:office:office$/, 'o'],
];

/** The root of an XML part, with the prefixes that Word itself uses. Throws when the text is not well formed. */
export function parsePart(text: string): XmlElement {
  const { root } = parseXml(text);
  if (!root) throw new Error('The part is empty.');
  const renames = new Map<string, string>();
  for (const [name, address] of Object.entries(root.attributes)) {
    const usual = /^xmlns(:|$)/.test(name) && PREFIXES.find(([pattern]) => pattern.test(address))?.[1];
    const own = name.slice('xmlns:'.length);
    if (usual && usual !== own) renames.set(own, usual);
  }
  if (renames.size > 0) rename(root, renames);
  return root;
}

function rename(node: XmlElement, renames: Map<string, string>): void {
  const renamed = (name: string) => {
    const colon = name.indexOf(':');
    const prefix = renames.get(name.slice(0, Math.max(0, colon)));
    return prefix ? `${prefix}:${name.slice(colon + 1)}` : name;
  };
  node.name = renamed(node.name);
  for (const [name, value] of Object.entries(node.attributes))
    if (name.includes(':')) node.attributes[renamed(name)] = value;
  for (const inner of childrenOf(node)) rename(inner, renames);
}

export function child(node: XmlElement | undefined, name: string): XmlElement | undefined {
  if (node) for (const one of node.children) if (isXmlElement(one) && one.name === name) return one;
  return undefined;
}

/** The elements of a name at any depth, except inside one another. */
export function findAll(node: XmlElement, name: string, into: XmlElement[] = []): XmlElement[] {
  for (const one of childrenOf(node)) {
    if (one.name === name) into.push(one);
    else findAll(one, name, into);
  }
  return into;
}

/** The `val` of a child, which is how Word states most properties. */
export function propertyOf(node: XmlElement | undefined, name: string): string | undefined {
  const attributes = child(node, name)?.attributes;
  return attributes?.['w:val'] ?? attributes?.['m:val'];
}

/** Whether a switch such as `<w:b/>` is on. It is, unless its value says otherwise. */
export function isOn(node: XmlElement | undefined): boolean {
  const value = node?.attributes['w:val'] ?? node?.attributes['m:val'];
  return node !== undefined && value !== '0' && value !== 'false' && value !== 'off' && value !== 'none';
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true' || value === 'on' || value === 't';
}

export function integerOf(value: string | undefined): number | undefined {
  return value !== undefined && /^-?\d{1,9}$/.test(value) ? Number(value) : undefined;
}

const POINTS: Partial<Record<string, number>> = { ...POINTS_IN, pc: 12, pi: 12 };

/** A length in points. A bare number counts `perPoint` to the point; Strict files write units. */
export function pointsOf(value: string | undefined, perPoint = 20): number | undefined {
  const number = Number.parseFloat(value ?? '');
  return Number.isFinite(number) ? number * (POINTS[value?.slice(-2) ?? ''] ?? 1 / perPoint) : undefined;
}

/** What to read of content that is given twice: the first choice, unless it needs features that we do not know. */
export function chosenContent(alternatives: XmlElement): XmlElement | undefined {
  const choice = child(alternatives, 'mc:Choice');
  const isKnown = /^(wp[sgc]|wp14|w14|a14)$/.test(choice?.attributes.Requires ?? '');
  return isKnown ? choice : (child(alternatives, 'mc:Fallback') ?? choice);
}
