// Titles in attributes, front matter and lists of chapters are Markdown that is parsed only after selection.
import { parseAttributes } from '../markdown/attributes.js';
import { type Element, element } from '../tree/element.js';

const SPAN = /\[((?:[^[\]]|\[[^[\]]*\])*)\](\([^()]*\))?\{([^{}]*)\}/g;
const TAGGED = /<([a-z]\w*)\s([^<>]*)>(.*?)<\/\1>/gis;

export function mayHoldSpan(text: string | undefined): text is string {
  return text !== undefined && (text.includes(']{') || text.includes('){') || text.includes('</'));
}

/** `keeps` is given each span, link and pair of tags as an element without its text, and may take attributes off it. */
export function selectedText(text: string, line: number, keeps: (span: Element) => boolean): string {
  /** Nothing for what is left out. */
  function attributesLeft(typed: string): string | undefined {
    const span = element('span', line, [], parseAttributes(typed) ?? {});
    const before = written(span);
    if (!keeps(span)) return undefined;
    return written(span) === before ? typed : written(span);
  }
  const inside = (words: string) => selectedText(words, line, keeps);
  return text
    .replace(SPAN, (_, words, address = '', typed) => {
      const left = attributesLeft(typed);
      if (left === undefined) return '';
      if (left || !typed) return `[${inside(words)}]${address}{${left}}`;
      return address ? `[${inside(words)}]${address}` : inside(words);
    })
    .replace(TAGGED, (_, tag, typed, words) => {
      const left = attributesLeft(typed);
      return left === undefined ? '' : `<${tag} ${left}>${inside(words)}</${tag}>`;
    });
}

function written({ attributes }: Element): string {
  const pairs = Object.entries(attributes).map(
    ([name, value = '']) => `${name}="${value.replaceAll('"', '\\"')}"`,
  );
  return pairs.join(' ');
}
