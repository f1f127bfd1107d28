import { childrenOf, isXmlElement } from '../../book/parsed-xml.js';
import { withoutForbidden } from '../text/characters.js';
import { type Element, element, type TreeNode } from '../tree/element.js';
import { drawingOf } from './drawings.js';
import { texOf } from './equations.js';
import { evaluate, isDropping, linkTo } from './fields.js';
import type { RunFormat } from './formatting.js';
import type { Link, Piece } from './model.js';
import { count, type Field, type Reading, warn } from './reading.js';
import type { ParagraphStyle } from './styles.js';
import { isSymbolFont, symbolOf, symbolText } from './symbols.js';
import { child, chosenContent, findAll, isOn, isTrue, type XmlElement } from './xml.js';

/** What one `w:p` holds. */
export interface Content {
  pieces: Piece[];
  /** Pictures that stand beside it, and its text boxes. */
  floats: Element[];
  boxes: XmlElement[];
  hasRule: boolean;
}

interface Context {
  reading: Reading;
  style: ParagraphStyle;
  content: Content;
  link?: Link;
}

const CHARACTERS: Partial<Record<string, string>> = {
  'w:tab': '\t',
  'w:ptab': '\t',
  'w:noBreakHyphen': '\u2011',
  'w:softHyphen': '\u00AD',
};

export function contentOf(paragraph: XmlElement, style: ParagraphStyle, reading: Reading): Content {
  const content: Content = { pieces: [], floats: [], boxes: [], hasRule: false };
  readInlines(paragraph, { reading, style, content });
  return content;
}

export function bookmarkOf({ attributes }: XmlElement, line: number): Piece {
  return {
    content: element('#bookmark', line, [], { name: attributes['w:name']?.toLowerCase() }),
    format: {},
  };
}

/** Whether a content control shows only its prompt, such as "Click here to enter text". */
export function isPlaceholder(control: XmlElement): boolean {
  return isOn(child(child(control, 'w:sdtPr'), 'w:showingPlcHdr'));
}

function add(content: TreeNode | undefined, format: RunFormat, context: Context, signs?: string): void {
  const { reading } = context;
  const { fields } = reading;
  if (!content) return;
  if (fields.length === 0) context.content.pieces.push({ content, format, link: context.link, signs });
  else if (!isDropping(reading)) {
    const link = fields.findLast(({ result }) => result?.link)?.result?.link ?? context.link;
    context.content.pieces.push({ content, format, link, signs });
  }
}

function readInlines(parent: XmlElement | undefined, context: Context): void {
  const { reading, style } = context;
  for (const node of parent?.children ?? []) {
    if (!isXmlElement(node)) continue;
    const { name, attributes } = node;
    if (name === 'w:r') readRun(node, context);
    else if (name === 'w:bookmarkStart') context.content.pieces.push(bookmarkOf(node, reading.line));
    else if (name === 'w:del' || name === 'w:moveFrom') readDeletion(node, context);
    else if (name === 'w:hyperlink') {
      const address = reading.relationships.get(attributes['r:id'] ?? '')?.target;
      readInlines(node, { ...context, link: linkTo(address, attributes['w:anchor'], reading) });
    } else if (name === 'w:fldSimple') {
      const field: Field = { instruction: attributes['w:instr'] ?? '' };
      add(evaluate(field, reading), style.run, context);
      const depth = reading.fields.push(field);
      readInlines(node, context);
      reading.fields.splice(depth - 1);
    } else if (name === 'm:oMath') addFormula('#math', node, context);
    else if (name === 'm:oMathPara')
      for (const one of childrenOf(node, 'm:oMath')) addFormula('#equation', one, context);
    else if (name === 'mc:AlternateContent') readInlines(chosenContent(node), context);
    else if (!name.endsWith('Pr') && !(name === 'w:sdt' && isPlaceholder(node))) {
      if (name === 'w:ins' || name === 'w:moveTo') count(reading, 'changes');
      readInlines(node, context);
    }
  }
}

function addFormula(tag: string, equation: XmlElement, context: Context): void {
  const { reading, style } = context;
  for (const _ of [...findAll(equation, 'w:ins'), ...findAll(equation, 'w:del')]) count(reading, 'changes');
  const tex = withoutForbidden(texOf(equation)).trim();
  if (!tex) return;
  // Only a formula that is one row of characters says the same without its TeX.
  const isRow = childrenOf(equation).every(({ name }) => name === 'm:r');
  const signs = isRow
    ? withoutForbidden(
        findAll(equation, 'm:t')
          .map(({ text }) => text)
          .join(''),
      )
    : tex;
  add(element(tag, reading.line, [tex]), style.run, context, signs);
}

