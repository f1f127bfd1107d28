// Word has no nesting: a list or a quotation is a run of paragraphs, and what lies inside it is indented further.
import {
  type AttributeMap,
  type Element,
  element,
  isElement,
  linesOf,
  type TreeNode,
} from '../tree/element.js';
import { NESTING_LIMIT } from '../tree/nesting.js';
import { tooDeep } from './body.js';
import { withoutWholeLook } from './chapters.js';
import { inlineTree, type TreeContext } from './inline-tree.js';
import {
  type Item,
  isParagraph,
  isShown,
  type Paragraph,
  type Piece,
  piecesByLine,
  type Table,
  tagOfPiece,
  textOfPieces,
} from './model.js';

const LIST_TYPES = {
  decimal: '1',
  'lower-alpha': 'a',
  'upper-alpha': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};
const TASK_BOXES: Partial<Record<string, string>> = { '☐': '[ ] ', '☑': '[x] ', '☒': '[x] ' };
const EQUATION_NUMBER = /^\(([^(){}\\]{1,12})\)$/;
const SPACES_TO_A_TAB = 4;
/** In points: how much further a paragraph must be indented to lie inside the one before. */
const LEAST_STEP = 6;

interface Context extends TreeContext {
  depth: number;
  /** The kinds of container that are open, and so are not opened again by their own paragraphs. */
  inside: string[];
  /** Where the text of the innermost quotation or list item starts, in points. */
  indent: number;
  /** In a table's head, where bold is the rule. */
  inHead?: boolean;
}

export function blockTree(items: readonly Item[], context: TreeContext): Element[] {
  return blocks(items, { ...context, depth: 0, inside: [], indent: 0 });
}

/** Takes the items from `start` that make one block, and gives its elements and where it ends. */
type Taken = [elements: Element[], end: number];

function blocks(items: readonly Item[], outer: Context): Element[] {
  if (outer.depth > NESTING_LIMIT) throw tooDeep();
  const context = { ...outer, depth: outer.depth + 1 };
  const nodes: Element[] = [];
  for (let start = 0; start < items.length; ) {
    const item = items[start] as Item;
    const opensSection = isParagraph(item) && item.role === 'heading' && item.level === 1;
    if (item.newPage === 'break' && outer.depth === 0 && !opensSection)
      nodes.push(element('#page-break', item.line));
    if (isParagraph(item) && item.opensScene) nodes.push(element('hr', item.line));
    const [made, end] = block(items, start, context);
    for (const node of made) nodes.push(node);
    start = end;
  }
  return nodes;
}

/** Where the run of items that pass `test` ends, after `start`. */
function runEnd(items: readonly Item[], start: number, test: (item: Item, before: Item) => boolean): number {
  let end = start + 1;
  while (end < items.length && test(items[end] as Item, items[end - 1] as Item)) end++;
  return end;
}

const roleOf = (item: Item | undefined) => (isParagraph(item) ? item.role : undefined);

function block(items: readonly Item[], start: number, context: Context): Taken {
  const item = items[start] as Item;
  const next = items[start + 1];
  const container = isParagraph(item) && containersOf(item).find((kind) => !context.inside.includes(kind));
  if (container) return containerOf(container, items, start, context);
  if (isParagraph(item) && item.marker) return listOf(items, start, context);
  const isInnerQuote =
    isParagraph(item) && item.style.role === 'quote' && (item.ownIndent ?? 0) >= context.indent + LEAST_STEP;
  if (isInnerQuote) return containerOf('quote', items, start, context);
  if (isParagraph(item) && item.captions === next && next) {
    const [made, end] = block(items, start + 1, context);
    return [made.map((node) => withCaption(node, item, context)), end];
  }
  const [made, end] = uncaptioned(items, start, context);
  const caption = items[end];
  return isParagraph(caption) && caption.captions === items[end - 1]
    ? [made.map((node) => withCaption(node, caption, context)), end + 1]
    : [made, end];
}

function uncaptioned(items: readonly Item[], start: number, context: Context): Taken {
  const item = items[start] as Item;
  if (!isParagraph(item)) return [[tableOf(item, context)], start + 1];
  if (item.role === 'verse') return verseOf(items, start, context);
  if (item.role === 'code') return codeOf(items, start);
  if (item.role === 'term') return definitionsOf(items, start, context);
  return [item.role === 'dropped' ? [] : [paragraphOf(item, context)], start + 1];
}

