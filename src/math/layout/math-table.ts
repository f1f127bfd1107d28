/** The OpenType MATH table's constants after its four plain numbers, in the order in which it stores them. */
const CONSTANTS = [
  'mathLeading',
  'axisHeight',
  'accentBaseHeight',
  'flattenedAccentBaseHeight',
  'subscriptShiftDown',
  'subscriptTopMax',
  'subscriptBaselineDropMin',
  'superscriptShiftUp',
  'superscriptShiftUpCramped',
  'superscriptBottomMin',
  'superscriptBaselineDropMax',
  'subSuperscriptGapMin',
  'superscriptBottomMaxWithSubscript',
  'spaceAfterScript',
  'upperLimitGapMin',
  'upperLimitBaselineRiseMin',
  'lowerLimitGapMin',
  'lowerLimitBaselineDropMin',
  'stackTopShiftUp',
  'stackTopDisplayStyleShiftUp',
  'stackBottomShiftDown',
  'stackBottomDisplayStyleShiftDown',
  'stackGapMin',
  'stackDisplayStyleGapMin',
  'stretchStackTopShiftUp',
  'stretchStackBottomShiftDown',
  'stretchStackGapAboveMin',
  'stretchStackGapBelowMin',
  'fractionNumeratorShiftUp',
  'fractionNumeratorDisplayStyleShiftUp',
  'fractionDenominatorShiftDown',
  'fractionDenominatorDisplayStyleShiftDown',
  'fractionNumeratorGapMin',
  'fractionNumDisplayStyleGapMin',
  'fractionRuleThickness',
  'fractionDenominatorGapMin',
  'fractionDenomDisplayStyleGapMin',
  'skewedFractionHorizontalGap',
  'skewedFractionVerticalGap',
  'overbarVerticalGap',
  'overbarRuleThickness',
  'overbarExtraAscender',
  'underbarVerticalGap',
  'underbarRuleThickness',
  'underbarExtraDescender',
  'radicalVerticalGap',
  'radicalDisplayStyleVerticalGap',
  'radicalRuleThickness',
  'radicalExtraAscender',
  'radicalKernBeforeDegree',
  'radicalKernAfterDegree',
] as const;

export type Constant = (typeof CONSTANTS)[number];

/** The ways to draw a glyph larger along one axis. */
export interface Construction {
  /** From small to large. */
  variants: { glyph: number; size: number }[];
  /** From the bottom or the left. An extender may be repeated or left out. */
  parts: { glyph: number; start: number; end: number; size: number; extender: boolean }[];
}

export type Corner = 'topRight' | 'bottomRight' | 'topLeft' | 'bottomLeft';
const CORNERS: Corner[] = ['topRight', 'topLeft', 'bottomRight', 'bottomLeft'];

/** A font's MATH table. Lengths are in ems. */
export class MathTable {
  readonly constants: Record<Constant, number>;
  /** The size of the text, of a script and of a script's script. */
  readonly scales: number[];
  readonly displayOperatorMinHeight: number;
  /** A share of the radical's height. */
  readonly radicalDegreeBottomRaise: number;
  readonly minConnectorOverlap: number;
  readonly #data: DataView;
  readonly #italics: number;
  readonly #accents: number;
  readonly #kerns: number;
  readonly #variants: number;

  constructor(
    bytes: Uint8Array,
    private readonly unitsPerEm: number,
  ) {
    this.#data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const constants = this.#follow(0, 4);
    const glyphInfo = this.#follow(0, 6);
    this.#variants = this.#follow(0, 8);
    this.#italics = this.#follow(glyphInfo, 0);
    this.#accents = this.#follow(glyphInfo, 2);
    this.#kerns = this.#follow(glyphInfo, 6);
    this.scales = [1, this.#number(constants) / 100, this.#number(constants + 2) / 100];
    this.displayOperatorMinHeight = this.#length(constants + 6);
    const values = CONSTANTS.map((name, index) => [name, this.#length(constants + 8 + 4 * index)]);
    this.constants = Object.fromEntries(values);
    this.radicalDegreeBottomRaise = this.#number(constants + 8 + 4 * CONSTANTS.length) / 100;
    this.minConnectorOverlap = this.#length(this.#variants);
  }

  italicCorrection(glyph: number): number {
    return this.#valueOf(this.#italics, glyph) ?? 0;
  }

  /** Where the middle of an accent belongs, from the glyph's origin. */
  accentAttachment(glyph: number): number | undefined {
    return this.#valueOf(this.#accents, glyph);
  }

  /** How far a script at this height may cut into a corner of the glyph, as a negative length. */
  kern(glyph: number, corner: Corner, height: number): number {
    const index = this.#indexIn(this.#follow(this.#kerns, 0), glyph);
    const field = 4 + 8 * (index ?? 0) + 2 * CORNERS.indexOf(corner);
    if (index === undefined || !this.#number(this.#kerns + field)) return 0;
    const table = this.#follow(this.#kerns, field);
    const steps = this.#number(table);
    let step = 0;
    while (step < steps && height >= this.#length(table + 2 + 4 * step)) step++;
    return this.#length(table + 2 + 4 * (steps + step));
  }

  construction(glyph: number, vertical: boolean): Construction | undefined {
    const base = this.#variants;
    const index = this.#indexIn(this.#follow(base, vertical ? 2 : 4), glyph);
    if (index === undefined) return undefined;
    const table = this.#follow(base, 10 + 2 * (index + (vertical ? 0 : this.#number(base + 6))));
    const variants = this.#records(table + 2, 4).map((at) => ({
      glyph: this.#number(at),
      size: this.#length(at + 2),
    }));
    const records = this.#number(table) ? this.#records(this.#follow(table, 0) + 4, 10) : [];
    const parts = records.map((at) => ({
      glyph: this.#number(at),
      start: this.#length(at + 2),
      end: this.#length(at + 4),
      size: this.#length(at + 6),
      extender: (this.#number(at + 8) & 1) === 1,
    }));
    return { variants, parts };
  }

  #number(at: number): number {
    return this.#data.getUint16(at);
  }

  #length(at: number): number {
    return this.#data.getInt16(at) / this.unitsPerEm;
  }

  /** Where the offset in one of a table's fields leads. */
  #follow(table: number, field: number): number {
    return table + this.#number(table + field);
  }

  /** Where each record is, of those that follow their count. */
  #records(count: number, size: number): number[] {
    return Array.from({ length: this.#number(count) }, (_, index) => count + 2 + size * index);
  }

  #valueOf(table: number, glyph: number): number | undefined {
    const index = this.#indexIn(this.#follow(table, 0), glyph);
    return index === undefined ? undefined : this.#length(table + 4 + 4 * index);
  }

  /** A coverage table lists its glyphs in order: one by one, or in ranges that each give their first index. */
  #indexIn(coverage: number, glyph: number): number | undefined {
    const ranged = this.#number(coverage) === 2;
    let low = 0;
    for (let high = this.#number(coverage + 2); low < high; ) {
      const middle = (low + high) >> 1;
      const at = coverage + 4 + middle * (ranged ? 6 : 2);
      const first = this.#number(at);
      if (glyph < first) high = middle;
      else if (glyph > (ranged ? this.#number(at + 2) : first)) low = middle + 1;
      else return ranged ? this.#number(at + 4) + glyph - first : middle;
    }
    return undefined;
  }
}
