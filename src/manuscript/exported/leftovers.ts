// What converters, such as pandoc's Word reader, leave in their Markdown.
import {
  descendants,
  type Element,
  element,
  hasClass,
  headingLevel,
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

/** Only Google Docs escapes an exclamation mark, or names its images so. */
export function isFromGoogleDocs(text: string): boolean {
  return text.includes('[image1]: <data:') || (text.includes('\\!') && /\p{L}\\!/u.test(text));
}

/** Word on a Mac marks curled quotation marks as running from right to left, and pandoc keeps that. */
export function dropQuoteDirections(document: ParsedDocument): void {
  if (!document.source.text.includes('dir="rtl"')) return;
  replaceElements(document, (node) =>
    node.tag === 'span' && node.attributes.dir === 'rtl' && /^["'“”‘’ ]+$/.test(textOf(node))
      ? node.children
      : undefined,
  );
}

const TYPED_ORNAMENT = /^(?:[*~#•·–—-] ?){3,20}$/;

/** A scene break that was typed in a word processor comes out in bold, with escapes, or as a heading. */
export function findTypedSceneBreaks(document: ParsedDocument): void {
  if (!['\\', '{#section'].some((sign) => document.source.text.includes(sign))) return;
  document.nodes = document.nodes.map((node) => {
    if (!isElement(node) || (node.tag !== 'p' && headingLevel(node) === 0)) return node;
    const isEmptyHeading = node.children.length === 0 && /^section(?:-\d+)?$/.test(node.attributes.id ?? '');
    const isOrnament =
      TYPED_ORNAMENT.test(textOf(node).trim()) && descendants([node]).some(({ tag }) => tag === '#literal');
    return isEmptyHeading || isOrnament ? element('hr', node.line) : node;
  });
}

const ESCAPED_QUOTE = /\\["']/g;
const BARE_QUOTE = /["'“”‘’](?<!\\.)/g;
/** Nobody escapes these by hand: an apostrophe in a word, or only the first mark of a dash or an ellipsis. */
const MACHINE_ESCAPE = /\\(?<=\p{L}\\)(?:'\p{L}|--)|\\(?:\.\.\.|-- |-\\--)/gu;
const FEWEST_ESCAPED_QUOTES = 3;

/** A converter escapes every straight mark that was typed in Word. In such a file an escape asks for nothing. */
export function undoEscapes(document: ParsedDocument): void {
  const { text } = document.source;
  if (!text.includes('\\') || !/\\["'.-]/.test(text)) return;
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const quotes = count(ESCAPED_QUOTE);
  if (
    count(MACHINE_ESCAPE) < (isFromGoogleDocs(text) ? 1 : 2) &&
    (quotes < FEWEST_ESCAPED_QUOTES || quotes <= count(BARE_QUOTE))
  )
    return;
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
