// Word has no nesting: a list or a quotation is a run of paragraphs, and what lies inside it is indented further.
import { type AttributeMap, type Element, element, isElement } from '../tree/element.js';
import { NESTING_LIMIT } from '../tree/nesting.js';
import { tooDeep } from './body.js';
import { withCaption } from './captions.js';
import type { TreeContext } from './inline-tree.js';
import { type BlockContext, indentOf, roleOf, runEnd, type Taken } from './item-runs.js';
import { type Item, isParagraph, type Paragraph, type Table } from './model.js';
import { inlinesOf, paragraphOf } from './paragraph-tree.js';
import { codeOf, verseOf } from './verse-and-code.js';

const LIST_TYPES = {
  decimal: '1',
  'lower-alpha': 'a',
  'upper-alpha': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};
const TASK_BOXES: Partial<Record<string, string>> = { '☐': '[ ] ', '☑': '[x] ', '☒': '[x] ' };
/** In points: how much further a paragraph must be indented to lie inside the one before. */
const LEAST_STEP = 6;

export function blockTree(items: readonly Item[], context: TreeContext): Element[] {
  return blocks(items, { ...context, depth: 0, inside: [], indent: 0 });
}

function blocks(items: readonly Item[], outer: BlockContext): Element[] {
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

function block(items: readonly Item[], start: number, context: BlockContext): Taken {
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
    return [captioned(made, item, context), end];
  }
  const [made, end] = uncaptioned(items, start, context);
  const caption = items[end];
  return isParagraph(caption) && caption.captions === items[end - 1]
    ? [captioned(made, caption, context), end + 1]
    : [made, end];
}

const captioned = (nodes: Element[], caption: Paragraph, context: BlockContext) =>
  nodes.map((node, index) => (index === 0 ? withCaption(node, caption, context) : node));

function uncaptioned(items: readonly Item[], start: number, context: BlockContext): Taken {
  const item = items[start] as Item;
  if (!isParagraph(item)) return [[tableOf(item, context)], start + 1];
  if (item.role === 'verse') return verseOf(items, start, context);
  if (item.role === 'code') return codeOf(items, start);
  if (item.role === 'term') return definitionsOf(items, start, context);
  return [item.role === 'dropped' ? [] : [paragraphOf(item, context)], start + 1];
}

/** What a paragraph asks to be inside, outermost first. */
function containersOf({ box, role, className, style }: Paragraph): string[] {
  const kinds = box ? [`box ${box}`] : [];
  if (role === 'callout-title') kinds.push(`class ${style.name.replace(/-title$/, '')}`);
  else if (className && role !== 'heading') kinds.push(`class ${className}`);
  if (role === 'quote' || role === 'epigraph') kinds.push(role);
  return kinds;
}

/** Whether an item states an indent that puts it inside something whose text starts at `indent`. */
function isWithin(item: Item, indent: number): boolean {
  return (
    indent > 0 && item.ownIndent !== undefined && item.ownIndent >= indent - 1 && roleOf(item) !== 'heading'
  );
}

function containerOf(kind: string, items: readonly Item[], start: number, outer: BlockContext): Taken {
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

function listOf(items: readonly Item[], start: number, context: BlockContext): Taken {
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

function definitionsOf(items: readonly Item[], start: number, context: BlockContext): Taken {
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

function tableOf({ rows, headRows, line }: Table, outer: BlockContext): Element {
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
