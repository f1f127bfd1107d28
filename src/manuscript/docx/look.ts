// How a document's ordinary text looks, against which the rest stands out.
import type { RunFormat } from './formatting.js';
import { type Item, isOnlyText, isParagraph, isShown, type Paragraph } from './model.js';

export interface BodyLook {
  size: number;
  bold: boolean;
  /** Typed in Courier or the like, so that such a face marks no code. */
  monospaced: boolean;
  indent: number;
  align: string;
  rightToLeft: boolean;
}

/** The value with the greatest weight. */
export function commonest<Value>(weighted: Iterable<readonly [Value, number]>): Value | undefined {
  const sums = new Map<Value, number>();
  for (const [value, weight] of weighted) sums.set(value, (sums.get(value) ?? 0) + weight);
  return [...sums].sort((one, other) => other[1] - one[1])[0]?.[0];
}

export function isMonospaced({ font }: RunFormat): boolean {
  return (
    font !== undefined && /courier|consolas|menlo|monaco|\bmono\b|\bcode\b|inconsolata|console/i.test(font)
  );
}

export function isPlainParagraph(item: Item | undefined): item is Paragraph {
  return isParagraph(item) && (item.role === 'body' || item.role === 'custom') && !item.marker;
}

/** A long paragraph weighs no more than this many characters, so that one quotation cannot outweigh a short text. */
const HEAVIEST_PARAGRAPH = 80;

export function bodyLookOf(items: readonly Item[]): BodyLook {
  const texts = items.filter(isPlainParagraph);
  const usual = <Value>(of: (paragraph: Paragraph) => Value) =>
    commonest(texts.map((one) => [of(one), Math.min(one.text.length, HEAVIEST_PARAGRAPH)]));
  const formatOf = ({ pieces, style }: Paragraph) => pieces.findLast(isShown)?.format ?? style.run;
  const holdsMost = (test: (paragraph: Paragraph) => unknown) =>
    texts.filter(test).length > texts.length * 0.8;
  const indent = usual(({ format }) => format.indent ?? 0) ?? 0;
  const align = usual(({ format }) => format.align ?? 'start') ?? 'start';
  return {
    size: usual((one) => formatOf(one).size) ?? 10,
    bold: texts.length > 10 && holdsMost((one) => formatOf(one).bold),
    monospaced: usual((one) => isMonospaced(formatOf(one))) ?? false,
    indent: holdsMost(({ format }) => (format.indent ?? 0) >= indent) ? indent : 0,
    align: texts.length > 10 && holdsMost(({ format }) => format.align === align) ? align : 'start',
    rightToLeft: usual(({ format }) => format.rightToLeft) ?? false,
  };
}

/** How a short line is set. */
export interface LineLook {
  centred: boolean;
  bold: boolean;
  italic: boolean;
  larger: boolean;
  capitals: boolean;
  size: number;
}

const LARGER = 1.12;
/** A line that is pushed this far with the space bar or the tab key was centred by hand. */
const PUSHED = /^(?: {15}|\t{3})/;

export function lookOf({ pieces, format, style, text }: Paragraph, body: BodyLook): LineLook {
  const words = pieces.filter(
    (piece) => typeof piece.content === 'string' && /[\p{L}\p{N}]/u.test(piece.content),
  );
  const formats = words.length > 0 ? words.map((piece) => piece.format) : [style.run];
  const size = formats.reduce(
    (least, one) => Math.min(least, one.size ?? body.size),
    Number.POSITIVE_INFINITY,
  );
  const opening = pieces.slice(0, 20).map(({ content }) => (typeof content === 'string' ? content : ''));
  return {
    centred: (format.align === 'center' && body.align !== 'center') || PUSHED.test(opening.join('')),
    bold: !body.bold && formats.every(({ bold }) => bold),
    italic: formats.every(({ italic }) => italic),
    larger: size >= body.size * LARGER,
    capitals:
      formats.every(({ caps, smallCaps }) => caps || smallCaps) ||
      (/\p{Lu}{2}/u.test(text) && !/\p{Ll}/u.test(text)),
    size,
  };
}

export function standsOut({ centred, bold, larger }: LineLook): boolean {
  return centred || bold || larger;
}

/** Lines with the same key look alike. */
export function lookKey({ centred, bold, italic, size }: LineLook): string {
  return `${centred} ${bold} ${italic} ${size}`;
}

const LONGEST_HEADING = 120;

/** Whether it could be a heading, or a line of a title page. */
export function isShortLine(item: Item | undefined): item is Paragraph {
  if (!isPlainParagraph(item) || item.text.length > LONGEST_HEADING || !/[\p{L}\p{N}]/u.test(item.text))
    return false;
  return item.text.split('\n').length <= 3 && (isOnlyText(item) || item.pieces.every(isTextOrNote));
}

const isTextOrNote = ({ content }: Paragraph['pieces'][number]) =>
  typeof content === 'string' || (content.tag !== 'img' && content.tag !== '#equation');

export function endsLikeProse(text: string): boolean {
  return /[.!?…,;:。！？」]["'”’»)]*$|[—–-]["'”’»]$/.test(text);
}

/** Whether it is part of the running text. */
export function isProse(item: Item | undefined, body: BodyLook): boolean {
  if (!isParagraph(item)) return item !== undefined;
  if (item.marker || item.role === 'verse') return true;
  if (!isPlainParagraph(item)) return false;
  return item.text.length > LONGEST_HEADING || (endsLikeProse(item.text) && !standsOut(lookOf(item, body)));
}

/** So many empty paragraphs were typed to reach a new page. */
const BLANKS_TO_A_PAGE = 6;

export function startsPage({ newPage, blanks }: Item): boolean {
  return newPage !== undefined || blanks >= BLANKS_TO_A_PAGE;
}
