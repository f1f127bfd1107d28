// Everything is written so that an XML parser and an HTML parser read it alike.

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Book text has none of these, but metadata and settings might, and XML has no way to write them. */
const FORBIDDEN = String.raw`\0-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF`;
const IN_TEXT = new RegExp(`[&<>${FORBIDDEN}]`, 'g');
const IN_ATTRIBUTE = new RegExp(`[&<>"${FORBIDDEN}]`, 'g');

const entity = (character: string) => ENTITIES[character] ?? '\uFFFD';

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** An attribute whose value is `undefined` is left out. */
export type XmlAttributes = Record<string, string | number | undefined>;

/** What may stand in a list of optional things. */
export type Optional = string | false | undefined;

export function escapeText(text: string): string {
  return text.replace(IN_TEXT, entity);
}

export function startTag(name: string, attributes: XmlAttributes, end = '>'): string {
  let tag = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) tag += ` ${key}="${String(value).replace(IN_ATTRIBUTE, entity)}"`;
  }
  return tag + end;
}

/** `content` is markup. */
export function element(name: string, attributes: XmlAttributes, content = ''): string {
  return `${startTag(name, attributes)}${content}</${name}>`;
}

export function textElement(name: string, attributes: XmlAttributes, text: string): string {
  return element(name, attributes, escapeText(text));
}

/** Only for XML files and for HTML's void elements. */
export function emptyElement(name: string, attributes: XmlAttributes): string {
  return startTag(name, attributes, '/>');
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
