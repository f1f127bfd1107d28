import { firstWordsOf } from '../book/first-words.js';
import type {
  Block,
  Callout,
  Definitions,
  Equation,
  Figure,
  Heading,
  List,
  ListItem,
  Numbering,
  Paragraph,
  Quotation,
  SceneBreak,
  Verse,
} from '../book/nodes.js';
import { isPlate, wrapSide } from '../book/placements.js';
import { speechParts, unmarked } from '../book/speeches.js';
import { quotationRoles } from '../config/theme/roles.js';
import { captionMarkup } from './caption.js';
import { codeMarkup } from './code.js';
import {
  alignClass,
  inLanguageOf,
  type MarkupContext,
  nodeAttributes,
  scrollable,
  semantics,
} from './context.js';
import { imageMarkup, ornamentImageMarkup, sizeStyle } from './image.js';
import { indexMarkup } from './index-entries.js';
import { formulaMarkup, inlinesMarkup, proseMarkup } from './inlines.js';
import { messagesMarkup } from './messages.js';
import { panelsMarkup } from './panels.js';
import { tableMarkup } from './table.js';
import { container, element, emptyElement, lines, names, textElement } from './xml.js';

const LIST_TYPES: Record<Numbering, string | undefined> = {
  decimal: undefined,
  'lower-alpha': 'a',
  'upper-alpha': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};

/** Verse is indented by characters, which every reader keeps, and by no more than leaves room on a phone. */
const EN_SPACE = '\u2002';
const DEEPEST_VERSE_INDENT = 16;

export function blocksMarkup(blocks: readonly Block[], context: MarkupContext): string {
  return lines(
    blocks.map((block, index) => blockMarkup(block, inLanguageOf(block, context), blocks[index - 1])),
  );
}

function blockMarkup(block: Block, context: MarkupContext, previous?: Block): string {
  switch (block.kind) {
    case 'paragraph':
      return paragraphMarkup(block, context, previous);
    case 'heading':
      return headingMarkup(block, context);
    case 'quotation':
      return quotationMarkup(block, context);
    case 'list':
      return listMarkup(block, context);
    case 'definitions':
      return definitionsMarkup(block, context);
    case 'code':
      return codeMarkup(block, context);
    case 'table':
      return tableMarkup(block, context);
    case 'figure':
      return figureMarkup(block, context);
    case 'equation':
      return equationMarkup(block, context);
    case 'verse':
      return verseMarkup(block, context);
    case 'callout':
      return calloutMarkup(block, context);
    case 'division':
      if (block.panels) return panelsMarkup(block, context);
      return container('div', nodeAttributes(block, context, block.role, alignClass(block.align)), [
        (block.role === 'messages' ? messagesMarkup : blocksMarkup)(block.blocks, context),
      ]);
    case 'scene-break':
      return sceneBreakMarkup(block, context);
    case 'page-break':
      return element('div', nodeAttributes(block, context, 'page-break'));
    case 'index':
      return indexMarkup(block, context);
  }
}

/** With text around it, the figure takes the picture's width, so that its caption does too. */
function figureMarkup(figure: Figure, context: MarkupContext): string {
  const { image, caption, role, placement } = figure;
  const style = wrapSide(figure) && sizeStyle({ width: image.width });
  const attributes = nodeAttributes(figure, context, role, isPlate(figure) && 'plate', placement);
  return container('figure', { ...attributes, style }, [
    element(
      'div',
      { class: 'picture' },
      imageMarkup(style ? { ...image, width: undefined } : image, context),
    ),
    captionMarkup('figcaption', caption, context),
  ]);
}

/** `lead` is markup that goes before the paragraph's own text. */
function paragraphMarkup(paragraph: Paragraph, context: MarkupContext, previous?: Block, lead = ''): string {
  const { role, align, inlines } = paragraph;
  const firstWords = firstWordsOf(paragraph, context.design.firstWords)?.kind;
  const attributes = {
    ...nodeAttributes(
      paragraph,
      context,
      alignClass(align),
      !(role === 'pictures' && align) && role,
      inlines.some(({ kind }) => kind === 'line-break') && 'lined',
      firstWords && (firstWords === 'drop-cap' ? firstWords : 'first-words'),
      indentClass(paragraph, previous),
    ),
    ...(role === 'chapter-subtitle' && semantics(context, 'subtitle', 'doc-subtitle')),
  };
  const { names, speech } = speechParts(paragraph);
  const speakers =
    names.length > 0
      ? element('span', { class: 'speaker' }, inlinesMarkup(names, context)) +
        inlinesMarkup([{ kind: 'line-break' }], context)
      : '';
  return element(
    'p',
    attributes,
    lead + speakers + proseMarkup(speakers ? speech : unmarked(paragraph), context),
  );
}

/** The style sheet indents `p + p`, so only the exceptions to that need a class. */
function indentClass({ role, unindented }: Paragraph, previous: Block | undefined): string | undefined {
  if (role) return undefined;
  if (previous?.kind === 'paragraph') return unindented ? 'unindented' : undefined;
  const isAside = previous?.kind === 'figure' && wrapSide(previous);
  return !unindented && (previous?.kind === 'division' || isAside) ? 'indented' : undefined;
}

/** Blocks with a mark, such as a note's number, at the start of their first line. */
export function markedBlocks(mark: string, blocks: readonly Block[], context: MarkupContext): string {
  const [first, ...rest] = blocks;
  return first?.kind === 'paragraph'
    ? lines([
        paragraphMarkup(first, inLanguageOf(first, context), undefined, `${mark} `),
        blocksMarkup(rest, context),
      ])
    : lines([element('p', {}, mark), blocksMarkup(blocks, context)]);
}

