import { childrenOf } from '../../book/parsed-xml.js';
import { child, integerOf, isOn, isTrue, pointsOf, propertyOf, type XmlElement } from './xml.js';

/** How a run of text is set. What is absent is inherited. Lengths are in points. */
export interface RunFormat {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  smallCaps?: boolean;
  caps?: boolean;
  hidden?: boolean;
  highlight?: boolean;
  /** `superscript`, `subscript` or `baseline`. */
  position?: string;
  size?: number;
  font?: string;
  /** Word keeps a language for each of three groups of scripts. */
  lang?: string;
  eastAsianLang?: string;
  complexLang?: string;
  /** What its character style stands for: `code`, `kbd`, or a class of the author's. */
  tag?: string;
  className?: string;
}

export interface ParagraphFormat {
  align?: 'start' | 'center' | 'end';
  indent?: number;
  firstLine?: number;
  spaceBefore?: number;
  spaceAfter?: number;
  pageBreakBefore?: boolean;
  /** 1 for the highest heading, and 0 for body text. */
  level?: number;
  listId?: string;
  listLevel?: number;
  rightToLeft?: boolean;
  /** No space between it and its neighbours of the same style. */
  closesUp?: boolean;
  ruled?: boolean;
  dropCap?: boolean;
}

/** The switches that two styles turn off again when both state them, as italics inside italics are upright. */
export const TOGGLES = ['bold', 'italic', 'strike', 'smallCaps', 'caps'] as const;

export function runFormatOf(properties: XmlElement | undefined): RunFormat {
  const format: RunFormat = {};
  const isComplex = isOn(child(properties, 'w:rtl')) || isOn(child(properties, 'w:cs'));
  for (const property of childrenOf(properties)) {
    const { name, attributes } = property;
    if (name === 'w:b' || (isComplex && name === 'w:bCs')) format.bold = isOn(property);
    else if (name === 'w:i' || (isComplex && name === 'w:iCs')) format.italic = isOn(property);
    else if (name === 'w:u')
      format.underline = 'w:val' in attributes ? isOn(property) : !attributes['w:color'];
    else if (name === 'w:strike' || name === 'w:dstrike') format.strike ||= isOn(property);
    else if (name === 'w:smallCaps') format.smallCaps = isOn(property);
    else if (name === 'w:caps') format.caps = isOn(property);
    else if (name === 'w:vanish') format.hidden = isOn(property);
    // Text that is pasted from a web page brings a white highlight with it.
    else if (name === 'w:highlight') format.highlight = isOn(property) && attributes['w:val'] !== 'white';
    else if (name === 'w:vertAlign') format.position = attributes['w:val'];
    else if (name === 'w:sz') format.size = pointsOf(attributes['w:val'], 2);
    else if (name === 'w:rFonts') set(format, 'font', attributes['w:asciiTheme'] ?? attributes['w:ascii']);
    else if (name === 'w:lang') {
      set(format, 'lang', attributes['w:val']);
      set(format, 'eastAsianLang', attributes['w:eastAsia']);
      set(format, 'complexLang', attributes['w:bidi']);
    }
  }
  return format;
}

export function paragraphFormatOf(properties: XmlElement | undefined): ParagraphFormat {
  const format: ParagraphFormat = {};
  for (const property of childrenOf(properties)) {
    const { name, attributes } = property;
    const value = attributes['w:val'];
    if (name === 'w:jc')
      format.align = value === 'center' ? value : value === 'right' || value === 'end' ? 'end' : 'start';
    else if (name === 'w:ind') {
      const hanging = pointsOf(attributes['w:hanging']);
      set(format, 'indent', pointsOf(attributes['w:left'] ?? attributes['w:start']));
      set(format, 'firstLine', hanging ? -hanging : pointsOf(attributes['w:firstLine']));
    } else if (name === 'w:spacing') {
      set(
        format,
        'spaceBefore',
        isTrue(attributes['w:beforeAutospacing']) ? 0 : pointsOf(attributes['w:before']),
      );
      set(format, 'spaceAfter', pointsOf(attributes['w:after']));
    } else if (name === 'w:numPr') {
      set(format, 'listId', propertyOf(property, 'w:numId'));
      set(format, 'listLevel', integerOf(propertyOf(property, 'w:ilvl')));
    } else if (name === 'w:outlineLvl') format.level = /^[0-8]$/.test(value ?? '') ? Number(value) + 1 : 0;
    else if (name === 'w:pageBreakBefore') format.pageBreakBefore = isOn(property);
    else if (name === 'w:contextualSpacing') format.closesUp = isOn(property);
    else if (name === 'w:bidi') format.rightToLeft = isOn(property);
    else if (name === 'w:pBdr')
      format.ruled = ['w:top', 'w:bottom'].some((side) => isDrawn(child(property, side)));
    else if (name === 'w:framePr') format.dropCap = (attributes['w:dropCap'] ?? 'none') !== 'none';
  }
  return format;
}

function isDrawn(border: XmlElement | undefined): boolean {
  return isOn(border) && border?.attributes['w:val'] !== 'nil';
}

/** A property that is not stated must not hide the one that it inherits. */
function set<Format, Key extends keyof Format>(format: Format, key: Key, value: Format[Key]): void {
  if (value !== undefined) format[key] = value;
}
