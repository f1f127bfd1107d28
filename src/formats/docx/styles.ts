import { group, property, tag, twips, xmlPart } from './xml.js';

export interface Border {
  /** In points, as is the gap between it and the text. */
  thickness: number;
  gap: number;
  color: string;
}

/** How Word is to set a paragraph or a run. Lengths are in points, and colours are six hexadecimal digits. */
export interface Formatting {
  font?: string;
  size?: number;
  bold?: boolean;
  italic?: boolean;
  caps?: boolean;
  smallCaps?: boolean;
  strike?: boolean;
  underline?: boolean;
  highlight?: boolean;
  position?: 'superscript' | 'subscript';
  tracking?: number;
  color?: string;
  lang?: string;
  rightToLeft?: boolean;

  align?: 'start' | 'center' | 'end' | 'justify';
  left?: number;
  right?: number;
  /** Negative for a hanging indent. */
  firstLine?: number;
  before?: number;
  after?: number;
  /** The least distance between baselines, or else a multiple of the face's own. */
  leading?: number;
  lineSpacing?: number;
  /** No space between neighbouring paragraphs of the same style. */
  closesUp?: boolean;
  keepWithNext?: boolean;
  newPage?: boolean;
  /** From 0, for a heading. */
  outline?: number;
  background?: string;
  borders?: Partial<Record<(typeof SIDES)[number], Border>>;
  tabs?: { at: number; align: 'center' | 'right'; dotted?: boolean }[];
  list?: { id: number; level: number };
}

export interface NamedStyle extends Formatting {
  /** Word knows its own styles by their English names, in this letter case. */
  name: string;
  type?: 'character';
  basedOn?: string;
  /** The style of the paragraph that the Enter key starts. */
  next?: string;
}

const SIDES = ['top', 'left', 'bottom', 'right'] as const;
const ALIGNMENTS = { start: 'left', center: 'center', end: 'right', justify: 'both' };
const WIDEST_GAP = 31;

export function borderXml(side: string, { thickness, gap, color }: Border): string {
  const size = Math.min(96, Math.max(2, Math.round(thickness * 8)));
  return tag(`w:${side}`, {
    'w:val': 'single',
    'w:sz': size,
    'w:space': Math.min(WIDEST_GAP, Math.round(gap)),
    'w:color': color,
  });
}

const shadingXml = (fill: string | undefined) =>
  fill ? tag('w:shd', { 'w:val': 'clear', 'w:color': 'auto', 'w:fill': fill }) : '';

/** The content of a `w:pPr`, in the order that the schema demands. */
export function paragraphProperties(format: Formatting): string {
  const { list, borders, tabs, before, after, leading, lineSpacing, left, right, firstLine } = format;
  const line = lineSpacing ? Math.round(lineSpacing * 240) : twips(leading);
  const isHanging = firstLine !== undefined && firstLine < 0;
  return [
    property('w:keepNext', format.keepWithNext),
    property('w:pageBreakBefore', format.newPage),
    list && group('w:numPr', property('w:ilvl', list.level), property('w:numId', list.id)),
    borders && group('w:pBdr', ...SIDES.map((side) => borders[side] && borderXml(side, borders[side]))),
    shadingXml(format.background),
    tabs &&
      group(
        'w:tabs',
        ...tabs.map(({ at, align, dotted }) =>
          tag('w:tab', { 'w:val': align, 'w:leader': dotted ? 'dot' : undefined, 'w:pos': twips(at) }),
        ),
      ),
    property('w:bidi', format.rightToLeft),
    (before ?? after ?? line) !== undefined &&
      tag('w:spacing', {
        'w:before': twips(before),
        'w:after': twips(after),
        'w:line': line,
        'w:lineRule': line && (lineSpacing ? 'auto' : 'atLeast'),
      }),
    (left ?? right ?? firstLine) !== undefined &&
      tag('w:ind', {
        'w:left': twips(left),
        'w:right': twips(right),
        [isHanging ? 'w:hanging' : 'w:firstLine']: twips(firstLine && Math.abs(firstLine)),
      }),
    property('w:contextualSpacing', format.closesUp),
    property('w:jc', format.align && ALIGNMENTS[format.align]),
    property('w:outlineLvl', format.outline),
  ]
    .filter(Boolean)
    .join('');
}

