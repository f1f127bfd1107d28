// What pandoc's Word reader and Notion leave in their Markdown.
import {
  descendants,
  type Element,
  element,
  hasAttributes,
  hasClass,
  isBlank,
  isElement,
  type TreeNode,
  textOf,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';

/** Puts what `replace` gives in the place of each element, innermost first, and joins texts that then touch. */
function replaceElements(document: ParsedDocument, replace: (node: Element) => TreeNode[] | undefined): void {
  const within = (nodes: TreeNode[]): TreeNode[] => {
    const result: TreeNode[] = [];
    for (const node of nodes) {
      if (isElement(node)) node.children = within(node.children);
      for (const one of (isElement(node) && replace(node)) || [node]) {
        if (typeof one === 'string' && typeof result.at(-1) === 'string') result[result.length - 1] += one;
        else result.push(one);
      }
    }
    return result;
  };
  document.nodes = within(document.nodes);
  within([...document.notes.values()]);
}

const COMMENTS = ['comment-start', 'comment-end'];
const CHANGES = ['insertion', 'deletion', 'paragraph-insertion', 'paragraph-deletion'];

/** The spans of pandoc's `--track-changes=all`. A change names its author, which a class of one's own does not. */
export function acceptTrackedChanges(document: ParsedDocument): void {
  if (!/comment-start|author="/.test(document.source.text)) return;
  replaceElements(document, (node) => {
    const isChange = hasClass(node, ...CHANGES) && (node.attributes.author ?? node.attributes['data-author']);
    if (node.tag !== 'span' || !(isChange || hasClass(node, ...COMMENTS))) return undefined;
    const message = "An editor's changes were accepted, and comments left out.";
    document.warn('editor-marks', message, node.line, 'Accept or reject them in the manuscript.');
    return hasClass(node, 'insertion') ? node.children : [];
  });
}

const ESCAPED_QUOTE = /\\["']/g;
const BARE_QUOTE = /["'“”‘’](?<!\\.)/g;
/** Nobody escapes these by hand: an apostrophe in a word, or only the first mark of a dash or an ellipsis. */
const MACHINE_ESCAPE = /\\(?<=\p{L}\\)(?:'\p{L}|--|\.\.\.)/gu;
const FEWEST_ESCAPED_QUOTES = 3;

/** A converter escapes every straight mark that was typed in Word. In such a file an escape asks for nothing. */
export function undoEscapes(document: ParsedDocument): void {
  const { text } = document.source;
  const first = text.search(/\\["'.-]/);
  if (first < 0) return;
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const quotes = count(ESCAPED_QUOTE);
  if (count(MACHINE_ESCAPE) < 2 && (quotes < FEWEST_ESCAPED_QUOTES || quotes <= count(BARE_QUOTE))) return;
  let line: number | undefined;
  replaceElements(document, (node) => {
    if (node.tag !== '#literal' || !/^["'.-]$/.test(textOf(node))) return undefined;
    line ??= node.line;
    return node.children;
  });
  if (line === undefined) return;
  const message =
    'The backslashes before quotation marks, dashes and dots are taken to come from a converter.';
  document.warn(
    'assumed-structure',
    message,
    line,
    'To keep the marks straight, set "smart-punctuation: false".',
  );
}

/** One word in brackets, as in `[sic]` or `[PDF]`, is often meant as it stands. */
const SPACED_LABEL = /\[([^[\]\s]+ [^[\]]{1,200})\] \($/;

/** `[some words] (https://…)` was a link to the Markdown readers before CommonMark. */
export function closeSpacedLinks(document: ParsedDocument): void {
  if (!document.source.text.includes('] (http')) return;
  for (const { children } of descendants(document.nodes)) {
    for (const [index, link] of children.entries()) {
      const [before, after] = [children[index - 1], children[index + 1]];
      if (!isElement(link) || textOf(link) !== link.attributes.href) continue;
      const label = typeof before === 'string' ? SPACED_LABEL.exec(before) : null;
      if (!label || typeof after !== 'string' || !after.startsWith(')')) continue;
      children[index - 1] = label.input.slice(0, label.index);
      link.children = [label[1] ?? ''];
      children[index + 1] = after.slice(1);
      const message = 'Words in brackets before a web address are taken to be its link.';
      document.warn(
        'assumed-structure',
        message,
        link.line,
        'To print the brackets, write \\[ for the first.',
      );
    }
  }
}

const ICON =
  /^\s*(\p{Extended_Pictographic})(?:\uFE0F|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic})*\s*/u;
const ICON_TONES = { tip: '💡✅', important: '❗‼📌', warning: '⚠🚧', caution: '🚨⛔🛑🚫' };

/** Notion writes a callout as a bare `<aside>` that opens with its icon. The callout's title stands for the icon. */
export function findNotionCallouts({ source, nodes }: ParsedDocument): void {
  if (!source.text.includes('<aside>')) return;
  for (const aside of descendants(nodes).filter((node) => node.tag === 'aside' && !hasAttributes(node))) {
    const opening = aside.children.find((child) => !isBlank(child));
    const holder = isElement(opening) && opening.tag === 'p' ? opening : aside;
    const index = holder.children.findIndex((child) => !isBlank(child));
    const first = holder.children[index] ?? '';
    const icon = isElement(first) ? undefined : ICON.exec(first);
    const isPicture = isElement(first) && first.tag === 'img' && first.attributes.width === '40px';
    if (!icon && !isPicture) continue;
    holder.children[index] = icon ? icon.input.slice(icon[0].length) : '';
    const tone = Object.entries(ICON_TONES).find(([, icons]) => icons.includes(icon?.[1] ?? ' '))?.[0];
    Object.assign(aside, element('div', aside.line, aside.children, { class: tone ?? 'note' }));
  }
}