/** A move counts once, where the text arrives. A comment on deleted text is a comment all the same. */
function readDeletion(node: XmlElement, { reading }: Context): void {
  if (node.name === 'w:del') count(reading, 'changes');
  for (const _ of findAll(node, 'w:commentReference')) count(reading, 'comments');
}

function readRun(run: XmlElement, context: Context): void {
  const { reading } = context;
  const properties = child(run, 'w:rPr');
  const format = reading.styles.run(properties, context.style);
  if (child(properties, 'w:rPrChange')) count(reading, 'changes');
  readRunContent(run, format, context);
}

function readRunContent(run: XmlElement | undefined, format: RunFormat, context: Context): void {
  const { reading } = context;
  for (const node of run?.children ?? []) {
    if (!isXmlElement(node) || node.name === 'w:rPr') continue;
    const { name, attributes } = node;
    const field = reading.fields.at(-1);
    if (name === 'w:fldChar') readFieldMark(attributes['w:fldCharType'], format, context);
    else if (field && !field.result) field.instruction += node.text;
    else if (name === 'w:commentReference') count(reading, 'comments');
    else if (format.hidden) {
      if (name !== 'w:t' && name !== 'w:drawing') continue;
      if (!reading.hiding && !isDropping(reading)) count(reading, 'hidden');
      reading.hiding = true;
    } else if (name === 'w:t') {
      reading.hiding = false;
      // Programs on macOS write a line break as Unicode's line separator.
      for (const [index, line] of printable(node.text, format, reading).split('\u2028').entries()) {
        if (index > 0) add(element('br', reading.line++), format, context);
        add(line, format, context);
      }
    } else if (name === 'w:footnoteReference' || name === 'w:endnoteReference') {
      const label = `${name.slice('w:'.length, -'Reference'.length)} ${attributes['w:id']}`;
      if (!isDropping(reading)) reading.noteLabels.add(label);
      add(element('#note-reference', reading.line, [], { label }), format, context);
      // The rest of the run is the author's own sign for the note, which gets a number like the others.
      if (isTrue(attributes['w:customMarkFollows'])) return;
    } else if (name === 'mc:AlternateContent') readRunContent(chosenContent(node), format, context);
    else if (name === 'w:drawing' || name === 'w:pict' || name === 'w:object')
      readDrawing(node, format, context);
    else add(signOf(node, reading), format, context);
  }
}

function signOf(node: XmlElement, reading: Reading): TreeNode | undefined {
  const { name, attributes } = node;
  if (attributes['w:type'] === 'page') return element('#page-break', reading.line);
  if (attributes['w:type'] === 'column') return ' ';
  if (name === 'w:br' || name === 'w:cr') return element('br', reading.line++);
  if (name === 'w:sym')
    return symbolOf(Number.parseInt(attributes['w:char'] ?? '', 16), attributes['w:font'], reading);
  if (name !== 'w:ruby') return CHARACTERS[name];
  const [base = '', above = ''] = ['w:rubyBase', 'w:rt'].map((part) =>
    childrenOf(node, part)
      .flatMap((one) => findAll(one, 'w:t').map(({ text }) => withoutForbidden(text)))
      .join(''),
  );
  return element('ruby', reading.line, [base, element('rt', reading.line, [above])]);
}

function printable(typed: string, { font }: RunFormat, reading: Reading): string {
  const text = withoutForbidden(
    isSymbolFont(font) ? symbolText(typed, font, reading) : typed,
    (character) => {
      const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
      warn(reading, 'control-character', `U+${code} cannot be printed, and was left out.`);
    },
  );
  return text.includes('\n') ? text.replaceAll('\n', ' ') : text;
}

/** Word nests fields no deeper. */
const DEEPEST_FIELD = 20;

function readFieldMark(type: string | undefined, format: RunFormat, context: Context): void {
  const { reading } = context;
  const { fields } = reading;
  if (type === 'begin') {
    if (fields.push({ instruction: '' }) > DEEPEST_FIELD) fields.shift();
    return;
  }
  const field = fields.pop();
  if (!field) return;
  if (!field.result) add(evaluate(field, reading), format, context);
  if (type === 'separate') fields.push(field);
}

function readDrawing(node: XmlElement, format: RunFormat, context: Context): void {
  const { reading, content } = context;
  if (isDropping(reading)) return;
  const { images, floats, boxes, isRule } = drawingOf(node, reading);
  content.hasRule ||= isRule;
  for (const box of boxes) content.boxes.push(box);
  for (const image of images) {
    if (floats) content.floats.push(image);
    else add(image, format, context);
  }
}