/** Blocks whose paragraphs are bare text, except where one has attributes or two would run together. */
export function tightMarkup(blocks: readonly Block[], context: MarkupContext): string {
  return lines(
    blocks.map((block, index) =>
      block.kind === 'paragraph' && isPlain(block) && blocks[index - 1]?.kind !== 'paragraph'
        ? inlinesMarkup(block.inlines, context)
        : blockMarkup(block, inLanguageOf(block, context)),
    ),
  );
}

function isPlain({ id, classes, lang, direction, align, speakers }: Paragraph): boolean {
  return !(id || classes?.length || lang || direction || align || speakers);
}

export function numberMarkup(number: string | undefined): string {
  return number ? `${textElement('span', { class: 'heading-number' }, number)} ` : '';
}

function headingMarkup(heading: Heading, context: MarkupContext): string {
  const text = numberMarkup(heading.number) + inlinesMarkup(heading.inlines, context);
  return element(`h${heading.level}`, nodeAttributes(heading, context), text);
}

function quotationMarkup(quotation: Quotation, context: MarkupContext): string {
  const { epigraph, attribution } = quotation;
  const attributes = {
    ...nodeAttributes(quotation, context, quotation.role, epigraph && 'epigraph'),
    ...(epigraph && semantics(context, 'epigraph', 'doc-epigraph')),
  };
  return container('blockquote', attributes, [
    blocksMarkup(quotation.blocks, context),
    attribution &&
      element('p', { class: quotationRoles(quotation).source }, inlinesMarkup(attribution, context)),
  ]);
}

function listMarkup(list: List, context: MarkupContext): string {
  const { ordered, tight, items } = list;
  const attributes = {
    ...nodeAttributes(list, context, !tight && 'loose'),
    start: ordered?.start === 1 ? undefined : ordered?.start,
    type: ordered && LIST_TYPES[ordered.numbering],
  };
  const children = items.map((item) => itemMarkup(item, tight, context));
  return container(ordered ? 'ol' : 'ul', attributes, children);
}

function itemMarkup({ blocks, checked }: ListItem, tight: boolean, context: MarkupContext): string {
  if (checked === undefined) return element('li', {}, (tight ? tightMarkup : blocksMarkup)(blocks, context));
  // The fonts of older Kindles have no ballot boxes.
  const [open, done] = context.profile === 'kindle' ? ['[\u00A0\u00A0]', '[x]'] : ['☐', '☑\uFE0E'];
  const box = element('span', { class: 'task-box' }, checked ? done : open);
  const content = tight ? `${box} ${tightMarkup(blocks, context)}` : markedBlocks(box, blocks, context);
  return element('li', { class: 'task' }, content);
}

function definitionsMarkup(definitions: Definitions, context: MarkupContext): string {
  const children = definitions.items.flatMap(({ terms, descriptions }) => [
    ...terms.map((term) => element('dt', {}, inlinesMarkup(term, context))),
    ...descriptions.map((blocks) => element('dd', {}, blocksMarkup(blocks, context))),
  ]);
  return container('dl', nodeAttributes(definitions, context), children);
}

function equationMarkup(equation: Equation, context: MarkupContext): string {
  const number = equation.number && textElement('span', { class: 'equation-number' }, `(${equation.number})`);
  const formula = element(
    'span',
    { class: 'equation-body', ...scrollable(context) },
    formulaMarkup(equation, context),
  );
  return element('div', nodeAttributes(equation, context, 'equation'), names(formula, number));
}

/** Each line is a paragraph, since only that gives it a hanging turnover in every reader. */
function verseMarkup(verse: Verse, context: MarkupContext): string {
  const stanzas: string[][] = [[]];
  for (const { indent, inlines } of verse.lines) {
    const lead = EN_SPACE.repeat(Math.min(indent, DEEPEST_VERSE_INDENT));
    if (inlines.length === 0) stanzas.push([]);
    else stanzas.at(-1)?.push(element('p', {}, lead + inlinesMarkup(inlines, context)));
  }
  const children = stanzas.map(
    (stanza) => stanza.length > 0 && container('div', { class: 'stanza' }, stanza),
  );
  return container('div', nodeAttributes(verse, context, 'verse', verse.role), children);
}

function calloutMarkup(callout: Callout, context: MarkupContext): string {
  const attributes = {
    ...nodeAttributes(callout, context, 'callout', `callout-${callout.tone}`),
    ...(callout.tone === 'tip'
      ? semantics(context, 'tip', 'doc-tip')
      : semantics(context, 'notice', 'doc-notice')),
  };
  // ARIA does not let an `aside` be a notice.
  return container(callout.tone === 'tip' ? asideName(context) : 'div', attributes, [
    element('p', { class: 'callout-title' }, inlinesMarkup(callout.title, context)),
    blocksMarkup(callout.blocks, context),
  ]);
}

/** Calibre flattens an `aside` when it writes MOBI. */
export function asideName({ profile }: MarkupContext): string {
  return profile === 'kindle' ? 'div' : 'aside';
}

function sceneBreakMarkup(sceneBreak: SceneBreak, context: MarkupContext): string {
  const attributes = nodeAttributes(sceneBreak, context, 'scene-break');
  if (sceneBreak.image)
    return element(
      'div',
      { ...attributes, role: 'separator' },
      ornamentImageMarkup(sceneBreak.image, context),
    );
  const { sceneBreak: text, sceneBreakBlank } = context.design;
  // Elsewhere the style sheet draws the ornament, but a Kindle shows no generated text.
  return context.profile === 'kindle'
    ? textElement('div', { ...attributes, role: 'separator' }, (!sceneBreakBlank && text) || '\u00A0')
    : emptyElement('hr', attributes);
}