const isPicture = (item: Item | undefined) =>
  isParagraph(item) && item.pieces.filter(isShown).map(tagOfPiece).join() === 'img';

/** Ties each caption to the picture before it, or to the table or code beside it. Gives those that it tied. */
export function tieCaptions(items: readonly Item[], tied = new Set<Paragraph>()): Set<Paragraph> {
  const taken = new Set<Item | undefined>();
  const isTable = (item: Item | undefined) => item?.kind === 'table';
  const isCode = (item: Item | undefined) => roleOf(item) === 'code';
  for (const [index, item] of items.entries()) {
    if (!isParagraph(item)) for (const cell of item.rows.flat()) tieCaptions(cell.items, tied);
    if (!isParagraph(item) || item.role !== 'caption' || isPicture(item)) continue;
    const [before, after] = [items[index - 1], items[index + 1]].map((one) =>
      taken.has(one) ? undefined : one,
    );
    const ofPicture = !/^(table|listing)/i.test(item.style.name) && !/^(tab|listing)/i.test(item.text);
    item.captions =
      [
        ofPicture && isPicture(before) && before,
        (isTable(after) || isCode(after)) && after,
        (isTable(before) || isCode(before) || isPicture(before)) && before,
        isPicture(after) && after,
      ].find(Boolean) || undefined;
    taken.add(item.captions);
    if (item.captions) tied.add(item);
  }
  return tied;
}

function withCaption(node: Element, caption: Paragraph, context: Context): Element {
  const text = inlinesOf(caption, context);
  const id = caption.id ? { id: caption.id } : {};
  if (node.tag === 'table' || node.tag === 'pre')
    return {
      ...node,
      attributes: { ...node.attributes, ...id },
      children: [element('caption', caption.line, text), ...node.children],
    };
  const picture = node.children.filter((child) => isElement(child) && child.tag === 'img');
  const anchors = node.children.filter((child) => isElement(child) && child.tag === 'span');
  const shown = picture.length > 0 ? picture : [node];
  return element(
    'figure',
    node.line,
    [...shown, element('figcaption', caption.line, [...(picture.length > 0 ? anchors : []), ...text])],
    id,
  );
}

/** The formatting of these roles is the theme's business. A class keeps that of its style, which no theme may know. */
const KEEPS_STYLE: Paragraph['role'][] = ['body', 'custom', 'continuation'];

function inlinesOf(paragraph: Paragraph, context: Context, pieces = paragraph.pieces): TreeNode[] {
  const { role, style, baseline, line, className = '' } = paragraph;
  if (role === 'heading') return inlineTree(withoutWholeLook(paragraph), {}, line, context);
  const isRoles = !KEEPS_STYLE.includes(role) || (className !== style.className && className !== '');
  const base = baseline ?? (isRoles || !hasLook(style.run) ? style.run : {});
  return inlineTree(pieces, context.inHead ? { ...base, bold: true } : base, line, context);
}

const hasLook = (format: Piece['format']) =>
  format.bold ||
  format.italic ||
  format.underline ||
  format.smallCaps ||
  format.caps ||
  format.strike ||
  format.highlight;

function paragraphOf(paragraph: Paragraph, context: Context): Element {
  const { role, line, level, id, className, format, pieces, text } = paragraph;
  const attributes: AttributeMap = {};
  if (Boolean(format.rightToLeft) !== context.body.rightToLeft && /\p{L}/u.test(text))
    attributes.dir = format.rightToLeft ? 'rtl' : 'ltr';
  if (role === 'scene-break') return element('hr', line);
  if (role === 'heading')
    return element(`h${level}`, line, inlinesOf(paragraph, context), {
      ...attributes,
      ...(id && { id }),
      ...(className && { class: className }),
    });
  const equation = text.length < 20 ? equationOf(paragraph, context) : undefined;
  if (equation) return equation;
  const children = inlinesOf(paragraph, context);
  // An indent may be typed with wide or no-break spaces too.
  if (typeof children[0] === 'string' && !text.includes('\n')) children[0] = children[0].trimStart();
  const isAligned =
    format.align !== undefined && format.align !== 'start' && format.align !== context.body.align;
  const isStyles =
    format.align === paragraph.style.paragraph.align &&
    (paragraph.style.themed || !KEEPS_STYLE.includes(role));
  if (isAligned && !isStyles && (text !== '' || !isPicture(paragraph)) && pieces.length > 0)
    attributes.align = format.align === 'end' ? 'right' : 'center';
  if (
    role === 'caption' ||
    role === 'subtitle' ||
    role === 'author' ||
    role === 'date' ||
    role === 'publisher'
  ) {
    if (role !== 'date') attributes.class = role;
    if (format.align === 'center') attributes.align = 'center';
  }
  return element('p', line, children, attributes);
}

