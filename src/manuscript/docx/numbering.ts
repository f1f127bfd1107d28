import type { Numbering } from '../../book/nodes.js';
import { numeral } from '../../book/numerals.js';
import { childrenOf } from '../../book/parsed-xml.js';
import { paragraphFormatOf } from './formatting.js';
import type { Styles } from './styles.js';
import { child, integerOf, propertyOf, type XmlElement } from './xml.js';

/** The bullet or number that Word shows before a paragraph. */
export interface Marker {
  level: number;
  /** Where the item's text starts, in points. */
  indent: number;
  /** As it is shown, such as `Chapter 3` or `•`. */
  text: string;
  /** Absent for a bullet. */
  number?: number;
  /** Present when a list of ours can show the same number. */
  numbering?: Numbering;
}

const NUMBERINGS = new Map<string, Numbering>([
  ['decimal', 'decimal'],
  ['lowerLetter', 'lower-alpha'],
  ['upperLetter', 'upper-alpha'],
  ['lowerRoman', 'lower-roman'],
  ['upperRoman', 'upper-roman'],
]);

const DEEPEST_LEVEL = 8;
const LONGEST_PATTERN = 100;
const UNITS =
  `Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen
  Seventeen Eighteen Nineteen`.split(/\s+/);
const TENS = 'Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety'.split(' ');

/** Numbers that are spelt out are in English, up to 99. Word's other systems are given in digits. */
function shown(value: number, format: string, isEnglish: boolean): string {
  const tens = TENS[Math.floor(value / 10) - 2];
  const words = UNITS[value] ?? (tens && (value % 10 ? `${tens}-${UNITS[value % 10]}` : tens));
  if (format === 'cardinalText' && isEnglish && words) return words;
  if (format === 'decimalZero') return String(value).padStart(2, '0');
  return format === 'none' ? '' : numeral(value, NUMBERINGS.get(format) ?? 'decimal');
}

/** Counts the numbered paragraphs of a document, as Word does, in reading order. */
export class ListCounter {
  private readonly lists: Map<string | undefined, XmlElement>;
  private readonly definitions: Map<string | undefined, XmlElement>;
  /** Lists with one definition count together. */
  private readonly counts = new Map<XmlElement, number[]>();
  private readonly restarted = new Set<XmlElement>();

  constructor(
    root: XmlElement | undefined,
    private readonly styles: Styles,
  ) {
    const byId = (name: string) =>
      new Map(childrenOf(root, name).map((one) => [one.attributes[`${name}Id`], one]));
    this.lists = byId('w:num');
    this.definitions = byId('w:abstractNum');
  }

  private definitionOf(list: XmlElement | undefined): XmlElement | undefined {
    return list && this.definitions.get(propertyOf(list, 'w:abstractNumId'));
  }

  /** `stated` is absent where the paragraph's style has a level of the list to itself. */
  next(listId: string, stated: number | undefined, styleId: string, isEnglish: boolean): Marker | undefined {
    const list = this.lists.get(listId);
    const own = this.definitionOf(list);
    const link = propertyOf(own, 'w:numStyleLink');
    const definition = link
      ? this.definitionOf(this.lists.get(this.styles.paragraph(link).paragraph.listId))
      : own;
    if (!definition) return undefined;
    const levels = childrenOf(definition, 'w:lvl');
    const styled = levels.findIndex((one) => propertyOf(one, 'w:pStyle') === styleId);
    const level = Math.max(0, Math.min(DEEPEST_LEVEL, stated ?? styled));
    const at = (among: XmlElement[], index: number) =>
      among.find((one) => one.attributes['w:ilvl'] === String(index));
    const overrideAt = (index: number) => at(childrenOf(list, 'w:lvlOverride'), index);
    const levelAt = (index: number) => child(overrideAt(index), 'w:lvl') ?? at(levels, index);
    // Word leaves out the start of a level that counts from 0.
    const startAt = (index: number) =>
      integerOf(propertyOf(levelAt(index), 'w:start')) ?? (levelAt(index) ? 0 : 1);
    const formatAt = (index: number) => propertyOf(levelAt(index), 'w:numFmt') ?? 'decimal';

    const counts = this.counts.get(definition) ?? [];
    this.counts.set(definition, counts);
    const restart = child(overrideAt(level), 'w:startOverride');
    const restartsAt =
      restart && !this.restarted.has(restart) ? integerOf(restart.attributes['w:val']) : undefined;
    if (restart) this.restarted.add(restart);
    const number = restartsAt ?? (counts[level] ?? startAt(level) - 1) + 1;
    counts[level] = number;
    counts.length = level + 1;

    const pattern = (propertyOf(levelAt(level), 'w:lvlText') ?? `%${level + 1}.`).slice(0, LONGEST_PATTERN);
    const indent = paragraphFormatOf(child(levelAt(level), 'w:pPr')).indent ?? 0;
    if (formatAt(level) === 'bullet') return { level, indent, text: pattern };
    const text = pattern.replace(/%([1-9])/g, (_, digit) =>
      shown(counts[digit - 1] ?? startAt(digit - 1), formatAt(digit - 1), isEnglish),
    );
    const isPlain = /^\(?%\d[.)]?\s*$/.test(pattern);
    return { level, indent, text, number, numbering: isPlain ? NUMBERINGS.get(formatAt(level)) : undefined };
  }
}
