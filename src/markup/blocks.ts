import type {
  Alignment,
  Block,
  Callout,
  Caption,
  Cell,
  Code,
  Definitions,
  Equation,
  Heading,
  List,
  ListItem,
  Numbering,
  Paragraph,
  Quotation,
  SceneBreak,
  Table,
  Token,
  Verse,
} from '../book/nodes.js';
import { allBlocks } from '../book/walk.js';
import { escapeXml } from '../book/xml.js';
import { leftToRight, type MarkupContext, nodeAttributes, semantics } from './context.js';
import { imageMarkup } from './image.js';
import { indexMarkup } from './index-entries.js';
import { formulaMarkup, inlinesMarkup } from './inlines.js';
import { container, element, emptyElement, lines, names, textElement } from './xml.js';

const LIST_TYPES: Record<Numbering, string | undefined> = {
  decimal: undefined,
  'lower-alpha': 'a',
  'upper-alpha': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};

const TAB_SIZE = 4;

/** From this many columns, a table is set smaller where it cannot be scrolled. */
const WIDE_TABLE = 5;

/** Verse is indented by characters, which every reader keeps, and by no more than leaves room on a phone. */
const EN_SPACE = '\u2002';
const DEEPEST_VERSE_INDENT = 16;

export function blocksMarkup(blocks: readonly Block[], context: MarkupContext): string {
  return lines(blocks.map((block) => blockMarkup(block, context)));
}

function blockMarkup(block: Block, context: MarkupContext): string {
  switch (block.kind) {
    case 'paragraph':
      return paragraphMarkup(block, context);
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
      return container('figure', nodeAttributes(block, context), [
        element('div', { class: 'picture' }, imageMarkup(block.image, context)),
        captionMarkup('figcaption', block.caption, context),
      ]);
    case 'equation':
      return equationMarkup(block, context);
    case 'verse':
      return verseMarkup(block, context);
    case 'callout':
      return calloutMarkup(block, context);
    case 'division':
      return container('div', nodeAttributes(block, context, alignClass(block.align)), [
        blocksMarkup(block.blocks, context),
      ]);
    case 'scene-break':
      return sceneBreakMarkup(block, context);
    case 'page-break':
      return element('div', nodeAttributes(block, context, 'page-break'));
    case 'index':
      return indexMarkup(block, context);
  }
}

function alignClass(align: Alignment | undefined): string | undefined {
  return align && `align-${align}`;
}

/** `lead` is markup that goes before the paragraph's own text. */
export function paragraphMarkup(paragraph: Paragraph, context: MarkupContext, lead = ''): string {
  const attributes = nodeAttributes(paragraph, context, alignClass(paragraph.align));
  return element('p', attributes, lead + inlinesMarkup(paragraph.inlines, context));
}

/** Blocks with a mark, such as a note's number, at the start of their first line. */
export function markedBlocks(mark: string, blocks: readonly Block[], context: MarkupContext): string {
  const [first, ...rest] = blocks;
  return first?.kind === 'paragraph'
    ? lines([paragraphMarkup(first, context, `${mark} `), blocksMarkup(rest, context)])
    : lines([element('p', {}, mark), blocksMarkup(blocks, context)]);
}

/** Blocks whose paragraphs are bare text, except where one has attributes or two would run together. */
function tightMarkup(blocks: readonly Block[], context: MarkupContext): string {
  return lines(
    blocks.map((block, index) =>
      block.kind === 'paragraph' && isPlain(block) && blocks[index - 1]?.kind !== 'paragraph'
        ? inlinesMarkup(block.inlines, context)
        : blockMarkup(block, context),
    ),
  );
}