/** A paragraph that is one formula and its number, or one displayed formula. */
function equationOf({ pieces, text, line, style }: Paragraph, { anchors }: Context): Element | undefined {
  const [formula, ...others] = pieces
    .filter((piece) => isElement(piece.content) && isShown(piece))
    .map(({ content }) => content);
  const number = EQUATION_NUMBER.exec(text)?.[1];
  if (!isElement(formula) || others.length > 0 || (text !== '' && !number)) return undefined;
  if (formula.tag !== '#equation' && !(formula.tag === '#math' && (number || style.name === 'equation')))
    return undefined;
  const names = pieces.flatMap(
    ({ content }) =>
      (isElement(content) && anchors.delete(content.attributes.name ?? '') && content.attributes.name) || [],
  );
  const equation = element('#equation', line, [...formula.children, number ? `\\tag{${number}}` : '']);
  if (names.length === 0) return equation;
  return element('div', line, [...names.map((id) => element('span', line, [], { id })), equation]);
}

/** What a paragraph asks to be inside, outermost first. */
function containersOf({ box, role, className, style }: Paragraph): string[] {
  const kinds = box ? [`box ${box}`] : [];
  if (role === 'callout-title') kinds.push(`class ${style.name.replace(/-title$/, '')}`);
  else if (className && role !== 'heading') kinds.push(`class ${className}`);
  if (role === 'quote' || role === 'epigraph') kinds.push(role);
  return kinds;
}

const indentOf = (item: Item) =>
  (isParagraph(item) ? (item.marker?.indent ?? item.format.indent) : item.ownIndent) ?? 0;

/** Whether an item states an indent that puts it inside something whose text starts at `indent`. */
function isWithin(item: Item, indent: number): boolean {
  return (
    indent > 0 && item.ownIndent !== undefined && item.ownIndent >= indent - 1 && roleOf(item) !== 'heading'
  );
}

function containerOf(kind: string, items: readonly Item[], start: number, outer: Context): Taken {
  const first = items[start] as Paragraph;
  const isQuotation = kind === 'quote' || kind === 'epigraph';
  const indent = first.marker ? (first.style.paragraph.indent ?? 0) : indentOf(first);
  const isMember = (item: Item) => isParagraph(item) && containersOf(item).includes(kind);
  const isDeeper = (item: Item) =>
    isParagraph(item) && !item.marker && (item.ownIndent ?? 0) >= indent + LEAST_STEP;
  const end = runEnd(items, start, (item, before) => {
    if (item.newPage || (roleOf(item) === 'callout-title' && !isWithin(item, indent + LEAST_STEP)))
      return false;
    if (roleOf(before) === 'attribution' && !isDeeper(before)) return false;
    if (outer.inside.includes(kind)) return isWithin(item, indent);
    return (
      isMember(item) ||
      (isQuotation && roleOf(item) === 'attribution') ||
      (first.style.themed === true && isWithin(item, indent))
    );
  });
  const context = { ...outer, inside: [...outer.inside, kind], indent: Math.max(indent, outer.indent) };
  const own = items.slice(start, end);
  const last = own.at(-1);
  const footer =
    isQuotation && isParagraph(last) && last.role === 'attribution' && !isDeeper(last) && own.pop()
      ? [element('footer', last.line, inlinesOf(last, context))]
      : [];
  const heading =
    first.role === 'callout-title' && !kind.startsWith('box') && own.shift() ? inlinesOf(first, context) : [];
  // The attribute is read as Markdown, so only plain words can go there.
  const isPlain = heading.length === 1 && /^[\p{L} ]+$/u.test(first.text) && !isElement(heading[0]);
  const title = heading.length > 0 && !isPlain ? [element('p', first.line, heading, { class: 'title' })] : [];
  const content = blocks(own, context);
  const name = kind.startsWith('box') ? 'text-box' : kind.replace('class ', '');
  return [
    [
      element(
        kind === 'quote' ? 'blockquote' : 'div',
        first.line,
        [...title, ...content, ...footer],
        kind === 'quote' ? {} : { class: name, ...(isPlain && { title: first.text }) },
      ),
    ],
    end,
  ];
}

