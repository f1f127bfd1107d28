// Titles, chapters and contents as a word processor exports them.
import type { Draft } from '../draft.js';
import { labelOf } from '../structure/labels.js';
import { sameTitle } from '../structure/plan.js';
import { roleHintOf } from '../structure/roles.js';
import {
  type Element,
  element,
  hasClass,
  headingLevel,
  isBlank,
  isElement,
  lineOfText,
  linesOf,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';
import { isFromGoogleDocs } from './leftovers.js';

const isBold = ({ children }: Element) =>
  children.length > 0 && children.every((child) => tagOf(child) === 'strong' || isBlank(child));

const withoutBold = (nodes: TreeNode[]) =>
  nodes.flatMap((node) => (isElement(node) && node.tag === 'strong' ? node.children : node));

const isInnerLink = (node: TreeNode): node is Element =>
  isElement(node) && node.tag === 'a' && Boolean(node.attributes.href?.startsWith('#'));

/** A link with a page number: after a tab from Google Docs, and as `[Title [5](#a)](#a)` from pandoc. */
function isContentsEntry(line: TreeNode[]): boolean {
  const shown = withoutBold(line).filter((node) => !isBlank(node));
  if (!shown.some(isInnerLink)) return false;
  const text = line.map(textOf).join('').trim();
  return shown.length === 1 ? /\t[\divxl]+$/.test(text) : /^\[[^[\]]+\s[\divxl]+\]\(#\S+\)$/.test(text);
}

function isContents(node: TreeNode): boolean {
  if (!isElement(node)) return false;
  if (['ul', 'ol', 'li', 'blockquote'].includes(node.tag))
    return node.children.length > 0 && node.children.every(isContents);
  return (
    node.tag === 'p' && (isContentsEntry(node.children) || linesOf(node.children).every(isContentsEntry))
  );
}

const CONTENTS_TITLE =
  /^(?:(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|sommaire|[íi]ndice|contenido|sumário|sommario|inhoud(?:sopgave)?|spis treści|содержание|оглавление|目次|目录):?$/i;

/** The page numbers of an exported table of contents are those of another layout, and every format has its own. */
export function dropExportedContents(document: ParsedDocument): void {
  if (!/\]\(#|TOC-Heading/.test(document.source.text)) return;
  const { nodes } = document;
  const isDropped = nodes.map(
    (node) => isContents(node) || (isElement(node) && hasClass(node, 'toc-heading')),
  );
  let start = isDropped.indexOf(true);
  const first = nodes[start];
  if (!isElement(first)) return;
  if (CONTENTS_TITLE.test(lineOfText(nodes[start - 1] ?? ''))) isDropped[--start] = true;
  // A heading above the contents that they do not list is the book's title.
  const [title, ...others] = nodes.slice(0, start).filter((node) => headingLevel(node) === 1);
  const listed = nodes.filter((_, index) => isDropped[index]).map(lineOfText);
  if (isElement(title) && others.length === 0 && !listed.some((entry) => entry.includes(lineOfText(title))))
    title.attributes['book-title'] = '';
  document.nodes = nodes.filter((_, index) => !isDropped[index]);
  document.warn(
    'assumed-structure',
    "The exported table of contents is replaced by the book's own.",
    first.line,
  );
}

const isHeading = (node: TreeNode | undefined): node is Element => headingLevel(node) > 0;

/** Word processors export a heading that they number themselves as the only content of a list's item. */
export function unlistHeadings(document: ParsedDocument): void {
  const isChapter = (item: TreeNode): item is Element =>
    isElement(item) && item.children.length === 1 && tagOf(item.children[0]) === 'h1';
  document.nodes = document.nodes.flatMap((list) => {
    if (!isElement(list) || list.tag !== 'ol' || !list.children.every(isChapter)) return list;
    document.warn(
      'assumed-structure',
      'A numbered heading is set as a heading, and not as a list.',
      list.line,
    );
    return list.children.flatMap(({ attributes: { marker }, children }) =>
      children.filter(isElement).map((heading) => {
        const words = isBold(heading) ? withoutBold(heading.children) : heading.children;
        return { ...heading, children: marker ? [`${marker} `, ...words] : words };
      }),
    );
  });
}

const LONGEST_TITLE_PAGE = 300;

/**
 * Google Docs exports the bold of a heading's style, a page break as an empty heading, the name of its tab, and the
 * title at the level of the chapters.
 */
export function tidyHeadings(document: ParsedDocument, seeksTitle: boolean): void {
  const headings = document.nodes.filter(isHeading).filter(({ children }) => children.length > 0);
  const bold = headings.filter(isBold);
  const areBold = bold.length > headings.length / 2;
  if (areBold) for (const one of bold) one.children = withoutBold(one.children);
  let beforeHeading = false;
  const kept = document.nodes.toReversed().filter((node) => {
    const isTab = isHeading(node) && /^Tab \d+$/.test(textOf(node));
    const isIdle = isTab || (isHeading(node) && node.children.every(isBlank) && isUnnamed(node));
    if (isTab && beforeHeading)
      document.warn('assumed-structure', "The name of a Google document's tab was left out.", node.line);
    if (isIdle && beforeHeading) return false;
    beforeHeading = isHeading(node) && !isIdle;
    return true;
  });
  const isExported = areBold || kept.length < document.nodes.length;
  document.nodes = kept.reverse();
  const [title, below] = document.nodes;
  if (!seeksTitle || !isHeading(title)) return;
  if (standsAboveChapters(title, document.nodes) && (isExported || isFromGoogleDocs(document.source.text)))
    title.attributes['book-title'] = '';
  const hasPeers = document.nodes.some((node) => node !== title && headingLevel(node) === 1);
  if (title.attributes['book-title'] === undefined || !hasPeers) return;
  const subtitle = isHeading(below) && headingLevel(below) > 1 ? lineOfText(below) : '';
  if (!subtitle || /^by /i.test(subtitle)) return;
  title.attributes['book-subtitle'] = subtitle;
  document.nodes.splice(1, 1);
}

/** pandoc calls each empty heading "section". */
const isUnnamed = ({ attributes: { id } }: Element) => !id || /^section(?:-\d+)?$/.test(id);

/** Whether the opening heading has next to no text, and the next of its level says that it is a chapter or the like. */
function standsAboveChapters(title: Element, nodes: TreeNode[]): boolean {
  const end = nodes.findIndex((node, index) => index > 0 && headingLevel(node) === 1);
  const next = nodes[end];
  if (title.tag !== 'h1' || !isHeading(next)) return false;
  const isSection = (heading: Element) =>
    labelOf(lineOfText(heading)) ?? roleHintOf(heading, lineOfText(heading)).role;
  const isBrief = nodes.slice(1, end).map(textOf).join('').length <= LONGEST_TITLE_PAGE;
  return isBrief && !isSection(title) && Boolean(isSection(next));
}

const LONGEST_HEADING = 80;

/** A short paragraph of one line, or of two in bold, that could be a heading. */
function headingText(node: TreeNode | undefined): string | undefined {
  if (!isElement(node) || node.tag !== 'p' || node.attributes.id) return undefined;
  const text = textOf(node).trim();
  return text.length <= LONGEST_HEADING && !text.includes('\n') ? text : undefined;
}

/** What a paragraph calls itself. Without bold it must not go on as a sentence after its label. */
function labelKindOf(node: TreeNode | undefined): string | undefined {
  const text = headingText(node);
  const label = text ? labelOf(text) : undefined;
  if (!text || !label || !isElement(node)) return undefined;
  const rest = text.slice(label.label.length + label.separator.length);
  return isBold(node) || !/^\p{Ll}|[.,;:]$/u.test(rest) ? label.kind : undefined;
}

/** In a book whose files have no headings but a title, two or more lines such as `**Chapter 1**` start its chapters. */
export function findBoldChapters(documents: ParsedDocument[], draft: Draft): void {
  const headless = documents.filter(({ nodes }) => {
    const headings = nodes.filter((node) => headingLevel(node) > 0 && textOf(node) !== '');
    return (
      headings.length <= (documents.length === 1 ? 1 : 0) && !headings.some((one) => labelOf(lineOfText(one)))
    );
  });
  // A typed list of the chapters has no text between them.
  const opensChapter = (nodes: TreeNode[], index: number) =>
    labelKindOf(nodes[index]) === 'chapter' &&
    index + 1 < nodes.length &&
    !['chapter', 'part'].includes(labelKindOf(nodes[index + 1]) ?? '');
  const count = headless.flatMap(({ nodes }) =>
    nodes.filter((_, index) => opensChapter(nodes, index)),
  ).length;
  if (count < 2) return;
  for (const document of headless) {
    const { nodes } = document;
    const starts = nodes.map((node, index) => {
      const text = headingText(node);
      if (!text || !isElement(node)) return false;
      if (labelKindOf(node) === 'part') return isBold(node) || opensChapter(nodes, index + 1);
      const isDisplayed = isBold(node) || text === text.toUpperCase() || /^\p{L}+$/u.test(text);
      return opensChapter(nodes, index) || (isDisplayed && roleHintOf(node, text).role !== undefined);
    });
    const first = nodes[starts.indexOf(true)];
    if (!isElement(first)) continue;
    const [top] = nodes;
    const isTitle = (node: TreeNode) => sameTitle(lineOfText(node), draft.title ?? lineOfText(node));
    if (
      documents.length === 1 &&
      isElement(top) &&
      !starts[0] &&
      headingText(top) &&
      isBold(top) &&
      isTitle(top)
    )
      nodes[0] = element('h1', top.line, withoutBold(top.children));
    const tag = nodes.some((node) => headingLevel(node) === 1 && isTitle(node)) ? 'h2' : 'h1';
    document.nodes = nodes.map((node, index) =>
      starts[index] && isElement(node) ? element(tag, node.line, withoutBold(node.children)) : node,
    );
    const message = 'The book has no headings, so lines such as "Chapter 1" are taken to start its chapters.';
    document.warn('assumed-structure', message, first.line, 'To choose, start each chapter with "# ".');
  }
}
