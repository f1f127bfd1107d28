import { escapeXml } from '../../book/xml.js';

/** An element of MathML. A token, such as `mi`, has text, and any other has children. */
export interface MathElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: MathElement[];
  text: string;
}

type Attributes = MathElement['attributes'];

export function element(
  name: string,
  children: MathElement[] = [],
  attributes: Attributes = {},
): MathElement {
  return { name, attributes, children, text: '' };
}

export function token(name: string, text: string, attributes: Attributes = {}): MathElement {
  return { name, attributes, children: [], text };
}

export const em = (length: number) => `${Math.round(length * 1000) / 1000}em`;

/** MathML Core has no negative widths, but it has margins. */
export const space = (width: number) =>
  element('mspace', [], width < 0 ? { style: `margin-left:${em(width)}` } : { width: em(width) });

export function serialize({ name, attributes, children, text }: MathElement): string {
  let xml = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) xml += ` ${key}="${escapeXml(value)}"`;
  }
  xml += `>${escapeXml(text)}`;
  for (const child of children) xml += serialize(child);
  return `${xml}</${name}>`;
}

export function textOf({ name, text, children }: MathElement): string {
  return name === 'mphantom' ? '' : text + children.map(textOf).join('');
}

export function hasClass({ attributes }: MathElement, name: string): boolean {
  return attributes.class === name;
}

const SCRIPTED = /^m(sub|sup|subsup|under|over|underover|multiscripts)$/;

/** The operator that an element is, or adds scripts to. MathML puts that operator's space around the whole. */
export function coreOf(node: MathElement): MathElement | undefined {
  if (node.name === 'mo') return node;
  const [first, second] = node.children;
  const passesOn = SCRIPTED.test(node.name) || (!second && /^m(row|style)$/.test(node.name));
  return first && passesOn ? coreOf(first) : undefined;
}
