// Everything is written so that an XML parser and an HTML parser read it alike.
import { attributesXml, escapeXml, type XmlAttributes } from '../book/xml.js';

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** What may stand in a list of optional things. */
export type Optional = string | false | undefined;

/** `content` is markup. */
export function element(name: string, attributes: XmlAttributes, content = ''): string {
  return `<${name}${attributesXml(attributes)}>${content}</${name}>`;
}

export function textElement(name: string, attributes: XmlAttributes, text: string): string {
  return element(name, attributes, escapeXml(text));
}

/** Only for XML files and for HTML's void elements. */
export function emptyElement(name: string, attributes: XmlAttributes): string {
  return `<${name}${attributesXml(attributes)}/>`;
}

/** An element whose children each stand on a line. */
export function container(name: string, attributes: XmlAttributes, children: readonly Optional[]): string {
  return element(name, attributes, `\n${lines(children)}\n`);
}

export function lines(parts: readonly Optional[]): string {
  return parts.filter(Boolean).join('\n');
}

/** The value of an attribute that lists names, such as `class`. */
export function names(...parts: Optional[]): string | undefined {
  return parts.filter(Boolean).join(' ') || undefined;
}
