// What the end of a line means in one file: a space, a break or a new paragraph.
import type { Draft } from '../draft.js';
import { labelOf } from '../structure/labels.js';
import { headingOrSceneBreak } from '../structure/top-level.js';
import {
  areShort,
  areVerse,
  columnsOf,
  isUnwrapped,
  type LineEndRule,
  looksWrapped,
  mayBeVerse,
  runsOverLines,
} from '../text/line-ends.js';
import { endsSentence } from '../text/prose.js';
import {
  type Element,
  element,
  hasAttributes,
  isBlank,
  isElement,
  linesOf,
  type TreeNode,
  tagOf,
  textOf,
} from '../tree/element.js';
import type { ParsedDocument } from '../tree/parse.js';

const NOTICES: Record<Exclude<LineEndRule, 'space'>, string> = {
  verse: 'Lines that look like verse keep their breaks. Elsewhere the end of a line is a space.',
  'short-lines': 'Long paragraphs are each on one line, so short lines keep their breaks.',
  break: 'The end of a line is a break, as Obsidian shows it.',
  paragraph: 'Each line is taken to be a paragraph.',
};

/** Says once for a file what was guessed, at the first line that the guess changes. */
function announce(document: ParsedDocument, line: number): void {
  const { lineEnds } = document;
  if (!lineEnds?.unannounced || lineEnds.rule === 'space') return;
  lineEnds.unannounced = false;
  const hint = 'To choose, set "line-breaks" to space, break or paragraph.';
  document.warn('assumed-line-breaks', NOTICES[lineEnds.rule], line, hint);
}

const isParagraph = (node: TreeNode | undefined): node is Element => tagOf(node) === 'p';
const endsLine = (node: TreeNode): boolean =>
  isElement(node) ? node.tag === 'br' || node.children.some(endsLine) : node.includes('\n');

/** A line end that the author has not marked as a break. */
const hasBareLineEnd = (node: TreeNode): boolean =>
  isElement(node) ? node.children.some(hasBareLineEnd) : node.includes('\n');

/** None for a paragraph of one line, as most are. */
const textLines = (node: TreeNode) => (endsLine(node) ? textOf(node).split('\n') : []);

/** Takes the rule from the settings or else guesses it, and applies it where it changes a file's blocks. */
export function settleLineBreaks(document: ParsedDocument, draft: Draft): void {
  const stated = document.source.lineBreaks ?? draft.lineBreaks ?? 'auto';
  const rule = stated === 'auto' ? guessedRule(document, draft) : stated;
  document.lineEnds = { rule, unannounced: stated === 'auto' };
  if (rule === 'paragraph') document.nodes = splitParagraphs(document.nodes, document, stated === 'auto');
  else if (rule === 'verse') joinStanzas(document.nodes, document);
}

function guessedRule({ nodes, source }: ParsedDocument, draft: Draft): LineEndRule {
  // The author of a book for a publishing tool has seen it set, with each line end as a space.
  if (draft.dialect !== 'markdown') return 'space';
  if (hasLineParagraphs(nodes.flatMap(headingOrSceneBreak))) return 'paragraph';
  if (draft.keepsLineEnds) return 'break';
  return isUnwrapped(source.text) ? 'short-lines' : 'verse';
}