function listOf(items: readonly Item[], start: number, context: Context): Taken {
  const { marker: opening, line, style, format } = items[start] as Paragraph;
  if (!opening) return [[], start + 1];
  const entries: Element[] = [];
  let isTight = !style.themed || format.closesUp === true;
  let end = start;
  for (let item = items[end]; isParagraph(item) && item.marker; item = items[end]) {
    const { marker } = item;
    const follows =
      marker.numbering === opening.numbering &&
      marker.number === (opening.number === undefined ? undefined : opening.number + entries.length);
    // Programs cut one list of bullets into several as it is edited, so another begins only after a gap.
    const isAnother =
      item.format.listId !== format.listId &&
      (item.blanks > 0 || style.themed) &&
      !TASK_BOXES[marker.text] &&
      !TASK_BOXES[opening.text];
    if (
      !follows ||
      (isAnother && !marker.numbering) ||
      (entries.length > 0 && containersOf(item).some((kind) => !context.inside.includes(kind)))
    )
      break;
    const from = end;
    end = runEnd(items, from, (one) => {
      if (isParagraph(one) && one.marker)
        return (
          one.marker.level > marker.level ||
          (one.marker.level === marker.level && one.marker.indent >= marker.indent + 2 * LEAST_STEP)
        );
      if (isParagraph(one) && one.ownIndent === undefined)
        return one.role === 'continuation' || one.style.name === 'list-paragraph';
      return isWithin(one, marker.indent);
    });
    const box = TASK_BOXES[marker.text];
    const pieces = box ? [{ content: box, format: item.style.run }, ...item.pieces] : item.pieces;
    const content = blocks(
      [{ ...item, marker: undefined, pieces, className: undefined }, ...items.slice(from + 1, end)],
      { ...context, indent: marker.indent },
    );
    isTight &&= content.filter(({ tag }) => tag === 'p').length <= 1;
    entries.push(element('li', item.line, content));
  }
  const ordered = opening.numbering && { start: String(opening.number), type: LIST_TYPES[opening.numbering] };
  return [
    [element(ordered ? 'ol' : 'ul', line, entries, { ...ordered, ...(isTight && { tight: '' }) })],
    end,
  ];
}

function definitionsOf(items: readonly Item[], start: number, context: Context): Taken {
  const first = items[start] as Paragraph;
  const isTerm = (item: Item | undefined): item is Paragraph =>
    roleOf(item) === 'term' && indentOf(item as Item) < indentOf(first) + LEAST_STEP;
  const isMeaning = (item: Item) =>
    roleOf(item) === 'definition' || isWithin(item, indentOf(first) + LEAST_STEP);
  const parts: Element[] = [];
  let end = start;
  for (let item = items[end]; item && (isTerm(item) || isMeaning(item)); item = items[end]) {
    const from = end;
    end = isTerm(item) ? from + 1 : runEnd(items, from, (one) => !isTerm(one) && isMeaning(one));
    const own: Item = items[from] as Item;
    parts.push(
      isTerm(own)
        ? element('dt', own.line, inlinesOf(own, context))
        : element('dd', item.line, blocks(items.slice(from, end), context)),
    );
  }
  return [[element('dl', first.line, parts)], end];
}

const goesOn = (item: Item, before: Item) =>
  isParagraph(item) &&
  isParagraph(before) &&
  item.role === before.role &&
  !item.marker &&
  !item.newPage &&
  item.box === before.box &&
  item.className === before.className;

