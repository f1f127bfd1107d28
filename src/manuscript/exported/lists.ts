// Paragraphs that Markdown takes for lists, because they open with a date, a year or a dash.
import { languageOf } from '../../book/words.js';
import { endsSentence } from '../text/prose.js';
import {
  descendants,
  type Element,
  element,
  isElement,
  lineOfText,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';

/** Replaces blocks of the running text: those at the top, and those in quotations and divisions. */
function replaceBlocks(nodes: TreeNode[], replace: (block: Element) => TreeNode[] | undefined): TreeNode[] {
  return nodes.flatMap((node) => {
    if (!isElement(node)) return node;
    if (node.tag === 'blockquote' || node.tag === 'div')
      node.children = replaceBlocks(node.children, replace);
    return replace(node) ?? node;
  });
}

const itemsOf = (list: Element) => list.children.filter(isElement);

/** An item's blocks, with its marker as text again. In `3. 5. 1921` a second list opens on the same line. */
function unlisted(item: Element): TreeNode[] {
  const [first, ...rest] = item.children;
  const inner = isElement(first) && first.tag === 'ol' && first.line === item.line;
  const [opening, ...others] = inner ? itemsOf(first).flatMap(unlisted) : [first ?? ''];
  const marker = `${item.attributes.marker} `;
  return isElement(opening) && opening.tag === 'p'
    ? [{ ...opening, children: [marker, ...opening.children] }, ...others, ...rest]
    : [element('p', item.line, [marker]), ...item.children];
}

/** The names of the months, whole and short. English puts no stop after the day, so there a month proves nothing. */
function monthPattern(lang: string): RegExp | undefined {
  if (languageOf(lang) === 'en') return undefined;
  const names = (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(lang, { day: 'numeric', month, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index) =>
      format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month'),
    ).flatMap((part) => part?.value.match(/\p{L}+/u) ?? []);
  });
  return names.length > 0 ? new RegExp(`^(?:${names.join('|')})(?!\\p{L})`, 'iu') : undefined;
}

const isYear = (number: number) => number >= 1000 && number <= 2200;

/**
 * Markdown counts a list on from its first number. That is right where the author typed one number again and again;
 * any other numbers are kept. Dates and years are paragraphs.
 */
export function keepTypedNumbers(document: ParsedDocument, lang: string): void {
  let months: RegExp | undefined;
  const isDate = (item: Element) => {
    const [first] = item.children;
    if (isElement(first) && first.tag === 'ol')
      return first.line === item.line && /^\d{4}\b/.test(textOf(first));
    months ??= monthPattern(lang);
    return months?.test(textOf(item));
  };
  document.nodes = replaceBlocks(document.nodes, (list) => {
    const items = list.tag === 'ol' ? itemsOf(list) : [];
    if (items.length === 0 || !items.every(({ attributes }) => attributes.marker)) return undefined;
    const numbers = items.map(({ attributes }) => Number.parseInt(attributes.marker ?? '', 10));
    const dated = items.filter((item, index) => isYear(numbers[index] ?? 0) || isDate(item));
    const steps = numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0));
    if (dated.length > items.length / 2 && items[0]?.attributes.marker?.endsWith('.')) {
      const message = 'A line that opens with a date or a year is set as a paragraph, and not as a list.';
      document.warn('assumed-structure', message, list.line, 'For a list, write "1)" in place of "1.".');
      return items.flatMap(unlisted);
    }
    if (steps.includes(0) || steps.every((step) => step === 1)) return undefined;
    const message = 'The numbers of this list are not consecutive, and are kept as they were typed.';
    document.warn(
      'assumed-structure',
      message,
      list.line,
      'To have them counted, start every item with "1.".',
    );
    const lists: Element[] = [];
    for (const [index, item] of items.entries()) {
      if (steps[index - 1] === 1) lists.at(-1)?.children.push(item);
      else
        lists.push(element('ol', item.line, [item], { ...list.attributes, start: String(numbers[index]) }));
    }
    return lists;
  });
}

