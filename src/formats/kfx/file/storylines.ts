import type { Target } from '../../../book/nodes.js';
import type { Rendition } from '../../../images/rendition.js';
import {
  type Container,
  type Element,
  type ImageElement,
  isText,
  type Marker,
  type Range,
  type Style,
  type TextElement,
} from '../story/elements.js';
import { type Fields, type Ion, list, string, struct, symbol } from './ion.js';
import { FIELD } from './symbols.js';

/** The ways in which an element refers to things outside its storyline. */
export interface References {
  id(element: Element): number | undefined;
  style(style: Style): Ion;
  text(text: string): Ion;
  anchor(target: Target): Ion | undefined;
  image(picture: Rendition): Ion;
}

export const KINDS: Record<Element['kind'], number> = {
  text: 269,
  group: 269,
  box: 270,
  image: 271,
  list: 276,
  item: 277,
  'long-item': 277,
  table: 278,
  'table-head': 151,
  'table-body': 454,
  row: 279,
  rule: 596,
};

const MARKERS: Record<Marker, number> = {
  disc: 340,
  square: 341,
  circle: 342,
  decimal: 343,
  'lower-roman': 344,
  'upper-roman': 345,
  'lower-alpha': 346,
  'upper-alpha': 347,
  none: 349,
};

const NOTES = { footnote: 618, endnote: 619 };

const MARKER = 100;
const FIRST_NUMBER = 104;
const RANGES = 142;
const LENGTH = 144;
const TEXT = 145;
export const LAYOUT = 156;
const STYLE = 157;
const LINK = 179;
const ALT = 584;
const NOTE = 615;
const HEADING_LEVEL = 790;

const STACKED: Fields = { [LAYOUT]: symbol(323) };
const IN_LINE: Fields = { 601: symbol(283) };
const NOTE_REFERENCE: Fields = { 616: symbol(617) };
/** Its borders collapse, and the reader may open it to pan and zoom. */
const TABLE: Fields = { 150: true, 629: list([symbol(581), symbol(326)]), 630: symbol(632) };

export function elementValue(element: Element, refer: References, extra?: Fields): Ion {
  return struct({
    [FIELD.id]: refer.id(element),
    [FIELD.kind]: symbol(KINDS[element.kind]),
    [STYLE]: refer.style(element.style),
    [NOTE]: element.note && symbol(NOTES[element.note]),
    ...ownFields(element, refer),
    ...extra,
  });
}

function ownFields(element: Element, refer: References): Fields {
  if (isText(element)) return textFields(element, refer);
  return element.kind === 'image' ? imageFields(element, refer) : containerFields(element, refer);
}

function textFields({ pieces, ranges, headingLevel }: TextElement, refer: References): Fields {
  const [first] = pieces;
  const pieceValue = (piece: string | ImageElement) =>
    typeof piece === 'string' ? string(piece) : elementValue(piece, refer, IN_LINE);
  return {
    ...(typeof first === 'string' && pieces.length === 1
      ? { [TEXT]: refer.text(first) }
      : { [FIELD.children]: list(pieces.map(pieceValue)) }),
    [RANGES]: ranges.length > 0 ? list(ranges.map((range) => rangeValue(range, refer))) : undefined,
    [HEADING_LEVEL]: headingLevel,
  };
}

function rangeValue({ offset, length, style, link, noteReference }: Range, refer: References): Ion {
  return struct({
    [FIELD.offset]: offset,
    [LENGTH]: length,
    [STYLE]: refer.style(style),
    [LINK]: link && refer.anchor(link),
    ...(noteReference && NOTE_REFERENCE),
  });
}

function imageFields({ picture, alt, link }: ImageElement, refer: References): Fields {
  return { [FIELD.imageName]: refer.image(picture), [ALT]: string(alt), [LINK]: link && refer.anchor(link) };
}

function containerFields({ kind, children, marker, firstNumber }: Container, refer: References): Fields {
  return {
    ...(kind === 'box' && STACKED),
    ...(kind === 'table' && TABLE),
    [MARKER]: marker && symbol(MARKERS[marker]),
    [FIRST_NUMBER]: firstNumber === 1 ? undefined : firstNumber,
    [FIELD.children]:
      children.length > 0 ? list(children.map((child) => elementValue(child, refer))) : undefined,
  };
}
