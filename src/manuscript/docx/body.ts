import { childrenOf } from '../../book/parsed-xml.js';
import { NESTING_LIMIT } from '../tree/nesting.js';
import { isDropping } from './fields.js';
import { paragraphFormatOf } from './formatting.js';
import {
  allParagraphs,
  type Item,
  isShown,
  type Lead,
  type Paragraph,
  type Piece,
  type Table,
  type TableCell,
  tagOfPiece,
  textOfPieces,
} from './model.js';
import { damaged, Refusal } from './package.js';
import { count, type Reading, warn } from './reading.js';
import { bookmarkOf, contentOf, isPlaceholder } from './runs.js';
import {
  child,
  chosenContent,
  findAll,
  integerOf,
  isOn,
  isTrue,
  pointsOf,
  propertyOf,
  type XmlElement,
} from './xml.js';

/** The paragraphs and tables of a body, a cell, a note or a text box, as they are gathered. */
interface Story {
  reading: Reading;
  items: Item[];
  lead: Lead;
  /** What belongs at the start of the next paragraph: bookmarks, a drop cap, or text whose paragraph mark is deleted. */
  carried: Piece[];
  carriesText?: boolean;
  /** Where each section of the document ends, and how the one after it starts. */
  breaksPage: Map<XmlElement, boolean>;
}

export function tooDeep(): Refusal {
  return new Refusal('limit-exceeded', `is nested more than ${NESTING_LIMIT} levels deep.`);
}

export function readStory(parent: XmlElement, reading: Reading): Item[] {
  if (++reading.depth > NESTING_LIMIT) throw tooDeep();
  const story: Story = {
    reading,
    items: [],
    lead: { blanks: 0 },
    carried: [],
    breaksPage: sectionBreaks(parent),
  };
  readBlocks(parent, story);
  if (story.carriesText) readParagraph(undefined, story);
  else
    allParagraphs(story.items.slice(-1))
      .at(-1)
      ?.pieces.push(...story.carried.filter(isMark));
  if (--reading.depth === 0 && isDropping(reading)) throw damaged('a field begins and never ends');
  return story.items;
}

/** A section's properties stand at its end, and say how it starts. */
function sectionBreaks(parent: XmlElement): Story['breaksPage'] {
  if (parent.name !== 'w:body') return new Map();
  const sections = childrenOf(parent).flatMap((one) =>
    one.name === 'w:sectPr' ? one : (child(child(one, 'w:pPr'), 'w:sectPr') ?? []),
  );
  return new Map(
    sections.map((one, index) => [one, propertyOf(sections[index + 1], 'w:type') !== 'continuous']),
  );
}

/** U+F020 is the space of a symbol font. */
const BLANK_BULLET = /^[ \uF020]*$/;

const isMark = (piece: Piece) => ['#bookmark', 'span'].includes(tagOfPiece(piece) ?? '');

function readBlocks(parent: XmlElement | undefined, story: Story): void {
  const { reading } = story;
  for (const node of childrenOf(parent)) {
    const { name } = node;
    if (name === 'w:p') readParagraph(node, story);
    else if (name === 'w:tbl') readTable(node, story);
    else if (name === 'w:bookmarkStart') story.carried.push(bookmarkOf(node, reading.line));
    else if (name === 'mc:AlternateContent') readBlocks(chosenContent(node), story);
    else if (name === 'w:altChunk')
      warn(
        reading,
        'left-out',
        'Text that is embedded as another file was left out.',
        'Open the document in Word, and save it again.',
      );
    else if (name === 'w:del' || name === 'w:moveFrom') count(reading, 'changes');
    else if (!name.endsWith('Pr') && !(name === 'w:sdt' && isPlaceholder(node))) readBlocks(node, story);
  }
}