function isPlain({ id, classes, lang, direction, align }: Paragraph): boolean {
  return !(id || classes?.length || lang || direction || align);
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
    ...nodeAttributes(quotation, context, epigraph && 'epigraph'),
    ...(epigraph && semantics(context, 'epigraph', 'doc-epigraph')),
  };
  return container('blockquote', attributes, [
    blocksMarkup(quotation.blocks, context),
    attribution && element('p', { class: 'attribution' }, inlinesMarkup(attribution, context)),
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

function captionMarkup(name: string, caption: Caption | undefined, context: MarkupContext): string {
  if (!caption) return '';
  const text = inlinesMarkup(caption.inlines, context);
  const label = caption.label && textElement('span', { class: 'caption-label' }, caption.label);
  return element(name, {}, names(label, text));
}

/** A browser lets the keyboard scroll a box only if the box can take the focus. */
function scrollable({ profile }: MarkupContext) {
  return { tabindex: profile === 'html' ? 0 : undefined };
}

function codeMarkup(code: Code, context: MarkupContext): string {
  let text = '';
  for (const line of code.lines) {
    for (const { role, text: token } of context.profile === 'kindle' ? withoutTabs(line) : line) {
      text += role ? `<span class="${role}">${escapeXml(token)}</span>` : escapeXml(token);
    }
    text += '\n';
  }
  const content = element('code', { class: code.language && `language-${code.language}` }, text);
  const own = nodeAttributes(code, context, code.caption && 'listing');
  const box = { dir: code.direction ?? leftToRight(context), ...scrollable(context) };
  if (!code.caption) return element('pre', { ...own, ...box }, content);
  return container('figure', own, [
    captionMarkup('figcaption', code.caption, context),
    element('pre', box, content),
  ]);
}

/** Calibre drops tabs when it writes MOBI. */
function withoutTabs(line: Token[]): Token[] {
  let column = 0;
  const expand = (piece: string) => {
    const text = piece === '\t' ? ' '.repeat(TAB_SIZE - (column % TAB_SIZE)) : piece;
    column += text.length;
    return text;
  };
  return line.map((token) => ({ ...token, text: token.text.replace(/\t|[^\t]+/g, expand) }));
}

function tableMarkup(table: Table, context: MarkupContext): string {
  const wide = table.columns.length >= WIDE_TABLE;
  const content = container('table', nodeAttributes(table, context, wide && 'wide'), [
    captionMarkup('caption', table.caption, context),
    rowsMarkup('thead', table.head, table.columns, context),
    rowsMarkup('tbody', table.body, table.columns, context),
  ]);
  return element('div', { class: 'table-box', ...scrollable(context) }, content);
}

function rowsMarkup(
  group: 'thead' | 'tbody',
  rows: Cell[][],
  columns: Alignment[],
  context: MarkupContext,
): string {
  if (rows.length === 0) return '';
  // For each column, the first row that no cell from above reaches into.
  const freeFrom = columns.map(() => 0);
  const children = rows.map((cells, row) => {
    let column = 0;
    const content = cells.map((cell) => {
      // Ends at the last column at the latest, since nothing reaches past it.
      while ((freeFrom[column] ?? 0) > row) column++;
      const align = cell.align ?? columns[column];
      freeFrom.fill(row + (cell.rowSpan ?? 1), column, column + (cell.columnSpan ?? 1));
      return cellMarkup(cell, group === 'thead', align, context);
    });
    return element('tr', {}, lines(content));
  });
  return container(group, {}, children);
}

function cellMarkup(
  cell: Cell,
  inHead: boolean,
  align: Alignment | undefined,
  context: MarkupContext,
): string {
  // HTML allows no heading or aside in a header cell.
  const header =
    (inHead || cell.header) &&
    !allBlocks(cell.blocks).some(({ kind }) => kind === 'heading' || kind === 'callout');
  const attributes = {
    class: align === 'start' ? undefined : alignClass(align),
    scope: header ? (inHead ? 'col' : 'row') : undefined,
    colspan: cell.columnSpan,
    rowspan: cell.rowSpan,
  };
  return element(header ? 'th' : 'td', attributes, tightMarkup(cell.blocks, context));
}

function equationMarkup(equation: Equation, context: MarkupContext): string {
  const number = equation.number && textElement('span', { class: 'equation-number' }, `(${equation.number})`);
  const formula = element('span', { class: 'equation-body' }, formulaMarkup(equation, context));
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
  return container('div', nodeAttributes(verse, context, 'verse'), children);
}

function calloutMarkup(callout: Callout, context: MarkupContext): string {
  const attributes = {
    ...nodeAttributes(callout, context, 'callout', `callout-${callout.tone}`),
    ...(callout.tone === 'tip' ? semantics(context, 'tip', 'doc-tip') : semantics(context, 'notice', 'note')),
  };
  return container(asideName(context), attributes, [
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
  // Elsewhere the style sheet draws the ornament, but a Kindle shows no generated text.
  return context.profile === 'kindle'
    ? textElement('div', { ...attributes, role: 'separator' }, context.design.sceneBreak || '\u00A0')
    : emptyElement('hr', attributes);
}