/** No editor wraps lines as long as this. */
const LONG_LINE = 100;
const SEVERAL_SENTENCES = /\p{Ll}{3}[.!?]["'”’»]? +["'“‘«]?\p{Lu}\p{Ll}|。./u;
const SPEECH = /^[\p{Quotation_Mark}—–]/u;

/**
 * Whether each line is a paragraph: lines are long, and nearly all end a sentence. An author who puts each sentence on
 * a line does that too, but parts paragraphs with blank lines, and has no line of several sentences.
 */
function hasLineParagraphs(nodes: TreeNode[]): boolean {
  const inner: string[] = [];
  let blankLines = 0;
  for (const [index, node] of nodes.entries()) {
    if (!isParagraph(node)) continue;
    if (isParagraph(nodes[index - 1])) blankLines++;
    for (const line of textLines(node).slice(0, -1)) inner.push(line);
  }
  // Chinese and Japanese open a paragraph with a typed indent, or with speech.
  const opened = inner.filter((line) => /^[\u3000「]/.test(line) && endsSentence(line));
  if (opened.length >= Math.max(2, inner.length * 0.8) && inner.length > blankLines) return true;
  const long = inner.filter((line) => columnsOf(line) > LONG_LINE);
  if (long.length === 0 || inner.length < 2 || inner.length <= blankLines) return false;
  const size = (lines: string[]) => lines.reduce((sum, { length }) => sum + length, 0);
  // A stop may be forgotten. Lines were wrapped only if some go on in lower case.
  const leastEnded = inner.some((line) => /^\p{Ll}/u.test(line)) ? 0.85 : 0.5;
  if (size(long) < size(inner) / 2 || size(inner.filter(endsSentence)) < size(inner) * leastEnded)
    return false;
  if (long.filter((line) => SEVERAL_SENTENCES.test(line)).length >= long.length / 3) return true;
  const paragraphs = nodes.filter(isParagraph).length;
  return (
    inner.length >= paragraphs * 20 ||
    (blankLines * 10 <= inner.length && inner.some((line) => SPEECH.test(line)))
  );
}

/** Line ends inside emphasis cannot part the lines, so they become breaks. */
export function withBreaks(node: TreeNode, line: number): TreeNode[] {
  if (!isElement(node))
    return node.split('\n').flatMap((text, index) => (index > 0 ? [element('br', line), text] : [text]));
  return node.tag.startsWith('#') || node.tag === 'img'
    ? [node]
    : [{ ...node, children: node.children.flatMap((child) => withBreaks(child, line)) }];
}

/** With `keepsVerse`, a short line that stops in mid-sentence stays with the next, if that is short too. */
function splitParagraphs(nodes: TreeNode[], document: ParsedDocument, keepsVerse: boolean): TreeNode[] {
  return nodes.flatMap(headingOrSceneBreak).flatMap((node) => {
    if (!isParagraph(node) || (hasAttributes(node) && !node.attributes.id)) return node;
    const lines = linesOf(node.children).filter((line) => !line.every(isBlank));
    if (lines.length < 2) return node;
    announce(document, node.line);
    const texts = lines.map((line) => line.map(textOf).join(''));
    const runsOn = (index: number) => {
      const [text = '', next = ''] = texts.slice(index, index + 2);
      const isBold = lines[index]?.every((one) => tagOf(one) === 'strong');
      const areWords = /\p{L}/u.test(text) && /\p{L}/u.test(next) && !labelOf(text) && !labelOf(next);
      return areShort([text, next]) && areWords && !endsSentence(text) && !isBold && !SPEECH.test(next);
    };
    const paragraphs: Element[] = [];
    let line = node.line;
    for (const [index, children] of lines.entries()) {
      const content = children.flatMap((child) => withBreaks(child, line));
      if (typeof content[0] === 'string') content[0] = content[0].replace(/^\u3000+/, '');
      if (keepsVerse && index > 0 && runsOn(index - 1))
        paragraphs.at(-1)?.children.push(element('br', line), ...content);
      else paragraphs.push(element('p', line, content));
      line += texts[index]?.split('\n').length ?? 1;
    }
    Object.assign(paragraphs.at(-1)?.attributes ?? {}, node.attributes);
    return paragraphs;
  });
}

/** A stanza that is too short to be known as verse by itself is verse beside one that is, or that makes up the lines. */
function joinStanzas(nodes: TreeNode[], document: ParsedDocument): void {
  let run: Element[] = [];
  for (const node of [...nodes, '']) {
    if (isParagraph(node) && mayBeVerse(textLines(node))) run.push(node);
    else {
      const hasVerse = run.length > 1 && run.some((stanza) => areVerse(textLines(stanza)));
      const makesVerse = run.length > 1 && !hasVerse && areShortStanzas(run);
      if (makesVerse && run.some(hasBareLineEnd)) announce(document, run[0]?.line ?? 0);
      if (hasVerse || makesVerse)
        for (const stanza of run)
          stanza.children = areVerse(textLines(stanza))
            ? stanza.children
            : stanza.children.flatMap((child) => withBreaks(child, stanza.line));
      run = [];
      if (isElement(node) && (node.tag === 'blockquote' || node.tag === 'div'))
        joinStanzas(node.children, document);
    }
  }
}

/** Couplets and tercets: a sentence runs on over a line's end inside one. A speaker's name is no line of verse. */
function areShortStanzas(run: Element[]): boolean {
  return (
    run.every(({ children }) => tagOf(children[0]) !== 'strong') &&
    run.some((stanza) => runsOverLines(textLines(stanza)))
  );
}

/** A paragraph, with its line ends as the file's rule reads them. */
export function withMeantLineEnds(node: Element, document: ParsedDocument, lang: string): Element {
  const lines = textLines(node);
  // A blank line is that of HTML, which says for itself where its lines break.
  if (lines.length < 2 || lines.some(isBlank)) return node;
  const { rule = 'space' } = document.lineEnds ?? {};
  const isShort = rule !== 'space' && areShort(lines);
  const breaks =
    rule === 'break' ||
    rule === 'paragraph' ||
    (isShort && (areVerse(lines) || (rule === 'short-lines' && !looksWrapped(lines))));
  if (!breaks) return withDashesClosed(node, lang);
  // The line of a speaker's name ends under any rule.
  const own =
    tagOf(node.children[0]) === 'strong'
      ? node.children.slice(2).concat(textOf(node.children[1] ?? '').trimStart())
      : node.children;
  if (own.some(hasBareLineEnd)) announce(document, node.line);
  return { ...node, children: node.children.flatMap((child) => withBreaks(child, node.line)) };
}

/** After "pre-" in "pre- and post-war", the space is meant. */
const WRAPPED_HYPHEN =
  /(?<=\p{L}-)\n(?!(?:and|n?or|to|und|oder|bzw|sowie|bis|noch|en|of|och|og|eller|ja|tai|et|ou|[eiouyи]|или)[\s.])(?=[\p{L}\d])(\S*)( ?)/gu;
/** Only English sets a dash close on both sides. */
const WRAPPED_DASH = /(?:(?<=[^\s-](?:—|-{2,3}))\n(?![—-])|(?<=[\p{L},])\n(?=(?:—|-{2,3})\p{Ll}))(\S*)( ?)/gu;

/** A line that was wrapped at a hyphen or a closed dash has no space there. The line end moves to the next space. */
function withDashesClosed(parent: Element, lang: string): Element {
  const close = (_: string, word: string, space: string) => (space ? `${word}\n` : word);
  const holdsProse = (node: TreeNode | undefined) =>
    ['em', 'strong', 'a', 'span'].includes(tagOf(node) ?? '');
  const children = parent.children.map((node, index) => {
    if (isElement(node)) return holdsProse(node) ? withDashesClosed(node, lang) : node;
    if (!/[—-]\n|\n[—-]/.test(node)) return node;
    // A letter stands for the emphasised word or the link before this text.
    const before = holdsProse(parent.children[index - 1]) ? 'x' : '';
    const text = (before + node).replace(WRAPPED_HYPHEN, close);
    return (/^en\b/.test(lang) ? text.replace(WRAPPED_DASH, close) : text).slice(before.length);
  });
  return { ...parent, children };
}