function readParagraph(node: XmlElement | undefined, story: Story): void {
  const { reading } = story;
  const line = ++reading.line;
  const properties = child(node, 'w:pPr');
  const style = reading.styles.paragraph(propertyOf(properties, 'w:pStyle'));
  const own = paragraphFormatOf(properties);
  const section = child(properties, 'w:sectPr');
  const format = properties ? { ...style.paragraph, ...own } : style.paragraph;
  const listsBefore = reading.contentsFields;
  const content = node && contentOf(node, style, reading);
  const before = story.items.at(-1);
  if (reading.contentsFields > listsBefore && before?.kind === 'paragraph') before.beforeContents = true;
  const pieces = content?.pieces ?? [];
  const mark = child(properties, 'w:rPr');
  const isJoined = child(mark, 'w:del') !== undefined || child(mark, 'w:moveFrom') !== undefined;
  const isEmpty = !story.carriesText && !pieces.some(isShown);
  if (
    child(properties, 'w:pPrChange') ||
    ((child(mark, 'w:del') || child(mark, 'w:ins')) && !changesText(node))
  )
    count(reading, 'changes');
  if (format.pageBreakBefore && !isJoined) story.lead.newPage ??= own.pageBreakBefore ? 'break' : 'start';

  const add = (own: Piece[], changes?: Partial<Paragraph>) => {
    const { role, className } = style;
    const text = textOfPieces(own).trim();
    const level = format.level ?? 0;
    story.items.push({
      kind: 'paragraph',
      ...story.lead,
      line,
      style,
      format,
      pieces: own,
      text,
      role,
      level,
      className,
      ...changes,
    });
    story.lead = { blanks: 0 };
  };
  const addFloats = () => {
    for (const image of content?.floats ?? [])
      add([{ content: image, format: style.run }], { role: 'body', level: 0, format: {} });
  };
  // A picture beside a heading belongs to the chapter that the heading opens.
  if (!format.level) addFloats();

  if (isJoined || (format.dropCap && !isEmpty)) {
    for (const piece of pieces) story.carried.push(piece);
    story.carriesText = !isEmpty;
  } else {
    const isEnglish = (style.run.lang ?? 'en').startsWith('en');
    const isHidden = isEmpty && isOn(child(mark, 'w:vanish'));
    // Word gives no number to a paragraph that is only a section break.
    let marker =
      format.listId && !isHidden && !(isEmpty && section)
        ? reading.lists.next(format.listId, format.listLevel, style.id, isEnglish)
        : undefined;
    if (marker && own.indent !== undefined) marker.indent = own.indent;
    // An item's later paragraphs have a blank bullet from pandoc, and the list's style without its number from others.
    const continuesItem =
      style.role === 'body' &&
      (marker
        ? marker.number === undefined && BLANK_BULLET.test(marker.text)
        : !format.listId || format.listId === '0') &&
      (marker !== undefined || /^list-(?:number|bullet)/.test(style.name));
    const ownIndent = continuesItem ? marker?.indent : own.indent;
    if (continuesItem) marker = undefined;
    const pages = pagesOf(story.carriesText ? story.carried.splice(0).concat(pieces) : pieces);
    story.carriesText = false;
    for (const [index, page] of pages.entries()) {
      if (index > 0) story.lead = { blanks: 0, newPage: 'break' };
      const isLabelled = isEmpty && index === 0 && marker?.number !== undefined && style.role === 'heading';
      if (page.some(isShown) || isLabelled) {
        add(story.carried.length > 0 ? story.carried.splice(0).filter(isMark).concat(page) : page, {
          marker,
          ownIndent,
          ...(continuesItem && { role: 'continuation' }),
        });
        marker = undefined;
      } else if (
        isEmpty &&
        (content?.hasRule || (format.ruled && style.role !== 'code') || style.role === 'scene-break')
      )
        add(page, { role: 'scene-break' });
      else {
        for (const piece of page.filter(isMark)) story.carried.push(piece);
        if (isEmpty && !isHidden && !reading.hiding && !content?.floats.length) story.lead.blanks++;
      }
    }
  }
  if (format.level) addFloats();
  for (const box of content?.boxes ?? []) readTextBox(box, story);
  if (section && story.breaksPage.get(section) !== false)
    story.lead = { blanks: 0, newPage: story.lead.newPage ?? 'start' };
}

function changesText(paragraph: XmlElement | undefined): boolean {
  return childrenOf(paragraph).some(({ name }) => name === 'w:ins' || name === 'w:del');
}