/** The content of a `w:rPr`, in the order that the schema demands. */
export function runProperties(format: Formatting, isRun = true): string {
  const { font, bold, italic, size, lang } = format;
  const halfPoints = size && Math.max(2, Math.round(size * 2));
  return [
    font && tag('w:rFonts', { 'w:ascii': font, 'w:hAnsi': font, 'w:cs': font }),
    property('w:b', bold) + property('w:bCs', bold),
    property('w:i', italic) + property('w:iCs', italic),
    property('w:caps', format.caps),
    property('w:smallCaps', format.smallCaps),
    property('w:strike', format.strike),
    property('w:color', format.color),
    property('w:spacing', twips(format.tracking)),
    property('w:sz', halfPoints) + property('w:szCs', halfPoints),
    format.highlight && property('w:highlight', 'yellow'),
    format.underline && property('w:u', 'single'),
    isRun && shadingXml(format.background),
    property('w:vertAlign', format.position),
    isRun && property('w:rtl', format.rightToLeft),
    lang &&
      tag('w:lang', {
        'w:val': lang,
        'w:eastAsia': /^(zh|ja|ko)\b/.test(lang) ? lang : undefined,
        'w:bidi': format.rightToLeft ? lang : undefined,
      }),
  ]
    .filter(Boolean)
    .join('');
}

/** Styles by their ids. The reader knows those that are based on these two for a theme's. */
export type StyleSheet = Map<string, NamedStyle>;
export const BASE_STYLE = 'BookText';
const BASE_CHARACTER_STYLE = 'BookCharacter';

/** The styles that Word has itself. It takes any other name for the author's. */
const BUILT_IN =
  /^(?:Normal|Body Text|Title|Subtitle|Date|Quote|List Paragraph|List Continue|Hyperlink|TOC Heading|caption|header|footer|footnote .*|(?:heading|toc|index) (?:\d|heading))$/;

export const TABLE_STYLE = 'Table';

export function stylesPart(styles: StyleSheet, text: Formatting, rule: Border): string {
  const defaults = group(
    'w:docDefaults',
    group('w:rPrDefault', group('w:rPr', runProperties(text, false))),
    group('w:pPrDefault', group('w:pPr', '<w:widowControl/>', property('w:bidi', text.rightToLeft))),
  );
  const named = [...styles].map(([id, style]) => {
    const { name, type = 'paragraph', next } = style;
    const isBase = id === BASE_STYLE || id === BASE_CHARACTER_STYLE;
    const base =
      type === 'paragraph' ? (isBase ? 'Normal' : BASE_STYLE) : isBase ? undefined : BASE_CHARACTER_STYLE;
    const content = [
      property('w:name', name),
      property('w:basedOn', style.basedOn ?? base),
      property('w:next', next),
      isBase ? '<w:semiHidden/>' : '<w:qFormat/>',
      type === 'paragraph' ? group('w:pPr', paragraphProperties(style)) : '',
      group('w:rPr', runProperties(style, type === 'character')),
    ];
    return tag(
      'w:style',
      { 'w:type': type, 'w:customStyle': BUILT_IN.test(name) ? undefined : 1, 'w:styleId': id },
      content.join(''),
    );
  });
  const normal = tag(
    'w:style',
    { 'w:type': 'paragraph', 'w:default': 1, 'w:styleId': 'Normal' },
    `${property('w:name', 'Normal')}<w:qFormat/>`,
  );
  const margins = SIDES.map((side, index) =>
    tag(`w:${side}`, { 'w:w': index % 2 ? 80 : 40, 'w:type': 'dxa' }),
  );
  const borders = ['top', 'bottom'].map((side) => borderXml(side, rule));
  const table = tag(
    'w:style',
    { 'w:type': 'table', 'w:customStyle': 1, 'w:styleId': TABLE_STYLE },
    property('w:name', TABLE_STYLE) +
      group('w:tblPr', group('w:tblBorders', ...borders), group('w:tblCellMar', ...margins)),
  );
  return xmlPart('w:styles', defaults + normal + named.join('') + table);
}
