const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Makes text safe in XML or HTML, as content or in a double-quoted attribute. */
export function escapeXml(text: string): string {
  // Most text has nothing to escape, and a test takes a fraction of the time of a replacement that finds nothing.
  return /[&<>"]/.test(text)
    ? text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character)
    : text;
}

/** An attribute whose value is `undefined` is left out. */
export type XmlAttributes = Record<string, string | number | undefined>;

/** The attributes of a start tag, each with a space before it. */
export function attributesXml(attributes: XmlAttributes): string {
  let written = '';
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) written += ` ${key}="${escapeXml(String(value))}"`;
  }
  return written;
}