/** A paragraph's pieces, cut at its page breaks. */
function pagesOf(pieces: Piece[]): Piece[][] {
  const pages: Piece[][] = [[]];
  for (const piece of pieces) {
    if (tagOfPiece(piece) === '#page-break') pages.push([]);
    else pages.at(-1)?.push(piece);
  }
  return pages;
}

function readTextBox(content: XmlElement, story: Story): void {
  const box = ++story.reading.boxes;
  for (const item of readStory(content, story.reading)) {
    story.items.push({
      ...item,
      ...(story.lead.newPage && story.lead),
      ...(item.kind === 'paragraph' && { box }),
    });
    story.lead = { blanks: 0 };
  }
}

/** Word's own bound. */
const MOST_COLUMNS = 63;
const FIRST_ROW_FLAG = 0x20;

function readTable(node: XmlElement, story: Story): void {
  const { reading } = story;
  if (story.carriesText) readParagraph(undefined, story);
  const line = reading.line + 1;
  const rows: TableCell[][] = [];
  const above = new Map<number, TableCell>();
  const spanOf = (properties: XmlElement | undefined, name: string) =>
    Math.max(0, Math.min(MOST_COLUMNS, integerOf(propertyOf(properties, name)) ?? 0));
  let headRows = 0;
  for (const row of findAll(node, 'w:tr')) {
    const rowProperties = child(row, 'w:trPr');
    if (child(rowProperties, 'w:del')) {
      count(reading, 'changes');
      continue;
    }
    let column = spanOf(rowProperties, 'w:gridBefore');
    const cells: TableCell[] = column > 0 ? [{ items: [], columnSpan: column, rowSpan: 1 }] : [];
    const spanning: TableCell[] = [];
    for (const source of findAll(row, 'w:tc')) {
      const properties = child(source, 'w:tcPr');
      const cell = {
        items: readStory(source, reading),
        columnSpan: spanOf(properties, 'w:gridSpan') || 1,
        rowSpan: 1,
      };
      const continues = (name: string) =>
        child(properties, name) && propertyOf(properties, name) !== 'restart';
      const upper = continues('w:vMerge') && above.get(column);
      const joined = upper || (continues('w:hMerge') && cells.at(-1));
      if (upper) spanning.push(upper);
      else if (joined) joined.columnSpan += cell.columnSpan;
      if (joined) joined.items = joined.items.concat(cell.items);
      else {
        cells.push(cell);
        above.set(column, cell);
      }
      column += cell.columnSpan;
    }
    if (cells.length === 0) continue;
    for (const cell of spanning) cell.rowSpan++;
    if (headRows === rows.length && isOn(child(rowProperties, 'w:tblHeader'))) headRows++;
    rows.push(cells);
  }
  const properties = child(node, 'w:tblPr');
  const ownIndent = pointsOf(child(properties, 'w:tblInd')?.attributes['w:w']);
  const table: Table = { kind: 'table', ...story.lead, line, ownIndent, rows, headRows };
  const [first] = allParagraphs([table]);
  if (!first) return;
  first.pieces.unshift(...story.carried.splice(0).filter(isMark));
  if (headRows === 0 && opensWithHead(rows, properties, reading)) table.headRows = 1;
  story.items.push(table);
  story.lead = { blanks: 0 };
}

/** Few authors mark a row as the head. They pick a style that sets it apart, or make it bold. */
function opensWithHead(
  rows: TableCell[][],
  properties: XmlElement | undefined,
  { styles }: Reading,
): boolean {
  const [first = [], second] = rows;
  if (!second || first.some(({ rowSpan }) => rowSpan > 1)) return false;
  const { 'w:firstRow': stated, 'w:val': flags = '' } = child(properties, 'w:tblLook')?.attributes ?? {};
  const isMarked =
    stated === undefined ? (Number.parseInt(flags, 16) & FIRST_ROW_FLAG) !== 0 : isTrue(stated);
  const isBold = (row: TableCell[]) => {
    const shown = allParagraphs(row.flatMap(({ items }) => items)).flatMap(({ pieces }) =>
      pieces.filter(isShown),
    );
    return shown.length > 0 && shown.every(({ format }) => format.bold);
  };
  return (
    (isMarked && styles.marksFirstRow(propertyOf(properties, 'w:tblStyle') ?? '\0')) ||
    (isBold(first) && !isBold(second))
  );
}
