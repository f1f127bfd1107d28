// Titles in attributes, front matter and lists of chapters are Markdown that is parsed only after selection.
import { parseAttributes } from '../markdown/attributes.js';
import { type Element, element } from '../tree/element.js';

const SPAN = /\[((?:[^[\]]|\[[^[\]]*\])*)\](\([^()]*\))?\{([^{}]*)\}/g;
const TAGGED = /<([a-z]\w*)\s([^<>]*)>(.*?)<\/\1>/gis;

export function mayHoldSpan(text: string | undefined): text is string {
  return text !== undefined && (text.includes(']{') || text.includes('){') || text.includes('</'));
}

/** `keeps` is given each span, link and pair of tags as an element without its text. */
export function selectedText(text: string, line: number, keeps: (span: Element) => boolean): string {
  const isKept = (attributes: string) => keeps(element('span', line, [], parseAttributes(attributes) ?? {}));
  const inside = (words: string) => selectedText(words, line, keeps);
  return text
    .replace(SPAN, (_, words, address = '', attributes) =>
      isKept(attributes) ? `[${inside(words)}]${address}{${attributes}}` : '',
    )
    .replace(TAGGED, (_, tag, attributes, words) =>
      isKept(attributes) ? `<${tag} ${attributes}>${inside(words)}</${tag}>` : '',
    );
}