/** The dash that opens speech, in the languages that usually have one. */
const SPEECH_DASHES = new Map(
  Object.entries({ '—': 'ru uk be bg pl fr es pt it ro tr el ca gl', '–': 'sv fi no da hu lt' }).flatMap(
    ([dash, languages]) => languages.split(' ').map((language) => [language, dash] as const),
  ),
);

/** A hyphen that opens a paragraph without making a list: it is escaped, or has no space after it. */
const LEADING_HYPHEN = /^- ?(?=[\p{Lu}¿¡…])/u;
/** As in `Where? - she asked`. */
const SPEECH_TAG = /[,?!…] [-–—]{1,3} ?\p{Ll}/u;

const isSpeech = (text: string) => /^[\p{Lu}\p{Quotation_Mark}¿¡….]/u.test(text) && endsSentence(text);

/** The text of each speech that a block would be, if its hyphens are dashes. */
function speechesIn(block: Element): string[] {
  if (block.tag === 'ul' && itemsOf(block).every(({ attributes }) => attributes.marker === '-'))
    return itemsOf(block).map(lineOfText);
  const first = block.tag === 'p' ? textOf(block.children[0] ?? '') : '';
  const text = first.startsWith('-') ? lineOfText(block) : '';
  return LEADING_HYPHEN.test(text) ? [text.replace(LEADING_HYPHEN, '')] : [];
}

/**
 * Decides for the whole book whether a hyphen that opens a line is a dialogue dash. It is where the book has no code,
 * nearly all such lines are sentences, and many have a speech tag or, in a language of dashes, ask or exclaim.
 */
export function findDialogue(documents: ParsedDocument[], lang: string): void {
  if (!documents.some(({ source: { text } }) => /\n *\\?-/.test(text))) return;
  const speeches = documents.flatMap(({ nodes }) => nodes.filter(isElement).flatMap(speechesIn));
  const share = (test: (text: string) => boolean) => speeches.filter(test).length / speeches.length;
  if (speeches.length < 2 || share(isSpeech) < 0.8) return;
  const language = languageOf(lang);
  const tagged = share((text) => SPEECH_TAG.test(text));
  const asks = share((text) => /[?!…]/.test(text));
  if (SPEECH_DASHES.has(language) ? tagged < 0.1 && asks < 0.25 : tagged < 0.25) return;
  if (documents.some(({ nodes }) => descendants(nodes).some(({ tag }) => tag === 'pre' || tag === 'code')))
    return;
  const dash = SPEECH_DASHES.get(language) ?? '—';
  for (const document of documents) {
    let firstLine: number | undefined;
    document.nodes = replaceBlocks(document.nodes, (block) => {
      const own = speechesIn(block);
      if (own.length === 0 || own.filter(isSpeech).length < own.length / 2) return undefined;
      firstLine ??= block.line;
      const blocks = block.tag === 'p' ? [block] : itemsOf(block).flatMap(unlisted);
      return blocks.map((one) => (isElement(one) && one.tag === 'p' ? withDashes(one, dash, language) : one));
    });
    const message = 'Lines that open with a hyphen are set as dialogue, and not as lists.';
    if (firstLine !== undefined)
      document.warn('assumed-structure', message, firstLine, 'For a list, start its items with "*".');
  }
}

function withDashes(paragraph: Element, dash: string, language: string): Element {
  const isHyphen = (node: TreeNode) => tagOf(node) === '#literal' && textOf(node) === '-';
  const children: TreeNode[] = [];
  for (const child of paragraph.children.map((node) => (isHyphen(node) ? '-' : node))) {
    if (typeof child === 'string' && typeof children.at(-1) === 'string')
      children[children.length - 1] += child;
    else children.push(child);
  }
  // Spanish sets the dash close to the speech.
  const opening = language === 'es' ? dash : `${dash} `;
  const dashed = (text: string, index: number) =>
    text.replace(index === 0 ? /^- ?/gm : /(?<=\n)- ?/g, opening).replace(/(?<=\s)-(?=\s)/g, dash);
  return {
    ...paragraph,
    children: children.map((child, index) => (isElement(child) ? child : dashed(child, index))),
  };
}