/** A stanza is a paragraph with line breaks, or else a run of paragraphs with no more than the usual space between. */
function verseOf(items: readonly Item[], start: number, context: Context): Taken {
  const end = runEnd(items, start, goesOn);
  const paragraphs = items.slice(start, end) as Paragraph[];
  const gaps = paragraphs.map(
    (one, index) => (one.format.spaceBefore ?? 0) + (paragraphs[index - 1]?.format.spaceAfter ?? 0),
  );
  const least = <Value>(values: Value[], of: (value: Value) => number) =>
    values.reduce((low, one) => Math.min(low, of(one)), Number.POSITIVE_INFINITY);
  const usualGap = least(gaps.slice(1), Number);
  const usualBlanks = paragraphs.length > 2 ? least(paragraphs.slice(1), ({ blanks }) => blanks) : 0;
  const margin = least(paragraphs, indentOf);
  const hasBreaks = paragraphs.some(({ text }) => text.includes('\n'));
  const lines = paragraphs.flatMap((paragraph, index) => {
    const isApart = paragraph.style.themed
      ? paragraph.format.closesUp === false
      : hasBreaks || (gaps[index] ?? 0) > usualGap + 1;
    const opensStanza = index > 0 && (isApart || paragraph.blanks > usualBlanks);
    const step = Math.round((indentOf(paragraph) - margin) / 9);
    const own = piecesByLine(paragraph.pieces).map((pieces, offset) => {
      const typed = /^[ \t\u00A0]*/.exec(textOfPieces(pieces))?.[0] ?? '';
      const indent = step + typed.replaceAll('\t', ' '.repeat(SPACES_TO_A_TAB)).length;
      const children = linesOf(inlinesOf(paragraph, context, pieces)).flat();
      if (typeof children[0] === 'string') children[0] = children[0].trimStart();
      return element('p', paragraph.line + offset, children, {
        indent: String(pieces.some(isShown) ? indent : 0),
      });
    });
    return opensStanza ? [element('p', paragraph.line), ...own] : own;
  });
  // A tab before every line sets the poem off, and is no indent within it.
  const shared = paragraphs[0]?.style.themed
    ? 0
    : least(
        lines.filter(({ children }) => children.length > 0),
        ({ attributes }) => Number(attributes.indent),
      );
  for (const { attributes, children } of lines)
    if (children.length > 0) attributes.indent = String(Number(attributes.indent) - shared);
  return [[element('#verse', paragraphs[0]?.line ?? 0, lines)], end];
}

/** A listing is one paragraph with line breaks, or else a run of paragraphs. */
function codeOf(items: readonly Item[], start: number): Taken {
  const isLine = (item: Item) => isParagraph(item) && !item.text.includes('\n') && !item.style.themed;
  const end = runEnd(items, start, (item, before) => goesOn(item, before) && isLine(item) && isLine(before));
  const paragraphs = items.slice(start, end) as Paragraph[];
  const text = paragraphs
    .map(({ pieces, blanks }, index) => '\n'.repeat(index > 0 ? blanks : 0) + textOfPieces(pieces))
    .join('\n');
  return [[element('pre', paragraphs[0]?.line ?? 0, [`${text}\n`])], end];
}

function tableOf({ rows, headRows, line }: Table, outer: Context): Element {
  const made = rows.map((cells, index) => {
    const inHead = index < headRows;
    const row = cells.map(({ items, columnSpan, rowSpan }) => {
      const content = blocks(items, { ...outer, inside: [], indent: 0, inHead });
      const attributes: AttributeMap = { colspan: String(columnSpan), rowspan: String(rowSpan) };
      // What all of a cell's paragraphs say of their alignment is the cell's.
      const [align, ...others] = new Set(content.map((node) => node.attributes.align));
      if (align && others.length === 0)
        for (const node of content) [attributes.align] = [align, delete node.attributes.align];
      return element(inHead ? 'th' : 'td', items[0]?.line ?? line, content, attributes);
    });
    return element('tr', line, row);
  });
  return element('table', line, [
    element('thead', line, made.slice(0, headRows)),
    element('tbody', line, made.slice(headRows)),
  ]);
}
